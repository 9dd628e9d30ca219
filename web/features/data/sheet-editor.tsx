// The sample sheet, to type or paste into.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TextColumn } from "../../../wasm/engine/index.js";
import { reportFailure } from "../../state/place.js";
import { change, settings } from "../../state/settings.js";

/** The headings are its first row. */
type Grid = string[][];
const PAGE = 100;

function gridOf(columns: TextColumn[]): Grid {
  const all = columns.length > 1 ? columns : [...columns, { name: "group", cells: [] }];
  return [all.map(({ name }) => name), ...(all[0]?.cells ?? []).map((_, i) => all.map(({ cells }) => cells[i] ?? ""))];
}

/** `block` written over the grid from a cell on. Columns are added as needed, rows never. */
function overlaid(grid: Grid, row: number, column: number, block: string[][]): Grid {
  const width = Math.max(grid[0]?.length ?? 0, ...block.map((cells) => column + cells.length));
  return grid.map((cells, i) =>
    Array.from({ length: width }, (_, j) => block[i - row]?.[j - column] ?? cells[j] ?? (i === 0 ? `factor ${j}` : "")),
  );
}

const asText = (grid: Grid): string =>
  grid.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t")).join("\n");

export function SheetEditor({ columns }: { columns: TextColumn[] }): JSX.Element {
  const { typedSheet } = settings.value.input;
  // What is being typed, and the sheet that it belongs to: an undo leaves it behind.
  const [draft, setDraft] = useState<{ grid: Grid; of: string | null } | null>(null);
  const [shown, setShown] = useState(PAGE);
  const grid = draft && draft.of === typedSheet ? draft.grid : gridOf(columns);
  const commit = (next: Grid) => {
    setDraft({ grid: next, of: asText(next) });
    change({ input: { typedSheet: asText(next) } });
  };
  const paste = (row: number, column: number, block: Grid) => {
    // A line more than there are samples is a column with its heading, and a line fewer than the grid has none.
    const top = row <= 1 && grid.length - block.length <= 1 ? grid.length - block.length : row;
    if (top < 0 || top + block.length > grid.length)
      reportFailure(
        new Error(`Nothing was pasted: ${block.length} lines do not fit the ${grid.length - row} rows from here on.`),
      );
    else commit(overlaid(grid, top, column, block));
  };
  const cell = (i: number, j: number) => (
    <input
      type="text"
      value={grid[i]?.[j]}
      aria-label={i === 0 ? `Heading ${j + 1}` : `${grid[0]?.[j]} of ${grid[i]?.[0]}`}
      onInput={({ currentTarget }) => setDraft({ grid: overlaid(grid, i, j, [[currentTarget.value]]), of: typedSheet })}
      onChange={({ currentTarget }) => commit(overlaid(grid, i, j, [[currentTarget.value]]))}
      onKeyDown={({ key, currentTarget }) =>
        key === "Enter" && currentTarget.closest("tr")?.nextElementSibling?.querySelectorAll("input")[j]?.focus()
      }
      onPaste={(event) => {
        const text = event.clipboardData?.getData("text").replace(/[\r\n]+$/, "") ?? "";
        if (!/[\t\r\n]/.test(text)) return;
        event.preventDefault();
        paste(
          i,
          j,
          text.split(/\r\n|\r|\n/).map((line) => line.split("\t")),
        );
      }}
    />
  );
  return (
    <>
      <small>
        Type in any cell, or paste a block from a spreadsheet. Your file stays as it is; the edited sheet is saved with
        the settings.
      </small>
      <div class="scroll">
        <table class="editor" aria-label="Editable sheet">
          <tbody>
            {grid.slice(0, shown + 1).map((cells, i) => (
              <tr key={i}>
                {cells.map((_, j) => (
                  <td key={j}>{cell(i, j)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row">
        <button
          type="button"
          onClick={() => commit(overlaid(grid, 0, grid[0]?.length ?? 0, [[`factor ${grid[0]?.length}`]]))}
        >
          Add a column
        </button>
        {grid.length > shown + 1 && (
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            Show more rows
          </button>
        )}
      </div>
    </>
  );
}
