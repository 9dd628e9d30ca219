// Designed PCA: the verdict, then the samples, the items or the axes.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Settings } from "../../wasm/engine/index.js";
import { pairFinding, separationFinding, varianceFinding } from "../../wasm/engine/output/findings.js";
import type { DataResult } from "../../wasm/engine/results/data.js";
import type { PcaResult } from "../../wasm/engine/results/pca.js";
import { axesToShow, fittedFigure, gridFigure, heldOutFigure, type Scene, sharesFigure } from "../figures/scores.js";
import { type Shown, useAnswer } from "../state/answers.js";
import { editingSheet, type View, view } from "../state/place.js";
import { selectedSamples, settings } from "../state/settings.js";
import { seen } from "../state/timing.js";

import { Items } from "./items.js";
import { AxesPanel } from "./panels/axes.js";
import { current, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes, Tabs, type ViewProps } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";

const tab = signal<"Samples" | "Items" | "Axes">("Samples");

/** The scene under some settings, as one answer. */
export function useScene(data: Shown<DataResult>, pca: Shown<PcaResult>, now: Settings = settings.value): Shown<Scene> {
  const selected = selectedSamples.value;
  return useMade([data, pca], [JSON.stringify(now), selected], (read, result) => ({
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
  if (separation.error) return <Fault message={separation.error} />;
  const tone = result?.verdict === "separate" ? "good" : now.pca.group === null ? undefined : "caution";
  return (
    <Finding
      text={
        result &&
        separationFinding(result, now).replace(/^\w/, (letter) => (lead ? lead + letter.toLowerCase() : letter))
      }
      waiting="Testing whether the groups differ…"
      tone={tone}
    />
  );
}

function Samples({ scene }: { scene: Shown<Scene> }): JSX.Element {
  const grouped = settings.value.pca.group !== null;
  const held = useAnswer("heldOut", { when: grouped && scene.fresh });
  const heldOut = useMade([scene, held], [], (value, result) =>
    result.scores[0]?.every(Number.isNaN) ? undefined : heldOutFigure(value, result),
  );
  return (
    <div class="cards">
      <Plot
        figure={useMade([scene], [], fittedFigure)}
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
      <Plot figure={useMade([scene], [], sharesFigure)} onDrawn={() => seen("pca")} />
      <Plot
        figure={useMade([scene], [], (value) => (value.pca.scores.length > 2 ? gridFigure(value) : undefined))}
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
  const pointer = (text: string, to: View) => (
    <p class="pointer">
      {text}
      <button type="button" onClick={() => (view.value = to)}>
        Open {to}
      </button>
    </p>
  );
  return (
    <>
      {pair && pair.association >= 0.5 && pointer(pairFinding(pair), "Design")}
      {shares && pointer(varianceFinding(shares), "Variance")}
    </>
  );
}

function typeGroups(): void {
  editingSheet.value = true;
  view.value = "Data";
}

export function PcaView({ data, columns }: ViewProps): JSX.Element {
  const pca = useAnswer("pca");
  const scene = useScene(data, pca);
  const read = current(data);
  // What would change the reading of the plot is said here too, not only in the Data view.
  const notes = read
    ? [
        ...(read.method === "none" ? read.steps.slice(1) : read.steps),
        ...read.notes.filter((note) => /^(Left out, because|In the sheet but)/.test(note)),
      ]
    : [];
  const Body = { Samples, Items, Axes }[tab.value];
  return (
    <Layout panel={data.value && <AxesPanel data={data.value} axisCount={axesToShow(pca.value)} />}>
      {pca.error ? <Fault message={pca.error} /> : <Verdict when={pca.fresh} />}
      {columns.length === 0 && (
        <p>
          To compare groups, choose an experiment file or{" "}
          <button type="button" onClick={typeGroups}>
            type the groups
          </button>
        </p>
      )}
      <Notes notes={notes} />
      {!pca.error && <Tabs names={["Samples", "Items", "Axes"]} current={tab} />}
      {!pca.error && <Body scene={scene} />}
      <Context />
    </Layout>
  );
}
