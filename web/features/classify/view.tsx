import type { JSX } from "preact";
import { levelsOf } from "../../../wasm/engine/features/data/present.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import { classificationFinding } from "../../../wasm/engine/features/pca/findings.js";
import { unknownsOf } from "../../../wasm/engine/features/pca/results.js";
import { nearestGroups } from "../../../wasm/engine/features/pca/tables.js";
import type { Message } from "../../../wasm/engine/index.js";
import { say } from "../../../wasm/engine/messages.js";
import { given } from "../../../wasm/engine/present/format.js";
import { levelColour } from "../../figures/palette.js";
import { axesToShow } from "../../figures/scores.js";
import type { Shown } from "../../state/answers.js";
import { useAnswer } from "../../state/answers.js";
import { axesFile } from "../../state/files.js";
import { loadAxes, saveAxes } from "../../state/saved.js";
import { settings } from "../../state/settings.js";
import { Action, Fold, OpenFile, orNone, usable } from "../../views/parts/controls.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Notes } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { Setting } from "../../views/parts/setting.js";
import { TableCard } from "../../views/parts/table.js";
import { AxisFields, CentreField, GroupFields, TrainingRoles } from "../pca/panel.js";
import type { ViewProps } from "../view.js";
import type { Placed } from "./figures.js";
import { classificationFigure, placedTable } from "./figures.js";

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
  notes?: Message[];
  colourOf?: (group: string) => string;
}): JSX.Element {
  const now = settings.value;
  const value = current(placed);
  const figure = useDerived([placed], [now.display], (each) =>
    each.landmarks.groups.length + each.unknowns.length > 0 ? classificationFigure(each, now, colourOf) : undefined,
  );
  const table = useDerived([placed], [], (each) => (each.unknowns.length > 0 ? placedTable(each) : undefined));
  if (placed.error) return <Fault cause={placed.error} />;
  return (
    <>
      <Finding text={value && finding(value)} waiting="Placing the samples…" />
      <Notes notes={notes} />
      <Plot figure={figure} waiting="Placing the samples…" />
      <TableCard title="Classification" table={table} />
    </>
  );
}

function OwnAxes({ data, columns }: ViewProps): JSX.Element {
  const pca = useAnswer("pca");
  const held = useAnswer("heldOut", { when: pca.fresh });
  const placed = useDerived([pca, held], [], (result, checked) => ({
    ...result,
    ...checked,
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
      <GroupFields columns={columns} />
      {data.value && <CentreField data={data.value} />}
      <TrainingRoles columns={data.value?.columns ?? []} open />
      <AxisFields count={axesToShow(pca.value)} />
      <Setting field={FIELDS.display.labels} />
    </>
  );
  return (
    <Layout panel={panel}>
      <Results
        placed={placed}
        notes={given(pca.value?.allowed[0] !== undefined && say("savedAdjusted", pca.value.allowed))}
        colourOf={(group) => levelColour(column, column?.levels.indexOf(group) ?? 0)}
      />
    </Layout>
  );
}

function SavedAxes({ columns }: ViewProps): JSX.Element {
  const { project } = settings.value;
  const projection = useAnswer("projection");
  const placed = useDerived([projection], [], (result) => ({ ...result, unknowns: result.samples.map((_, i) => i) }));
  const panel = (
    <>
      <div class="field">
        <strong>Axes: {axesFile.value?.name}</strong>
        <OpenFile label="Open an axes file" onFile={loadAxes} />
        <button type="button" onClick={() => (axesFile.value = null)}>
          Back to this study's own axes
        </button>
      </div>
      <Setting field={FIELDS.project.group} options={orNone("No: use the stored centre", usable(columns, true))} />
      {project.group !== null && (
        <Setting field={FIELDS.project.reference} options={orNone("Choose…", levelsOf(columns, project.group))} />
      )}
      <AxisFields count={projection.value?.scores.length ?? 1} />
      <Setting field={FIELDS.display.labels} />
      <Fold title="Checks">
        <Setting field={FIELDS.project.checkScale} />
      </Fold>
    </>
  );
  return (
    <Layout panel={panel}>
      <Results placed={placed} notes={current(projection)?.messages} />
    </Layout>
  );
}

export const ClassifyView = (props: ViewProps): JSX.Element =>
  axesFile.value ? <SavedAxes {...props} /> : <OwnAxes {...props} />;
