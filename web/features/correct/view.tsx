import type { JSX } from "preact";
import { comparedSettings } from "../../../wasm/engine/features/correct/index.js";
import { correctionFinding } from "../../../wasm/engine/features/correct/present.js";
import type { Matrix } from "../../../wasm/engine/index.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import { patched } from "../../../wasm/engine/settings/settings.js";
import { fittedFigure } from "../../figures/scores.js";
import { useAnswer } from "../../state/answers.js";
import { selectedSamples } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import { current, part, useDerived } from "../../views/parts/current.js";
import { Finding, Layout, Notes } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { Verdict } from "../pca/verdict.js";
import { useScene } from "../pca/view.js";
import { correctionFigures } from "../variance/figures.js";
import type { ViewProps } from "../view.js";
import { CorrectionFault, CorrectionPanel } from "./panel.js";

interface Sides {
  data: ViewProps["data"];
  /** "Ordinary PCA" */
  title: string;
  before: Settings;
  /** Unset without a correction. */
  after?: Settings;
  ready: boolean;
}

/** Each axis, pointing the way that its counterpart does. */
const turnedToMatch = (scores: Matrix, others: Matrix): Matrix =>
  scores.map((axis, k) =>
    axis.reduce((sum, score, i) => sum + score * (others[k]?.[i] ?? 0), 0) < 0 ? axis.map((score) => -score) : axis,
  );

function BeforeAndAfter({ data, title, before, after, ready }: Sides): JSX.Element {
  const sceneBefore = useScene(data, { settings: before });
  const sceneAfter = useScene(data, { settings: after ?? before, when: ready });
  const name = title.toLowerCase().replace(" ", "-");
  const figureBefore = useDerived([sceneBefore], [], (scene) =>
    fittedFigure(scene, `${title}, before`, `${name}-before`),
  );
  const figureAfter = useDerived([sceneBefore, sceneAfter], [], (was, is) => {
    const pca = { ...is.pca, scores: turnedToMatch(is.pca.scores, was.pca.scores) };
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
  // The same items on both sides, and the batch in view.
  const [before, after] = comparedSettings(
    patched(now, { pca: { anova: null, asMeasured: true }, display: { shape: now.display.shape ?? batch } }),
  );
  const notes = useAnswer("correctionNotes", { when: on });
  const ready = on && notes.fresh;
  const sharesBefore = useAnswer("pvca", { settings: before, when: batch !== null });
  const sharesAfter = useAnswer("pvca", { settings: after, when: ready });
  const shares = useDerived([sharesBefore, sharesAfter], [], correctionFigures);
  const [was, is] = [current(sharesBefore), current(sharesAfter)];
  const error = notes.error ?? sharesBefore.error ?? sharesAfter.error;
  const finding =
    batch === null
      ? "Choose the column that holds the batches."
      : was && (is || !on) && correctionFinding(batch, was, is);
  return (
    <Layout panel={<CorrectionPanel {...props} />}>
      {error ? <CorrectionFault cause={error} /> : <Finding text={finding} />}
      {ready && now.pca.group !== null && <Verdict />}
      <Notes notes={current(notes) ?? []} />
      <div class="cards">
        <BeforeAndAfter
          data={data}
          ready={ready}
          title="Ordinary PCA"
          before={byBatch(before)}
          after={on && !error ? byBatch(after) : undefined}
        />
        {now.pca.group !== null && (
          <BeforeAndAfter
            data={data}
            ready={ready}
            before={before}
            title="Designed PCA"
            after={on && !error ? after : undefined}
          />
        )}
        {on &&
          !error &&
          shares.value?.map(({ title }, k) => <Plot key={title} figure={part(shares, (all) => all[k])} />)}
      </div>
    </Layout>
  );
}
