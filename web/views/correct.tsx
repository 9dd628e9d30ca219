// Batch correction, with before and after.
import type { JSX } from "preact";
import type { Settings } from "../../wasm/engine/index.js";
import { correctionFinding } from "../../wasm/engine/output/findings.js";
import { flipped, steadyFlips } from "../../wasm/engine/results/pca.js";
import { comparedSettings, patched } from "../../wasm/engine/settings.js";
import { fittedFigure } from "../figures/scores.js";
import { correctionFigures } from "../figures/variance.js";
import { fetchAnswer, useAnswer } from "../state/answers.js";
import { download } from "../state/downloads.js";
import { change, selectedSamples, settings } from "../state/settings.js";
import { GroupFields } from "./panels/axes.js";
import {
  Action,
  Check,
  Checks,
  Fold,
  levelsOf,
  type Option,
  orNone,
  plainOptions,
  Select,
  usable,
} from "./parts/controls.js";
import { current, part, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes, type ViewProps } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";
import { useScene, Verdict } from "./pca.js";

const METHODS: Option<Settings["correct"]["method"]>[] = [
  ["none", "None"],
  ["combat", "ComBat"],
  ["linear", "Linear removal"],
  ["reference", "Centre on each batch's controls"],
];

async function saveMatrix(): Promise<void> {
  const { name, blob } = await fetchAnswer("matrixFile", settings.value);
  download(name, blob);
}

function Panel({ data, columns }: ViewProps): JSX.Element {
  const { correct } = settings.value;
  const { method, batch } = correct;
  const help = {
    none: "The data are as they were read and prepared.",
    combat: "Evens out each batch's mean and spread, borrowing strength across items.",
    linear: "Subtracts each batch's mean, item by item.",
    reference: "Konishi's remedy. It needs controls in every batch.",
  }[method];
  return (
    <>
      <Select
        label="Batch"
        help="The column whose effect is removed."
        value={batch}
        options={plainOptions(usable(columns, true))}
        onChange={(next) =>
          change({ correct: { batch: next, referenceBatch: null, keep: correct.keep.filter((name) => name !== next) } })
        }
      />
      <Select
        label="Correction"
        help={help}
        value={method}
        options={batch === null ? METHODS.slice(0, 1) : METHODS}
        onChange={(next) => change({ correct: { method: next } })}
      />
      {method === "reference" ? (
        data.value && <GroupFields data={data.value} />
      ) : (
        <Checks
          label="Keep the effects of"
          help="Biology that must not be taken for the batch's effect."
          value={correct.keep}
          options={plainOptions(usable(columns).filter((name) => name !== batch))}
          onChange={(keep) => change({ correct: { keep } })}
        />
      )}
      <Fold title="Reference batch and spread">
        <Select
          label="Reference batch"
          help="It stays as it is, and the others move to it."
          value={correct.referenceBatch}
          options={orNone("None", levelsOf(columns, batch))}
          onChange={(referenceBatch) => change({ correct: { referenceBatch } })}
        />
        {method === "combat" && (
          <Check
            label="Means only"
            help="Leaves each batch's spread alone."
            value={correct.meanOnly}
            onChange={(meanOnly) => change({ correct: { meanOnly } })}
          />
        )}
      </Fold>
      <div class="field">
        <Action run={saveMatrix}>Download the {method === "none" ? "prepared" : "corrected"} matrix</Action>
        <small>
          Its values are in {data.value?.scale}. For tests of single items, put the batch in the model instead:
          corrected values overstate the evidence.
        </small>
      </div>
    </>
  );
}

interface Compared {
  data: ViewProps["data"];
  /** "Ordinary PCA" */
  title: string;
  before: Settings;
  /** Unset without a correction. */
  after?: Settings;
  ready: boolean;
}

function BeforeAndAfter({ data, title, before, after, ready }: Compared): JSX.Element {
  const sceneBefore = useScene(data, useAnswer("pca", { settings: before }), before);
  const sceneAfter = useScene(data, useAnswer("pca", { settings: after ?? before, when: ready }), after ?? before);
  const name = title.toLowerCase().replace(" ", "-");
  const figureBefore = useMade([sceneBefore], [], (scene) => fittedFigure(scene, `${title}, before`, `${name}-before`));
  const figureAfter = useMade([sceneBefore, sceneAfter], [], (was, is) => {
    const pca = { ...is.pca, scores: flipped(is.pca.scores, steadyFlips(was.pca, is.pca, [])) };
    return fittedFigure({ ...is, pca, frame: was.pca.scores }, `${title}, after`, `${name}-after`);
  });
  return (
    <>
      <Plot figure={figureBefore} selection={selectedSamples} />
      {after && <Plot figure={figureAfter} selection={selectedSamples} waiting="Correcting…" />}
    </>
  );
}

/** A batch effect shows best on axes that were not fitted to the groups. */
const byBatch = (base: Settings, method: Settings["correct"]["method"]): Settings =>
  patched(base, {
    pca: {
      representative: "samples",
      holdOut: [],
      bySamples: [],
      flips: [],
      reference: method === "reference" ? undefined : null,
    },
    display: { colour: base.correct.batch, shape: base.pca.group },
  });

export function CorrectView(props: ViewProps): JSX.Element {
  const { data } = props;
  const now = settings.value;
  const { method, batch } = now.correct;
  const on = method !== "none";
  const { before, after } = comparedSettings(now);
  const notes = useAnswer("correctionNotes", { when: on });
  const ready = on && notes.fresh;
  const sharesBefore = useAnswer("pvca", { settings: before, when: batch !== null });
  const sharesAfter = useAnswer("pvca", { settings: after, when: ready });
  const shares = useMade([sharesBefore, sharesAfter], [], correctionFigures);
  const [was, is] = [current(sharesBefore), current(sharesAfter)];
  const error = notes.error ?? sharesBefore.error ?? sharesAfter.error;
  const finding =
    batch === null
      ? "Choose the column that holds the batches."
      : was && (is || !on) && correctionFinding(batch, was, is);
  return (
    <Layout panel={<Panel {...props} />}>
      {error ? <Fault message={error} /> : <Finding text={finding} />}
      {ready && now.pca.group !== null && <Verdict lead="After correction, " />}
      <Notes notes={current(notes) ?? []} />
      <div class="cards">
        <BeforeAndAfter
          {...{ data, ready }}
          title="Ordinary PCA"
          before={byBatch(before, method)}
          after={on && !error ? byBatch(after, method) : undefined}
        />
        {now.pca.group !== null && (
          <BeforeAndAfter {...{ data, ready, before }} title="Designed PCA" after={on && !error ? after : undefined} />
        )}
        {on &&
          !error &&
          shares.value?.map(({ title }, k) => <Plot key={title} figure={part(shares, (all) => all[k])} />)}
      </div>
    </Layout>
  );
}
