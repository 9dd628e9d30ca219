import type { JSX } from "preact";
import { dataFinding, presentData, sheetColumns } from "../../../wasm/engine/features/data/present.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { Column, ColumnType, Message } from "../../../wasm/engine/index.js";
import { listed } from "../../../wasm/engine/present/format.js";
import { headed, tableOf } from "../../../wasm/engine/present/table.js";
import { useAnswer } from "../../state/answers.js";
import { files, forget } from "../../state/choices.js";
import { readAgain } from "../../state/files.js";
import { notice } from "../../state/place.js";
import { editingSheet, selectedSamples, toggled } from "../../state/selection.js";
import { change, failure, settings } from "../../state/settings.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { Action, Menu } from "../../views/parts/controls.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Notes } from "../../views/parts/layout.js";
import { Headings, TableCard } from "../../views/parts/table.js";
import type { ViewProps } from "../view.js";
import { Levels } from "./levels.js";
import { PreparePanel, ReadingPanel } from "./panel.js";
import { SheetEditor } from "./sheet-editor.js";

function ColumnTypes({ columns }: { columns: Column[] }): JSX.Element {
  const choose = (column: string, type: ColumnType) =>
    change({
      input: { types: [...settings.value.input.types.filter((each) => each.column !== column), { column, type }] },
    });
  const options = ({ numbers }: Column): MenuOption<ColumnType>[] => [
    ["factor", "Factor"],
    ...(numbers.length > 0 ? [["covariate", "Covariate"] as const] : []),
    ["identifier", "Identifier"],
  ];
  return (
    <>
      <small>{FIELDS.input.types.help}</small>
      <div class="scroll">
        <table aria-label="Columns of the sheet">
          <Headings names={["Column", "Type", "Missing", "Values"]} />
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
                <td>
                  {column.type === "factor" && column.levels.length > 0 ? (
                    <Levels column={column} />
                  ) : (
                    column.levels.length > 0 && `${column.levels.length}: ${listed(column.levels)}`
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function SheetCard({ columns }: { columns: Column[] }): JSX.Element {
  const cells = useAnswer("sheetCells", { when: editingSheet.value }, settings.value.input.samplesIn);
  return (
    <section class="card">
      <div class="card-head">
        <h2>The sheet</h2>
        <button type="button" onClick={() => (editingSheet.value = !editingSheet.value)}>
          {editingSheet.value ? "Done editing" : columns.length ? "Edit the sheet" : "Type or paste groups"}
        </button>
      </div>
      {editingSheet.value && cells.value && <SheetEditor columns={cells.value} />}
      {settings.value.input.renamings.length + settings.value.input.orders.length + settings.value.input.marks.length >
        0 && (
        <button type="button" onClick={() => forget(FIELDS.input.renamings, FIELDS.input.orders, FIELDS.input.marks)}>
          Discard my changes to levels and my own columns
        </button>
      )}
      {!editingSheet.value &&
        (columns.length ? (
          <ColumnTypes columns={columns} />
        ) : (
          <p>
            There is no sample sheet, so only ordinary PCA runs. Choose an experiment file, or type the groups here.
          </p>
        ))}
    </section>
  );
}

export function InputView({ data, columns }: ViewProps): JSX.Element {
  const read = current(data);
  const preview = useDerived([data], [], ({ preview: { items, samples, values } }) =>
    tableOf("first-rows", [["item", items], ...headed(samples, values)]),
  );
  const samples = useDerived([data], [], (value) => tableOf("samples", sheetColumns(value)));
  const picking = {
    picked: selectedSamples.value,
    toggle: (name: string) => (selectedSamples.value = toggled(selectedSamples.value, name)),
  };
  const error = failure.value ?? data.error;
  return (
    <Layout
      panel={
        <>
          <PreparePanel />
          <ReadingPanel />
        </>
      }
    >
      {error ? <Fault cause={error} /> : <Finding text={read && dataFinding(read)} waiting="Reading the files…" />}
      {read && <Notes notes={presentData(read).notes} />}
      <SheetCard columns={columns} />
      <TableCard title="First rows, as read" table={preview} />
      <TableCard title="Samples" table={samples} picking={picking}>
        <small>Pick samples here or in a plot to exclude them.</small>
      </TableCard>
    </Layout>
  );
}

async function readAgainOrChoose(): Promise<void> {
  const changed = await readAgain();
  if (!changed) return;
  notice.value = {
    text: `${files.value[changed]?.name} has changed since the message below. A browser reads a changed file only if you choose it again.`,
    isError: false,
  };
  document.getElementById(`${changed}-file`)?.click();
}

export function ReadingFailed({ cause }: { cause: Message }): JSX.Element {
  return (
    <Layout panel={<ReadingPanel open />}>
      <Fault cause={cause}>
        <Action run={readAgainOrChoose}>Read again</Action>
      </Fault>
      <p>Your settings are kept. Correct the file and read it again, or change how it is read.</p>
    </Layout>
  );
}
