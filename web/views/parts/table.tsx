import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Cell, Table } from "../../../wasm/engine/present/table.js";
import { cellText } from "../../../wasm/engine/present/table.js";
import type { Shown } from "../../state/answers.js";
import { downloadTable } from "../../state/downloads.js";
import { Action } from "./controls.js";

const PAGE = 100;
const MOST_COLUMNS = 40;
const collator = new Intl.Collator("en", { numeric: true });

const compare = (a: Cell = "", b: Cell = ""): number =>
  typeof a === "number" && typeof b === "number"
    ? (Number.isNaN(a) ? Number.NEGATIVE_INFINITY : a) - (Number.isNaN(b) ? Number.NEGATIVE_INFINITY : b) || 0
    : collator.compare(String(a), String(b));

interface Props {
  table: Table;
  label: string;
  /** Makes each row's first cell a button that picks it. */
  picking?: { picked: string[]; toggle(name: string): void };
  /** Replaces the sorting of the rows at hand, for a table that shows the top of a longer one. */
  onSort?(column: number): void;
}

export function DataTable({ table, label, picking, onSort }: Props): JSX.Element {
  const [sort, setSort] = useState<{ column: number; sign: number } | null>(null);
  const [shown, setShown] = useState(PAGE);
  const rows = useMemo(
    () => (sort ? table.rows.toSorted((a, b) => sort.sign * compare(a[sort.column], b[sort.column])) : table.rows),
    [table, sort],
  );
  const numeric = (j: number) => typeof table.rows[0]?.[j] === "number";
  const sortBy = (column: number) => {
    setSort({ column, sign: sort?.column === column ? -sort.sign : numeric(column) ? -1 : 1 });
    onSort?.(column);
  };
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const first = (name: string) =>
    picking ? (
      <button type="button" aria-pressed={picking.picked.includes(name)} onClick={() => picking.toggle(name)}>
        {name}
      </button>
    ) : (
      name
    );
  return (
    <div class="scroll">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((heading, j) => (
              <th
                key={j}
                scope="col"
                class={numeric(j) ? "number" : ""}
                aria-sort={sort?.column === j ? (sort.sign > 0 ? "ascending" : "descending") : undefined}
              >
                <button type="button" onClick={() => sortBy(j)}>
                  {heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((cells, i) => (
            <tr key={i}>
              {columns.map((_, j) =>
                j === 0 ? (
                  <th key={j} scope="row">
                    {first(cellText(cells[0] ?? ""))}
                  </th>
                ) : (
                  <td key={j} class={numeric(j) ? "number" : ""}>
                    {cellText(cells[j] ?? "")}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more of the {rows.length.toLocaleString("en")} rows
        </button>
      )}
      {table.columns.length > MOST_COLUMNS && <small>The download has all {table.columns.length} columns.</small>}
    </div>
  );
}

interface CardProps extends Omit<Props, "table" | "label"> {
  title: string;
  table: Shown<Table>;
  /** The table to download, if it is longer than the one shown. */
  whole?(): Promise<Table>;
  children?: ComponentChildren;
}

export function TableCard({ title, table: { value, fresh }, whole, children, ...rest }: CardProps): JSX.Element | null {
  if (!value) return null;
  return (
    <section class={fresh ? "card" : "card stale"} aria-busy={!fresh}>
      <div class="card-head">
        <h2>{title}</h2>
        <Action
          disabled={!fresh}
          aria-label={`${title}: TSV`}
          run={async () => downloadTable(whole ? await whole() : value)}
        >
          TSV
        </Action>
      </div>
      {children}
      <DataTable table={value} label={title} {...rest} />
    </section>
  );
}

/** The head of a table of controls. */
export const Headings = ({ names }: { names: string[] }): JSX.Element => (
  <thead>
    <tr>
      {names.map((name) => (
        <th key={name} scope="col">
          {name}
        </th>
      ))}
    </tr>
  </thead>
);
