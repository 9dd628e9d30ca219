import type { JSX } from "preact";
import { dataCaveats } from "../../../wasm/engine/features/data/present.js";
import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { pairFinding } from "../../../wasm/engine/features/design/present.js";
import { separationFinding } from "../../../wasm/engine/features/pca/findings.js";
import type { PcaResult } from "../../../wasm/engine/features/pca/results.js";
import { varianceFinding } from "../../../wasm/engine/features/pvca/present.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Scene } from "../../figures/scores.js";
import { axesToShow, fittedFigure, gridFigure, heldOutFigure, sharesFigure } from "../../figures/scores.js";
import type { Shown } from "../../state/answers.js";
import { useAnswer } from "../../state/answers.js";
import { view } from "../../state/place.js";
import { editingSheet, perStudy, selectedSamples } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import { seen } from "../../state/timing.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Notes, Tabs } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import type { ViewProps } from "../view.js";
import { Items } from "./items.js";
import { AxesPanel } from "./panel.js";

const tab = perStudy<"Samples" | "Items" | "Axes">("Samples");

/** The scene under some settings, as one answer. */
export function useScene(data: Shown<DataResult>, pca: Shown<PcaResult>, now: Settings = settings.value): Shown<Scene> {
  const selected = selectedSamples.value;
  return useDerived([data, pca], [JSON.stringify(now), selected], (read, result) => ({
    data: read,
    pca: result,
    settings: now,
    selected,
  }));
}

export function Verdict({
  now = settings.value,
  lead = "",
  when,
}: {
  now?: Settings;
  lead?: string;
  when?: boolean;
}): JSX.Element {
  const separation = useAnswer("separation", { settings: now, when });
  const result = current(separation);
  if (separation.error) return <Fault cause={separation.error} />;
  const tone = result?.verdict === "separate" ? "good" : now.pca.group === null ? undefined : "caution";
  return (
    <Finding
      text={result && separationFinding(result, lead)}
      waiting="Testing whether the groups differ…"
      tone={tone}
    />
  );
}

function Samples({ scene }: { scene: Shown<Scene> }): JSX.Element {
  const grouped = settings.value.pca.group !== null;
  const held = useAnswer("heldOut", { when: grouped && scene.fresh });
  const heldOut = useDerived([scene, held], [], (value, result) =>
    result.scores[0]?.every(Number.isNaN) ? undefined : heldOutFigure(value, result),
  );
  return (
    <div class="cards">
      <Plot
        figure={useDerived([scene], [], fittedFigure)}
        selection={selectedSamples}
        waiting="Fitting the axes…"
        onDrawn={() => seen("pca")}
      />
      {grouped && <Plot figure={heldOut} selection={selectedSamples} waiting="Holding samples out…" />}
    </div>
  );
}

function Axes({ scene }: { scene: Shown<Scene> }): JSX.Element {
  return (
    <>
      <Plot figure={useDerived([scene], [], sharesFigure)} onDrawn={() => seen("pca")} />
      <Plot
        figure={useDerived([scene], [], (value) => (value.pca.scores.length > 2 ? gridFigure(value) : undefined))}
        selection={selectedSamples}
      />
    </>
  );
}

/** The other half of the answer, and a warning if the groups are also the batches. */
function Context(): JSX.Element {
  const { pca, correct, pvca } = settings.value;
  const shares = current(useAnswer("pvca", { priority: 5, when: pvca.factors.length > 0 }));
  const pairs = current(useAnswer("design", { priority: 5, when: pca.group !== null && correct.batch !== null }));
  const pair = pairs?.find(({ first, second }) =>
    [first, second].every((name) => name === pca.group || name === correct.batch),
  );
  const pointer = (text: string, to: string) => (
    <p class="pointer">
      {text}
      <button type="button" onClick={() => (view.value = to.toLowerCase())}>
        Open {to}
      </button>
    </p>
  );
  return (
    <>
      {pair?.confounded && pointer(pairFinding(pair), "Design")}
      {shares && pointer(varianceFinding(shares), "Variance")}
    </>
  );
}

function typeGroups(): void {
  editingSheet.value = true;
  view.value = "data";
}

export function PcaView({ data, columns }: ViewProps): JSX.Element {
  const pca = useAnswer("pca");
  const scene = useScene(data, pca);
  const read = current(data);
  const Body = { Samples, Items, Axes }[tab.value];
  return (
    <Layout panel={data.value && <AxesPanel data={data.value} axisCount={axesToShow(pca.value)} />}>
      {pca.error ? <Fault cause={pca.error} /> : <Verdict when={pca.fresh} />}
      {columns.length === 0 && (
        <p>
          To compare groups, choose an experiment file or{" "}
          <button type="button" onClick={typeGroups}>
            type the groups
          </button>
        </p>
      )}
      <Notes notes={read ? dataCaveats(read) : []} />
      {!pca.error && <Tabs names={["Samples", "Items", "Axes"]} current={tab} />}
      {!pca.error && <Body scene={scene} />}
      <Context />
    </Layout>
  );
}
