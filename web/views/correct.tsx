// Batch correction, with before and after.
import type { JSX } from "preact";
import type { Settings } from "../../wasm/engine/index.js";
import { correctionFinding } from "../../wasm/engine/output/findings.js";
import { flipped, steadyFlips } from "../../wasm/engine/results/pca.js";
import { comparedSettings, patched } from "../../wasm/engine/settings.js";
import { fittedFigure } from "../figures/scores.js";
import { correctionFigures } from "../figures/variance.js";
import { useAnswer } from "../state/answers.js";

import { selectedSamples, settings } from "../state/settings.js";
import { CorrectionPanel, controlsOf } from "./panels/correction.js";
import { current, part, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes, type ViewProps } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";
import { useScene, Verdict } from "./pca.js";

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
const byBatch = (base: Settings): Settings =>
  patched(base, {
    correct: controlsOf(base),
    pca: {
      representative: "samples",
      holdOut: [],
      bySamples: [],
      flips: [],
      reference: null,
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
    <Layout panel={<CorrectionPanel {...props} />}>
      {error ? <Fault message={error} /> : <Finding text={finding} />}
      {ready && now.pca.group !== null && <Verdict lead="After correction, " />}
      <Notes notes={current(notes) ?? []} />
      <div class="cards">
        <BeforeAndAfter
          {...{ data, ready }}
          title="Ordinary PCA"
          before={byBatch(before)}
          after={on && !error ? byBatch(after) : undefined}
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
