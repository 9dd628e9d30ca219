import type { JSX } from "preact";
import { dataCaveats } from "../../../wasm/engine/features/data/present.js";
import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import type { Scene } from "../../figures/scores.js";
import { axesToShow, fittedFigure, gridFigure, heldOutFigure, sharesFigure } from "../../figures/scores.js";
import type { QueryOptions, Shown } from "../../state/answers.js";
import { useAnswer } from "../../state/answers.js";
import { perStudy, selectedSamples } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import { seen } from "../../state/timing.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Fault, Layout, Notes, Tabs } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import type { ViewProps } from "../view.js";
import { Items } from "./items.js";
import { AxesPanel } from "./panel.js";
import { DesignLine, NoSheet, Verdict } from "./verdict.js";

const tab = perStudy<"Samples" | "Items" | "Axes">("Samples");

/** The scene under some settings, as one answer. */
export function useScene(data: Shown<DataResult>, options: QueryOptions = {}): Shown<Scene> {
  const now = options.settings ?? settings.value;
  const selected = selectedSamples.value;
  const pca = useAnswer("pca", options);
  const remaining = useAnswer("remaining", options);
  return useDerived([data, pca, remaining], [JSON.stringify(now), selected], (read, result, rest) => ({
    data: read,
    pca: result,
    remaining: rest,
    settings: now,
    selected,
  }));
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

export function PcaView({ data, columns }: ViewProps): JSX.Element {
  const pca = useAnswer("pca");
  const scene = useScene(data);
  const read = current(data);
  const Body = { Samples, Items, Axes }[tab.value];
  return (
    <Layout panel={data.value && <AxesPanel data={data.value} columns={columns} axisCount={axesToShow(pca.value)} />}>
      {pca.error ? <Fault cause={pca.error} /> : <Verdict when={pca.fresh} />}
      <DesignLine />
      {columns.length === 0 && <NoSheet />}
      <Notes notes={read ? dataCaveats(read) : []} />
      {!pca.error && <Tabs names={["Samples", "Items", "Axes"]} current={tab} />}
      {!pca.error && <Body scene={scene} />}
    </Layout>
  );
}
