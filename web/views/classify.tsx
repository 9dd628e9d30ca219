// Unknown samples on known axes: this study's held-out groups, or its samples on a saved file's.
import type { JSX } from "preact";
import { classificationFinding } from "../../wasm/engine/output/findings.js";
import type { DataResult } from "../../wasm/engine/results/data.js";
import { unknownsOf } from "../../wasm/engine/results/pca.js";
import { nearestGroups } from "../../wasm/engine/results/projection.js";
import { classificationFigure, type Placed, placedTable } from "../figures/classification.js";
import { levelColour } from "../figures/palette.js";
import { axesToShow } from "../figures/scores.js";
import { type Shown, useAnswer } from "../state/answers.js";
import { axesFile } from "../state/files.js";
import { loadAxes, saveAxes } from "../state/saved.js";
import { change, settings } from "../state/settings.js";
import { AxisFields, GroupFields, TrainingRoles } from "./panels/axes.js";
import { Action, Check, Fold, levelsOf, OpenFile, orNone, Select, usable } from "./parts/controls.js";
import { current, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";
import { TableCard } from "./parts/table.js";

type Props = { data: Shown<DataResult> };

function finding({ landmarks, classification, unknowns }: Placed): string {
  if (unknowns.length === 0)
    return "No sample is unknown yet. Hold a group out to classify it, or save these axes to place new samples on them later.";
  if (landmarks.groups.length === 0) return "These axes have no groups, so the samples are placed but not classified.";
  const verdicts = nearestGroups(landmarks, classification);
  return classificationFinding(unknowns.map((i) => verdicts[i] ?? null));
}

function Results({
  placed,
  notes = [],
  colourOf,
}: {
  placed: Shown<Placed>;
  notes?: string[];
  colourOf?: (group: string) => string;
}): JSX.Element {
  const now = settings.value;
  const value = current(placed);
  const figure = useMade([placed], [now.display], (each) =>
    each.landmarks.groups.length + each.unknowns.length > 0 ? classificationFigure(each, now, colourOf) : undefined,
  );
  const table = useMade([placed], [], (each) => (each.unknowns.length > 0 ? placedTable(each) : undefined));
  if (placed.error) return <Fault message={placed.error} />;
  return (
    <>
      <Finding text={value && finding(value)} waiting="Placing the samples…" />
      <Notes notes={notes} />
      <Plot figure={figure} waiting="Placing the samples…" />
      <TableCard title="Classification" table={table} />
    </>
  );
}

const Names = (): JSX.Element => (
  <Check
    label="Sample names"
    value={settings.value.display.labels}
    onChange={(labels) => change({ display: { labels } })}
  />
);

function OwnAxes({ data }: Props): JSX.Element {
  const pca = useAnswer("pca");
  const held = useAnswer("heldOut", { when: pca.fresh });
  const placed = useMade([pca, held], [], (result, { landmarks, classification }) => ({
    ...result,
    landmarks,
    classification,
    unknowns: unknownsOf(result),
  }));
  const column = data.value?.columns.find(({ name }) => name === settings.value.pca.group);
  const panel = (
    <>
      <div class="field">
        <Action class="primary" disabled={!pca.fresh} run={saveAxes}>
          Save these axes
        </Action>
        <small>One file, with the preparation and the groups' positions, for new samples or another laboratory.</small>
      </div>
      <div class="field">
        <OpenFile label="Open an axes file" onFile={loadAxes} />
        <small>Places the samples that are open now on axes saved earlier.</small>
      </div>
      {data.value && <GroupFields data={data.value} />}
      <TrainingRoles columns={data.value?.columns ?? []} open />
      <AxisFields count={axesToShow(pca.value)} />
      <Names />
    </>
  );
  return (
    <Layout panel={panel}>
      <Results placed={placed} colourOf={(group) => levelColour(column, column?.levels.indexOf(group) ?? 0)} />
    </Layout>
  );
}

function SavedAxes({ data }: Props): JSX.Element {
  const { project } = settings.value;
  const projection = useAnswer("projection");
  const placed = useMade([projection], [], (result) => ({ ...result, unknowns: result.samples.map((_, i) => i) }));
  const columns = data.value?.columns ?? [];
  const chooseColumn = (group: string | null) =>
    change({
      project: { group, reference: data.value?.controls[columns.findIndex(({ name }) => name === group)] ?? null },
    });
  const panel = (
    <>
      <div class="field">
        <strong>Axes: {axesFile.value?.name}</strong>
        <OpenFile label="Open an axes file" onFile={loadAxes} />
        <button type="button" onClick={() => (axesFile.value = null)}>
          Back to this study's own axes
        </button>
      </div>
      <Select
        label="Centre on own controls, in"
        help="Centring on this study's controls cancels what differs between laboratories."
        value={project.group}
        options={orNone("No: use the stored centre", usable(columns, true))}
        onChange={chooseColumn}
      />
      {project.group !== null && (
        <Select
          label="Control group"
          value={project.reference}
          options={orNone("Choose…", levelsOf(columns, project.group))}
          onChange={(reference) => change({ project: { reference } })}
        />
      )}
      <AxisFields count={projection.value?.scores.length ?? 1} />
      <Names />
      <Fold title="Checks">
        <Check
          label="Refuse another scale"
          help="Stops raw values from being placed on axes made from logs, and the reverse."
          value={project.checkScale}
          onChange={(checkScale) => change({ project: { checkScale } })}
        />
      </Fold>
    </>
  );
  return (
    <Layout panel={panel}>
      <Results placed={placed} notes={current(projection)?.notes} />
    </Layout>
  );
}

export const ClassifyView = (props: Props): JSX.Element =>
  axesFile.value ? <SavedAxes {...props} /> : <OwnAxes {...props} />;
