// What was read, and every decision that was taken on the way.

import type { JSX } from "preact";
import type { Column, ColumnType } from "../../wasm/engine/index.js";
import { dataFinding } from "../../wasm/engine/output/findings.js";
import { counted, listed, percent } from "../../wasm/engine/output/format.js";
import { headed, sheetColumns, tableOf } from "../../wasm/engine/output/tables.js";
import type { DataResult } from "../../wasm/engine/results/data.js";
import { type Shown, useAnswer } from "../state/answers.js";
import { changeStudy, open, opening } from "../state/files.js";
import { editingSheet } from "../state/place.js";
import { selectedSamples, settings, toggled } from "../state/settings.js";
import { PreparePanel, ReadingPanel } from "./panels/reading.js";
import { Menu, type Option } from "./parts/controls.js";
import { current, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes } from "./parts/layout.js";
import { TableCard } from "./parts/table.js";
import { SheetEditor } from "./sheet-editor.js";

function ColumnTypes({ columns }: { columns: Column[] }): JSX.Element {
  const choose = (column: string, type: ColumnType) =>
    changeStudy({ types: [...settings.value.input.types.filter((each) => each.column !== column), { column, type }] });
  const options = ({ numbers }: Column): Option<ColumnType>[] => [
    ["factor", "Factor"],
    ...(numbers.length > 0 ? [["covariate", "Covariate"] as const] : []),
    ["identifier", "Identifier"],
  ];
  return (
    <>
      <small>A factor groups the samples, a covariate enters as a slope, and an identifier is not analysed.</small>
      <div class="scroll">
        <table aria-label="Columns of the sheet">
          <thead>
            <tr>
              {["Column", "Type", "Missing", "Values"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {columns.map((column) => (
              <tr key={column.name}>
                <th scope="row">{column.name}</th>
                <td>
                  <Menu
                    aria-label={`Type of ${column.name}`}
                    value={column.type}
                    options={options(column)}
                    onChange={(type) => choose(column.name, type)}
                  />
                </td>
                <td>{column.codes.filter((code) => code < 0).length}</td>
                <td>{column.levels.length > 0 && `${column.levels.length}: ${listed(column.levels)}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function SheetCard({ columns }: { columns?: Column[] }): JSX.Element {
  const cells = useAnswer("sheetCells", { when: editingSheet.value });
  return (
    <section class="card">
      <div class="card-head">
        <h2>The sheet</h2>
        <button type="button" onClick={() => (editingSheet.value = !editingSheet.value)}>
          {editingSheet.value ? "Done editing" : columns?.length ? "Edit the sheet" : "Type or paste groups"}
        </button>
      </div>
      {editingSheet.value && cells.value && <SheetEditor columns={cells.value} />}
      {!editingSheet.value &&
        (columns?.length ? (
          <ColumnTypes columns={columns} />
        ) : (
          <p>
            There is no sample sheet, so only ordinary PCA runs. Choose an experiment file, or type the groups here.
          </p>
        ))}
    </section>
  );
}

const missingNote = ({ missing, itemsRead, samples }: DataResult): string =>
  missing === 0
    ? "No value is missing."
    : `${counted(missing, "value")} missing (${percent(missing / itemsRead / samples.length)}). Analyses take a missing value to be at the centre.`;

export function InputView({ data }: { data: Shown<DataResult> }): JSX.Element {
  const read = current(data);
  const preview = useMade([data], [], ({ preview: { items, samples, values } }) =>
    tableOf("first-rows", [["item", items], ...headed(samples, values)]),
  );
  const samples = useMade([data], [], (value) => tableOf("samples", sheetColumns(value)));
  const picking = {
    picked: selectedSamples.value,
    toggle: (name: string) => (selectedSamples.value = toggled(selectedSamples.value, name)),
  };
  const state = opening.value;
  const error = state.state === "failed" ? state.message : data.error;
  return (
    <Layout
      panel={
        <>
          <PreparePanel />
          <ReadingPanel />
        </>
      }
    >
      {error ? <Fault message={error} /> : <Finding text={read && dataFinding(read)} waiting="Reading the files…" />}
      {read && <Notes notes={[...read.notes, missingNote(read)]} />}
      <SheetCard columns={data.value?.columns} />
      <TableCard title="First rows, as read" table={preview} />
      <TableCard title="Samples" table={samples} picking={picking}>
        <small>Pick samples here or in a plot to exclude them.</small>
      </TableCard>
    </Layout>
  );
}

export function ReadingFailed({ message }: { message: string }): JSX.Element {
  return (
    <Layout panel={<ReadingPanel open />}>
      <Fault message={message} />
      <p>
        Your settings are kept. Correct the file and choose it again, or change how it is read.{" "}
        <button type="button" onClick={() => open()}>
          Read again
        </button>
      </p>
    </Layout>
  );
}
