// Results as tables, for the page, the report and the command alike.
import type { Core, Matrix } from "../../built/core.js";
import { axisName } from "./format.js";

export type Cell = string | number;

export interface Table {
  /** The file's name, without its type. */
  name: string;
  /** Shown above it, where its headings do not say enough. */
  title?: string;
  columns: string[];
  rows: Cell[][];
}

export type NamedColumn = [heading: string, cells: ArrayLike<Cell>];

export function tableOf(name: string, columns: NamedColumn[]): Table {
  const rows = Array.from({ length: columns[0]?.[1].length ?? 0 }, (_, i) =>
    columns.map(([, cells]) => cells[i] ?? Number.NaN),
  );
  return { name, columns: columns.map(([heading]) => heading), rows };
}

export const headed = (headings: string[], matrix: Matrix): NamedColumn[] =>
  matrix.map((cells, k) => [headings[k] ?? "", cells]);

export const byAxis = (scores: Matrix): NamedColumn[] => scores.map((cells, k) => [axisName(k), cells]);

export const counting = (length: number): number[] => Array.from({ length }, (_, k) => k + 1);

export const PERCENTILES = ["5%", "25%", "median", "75%", "95%"];

/** `quantiles` has an array of the five percentiles for each name. */
export const percentileColumns = (quantiles: Matrix): NamedColumn[] =>
  PERCENTILES.map((heading, q) => [heading, quantiles.map((box) => box[q] ?? Number.NaN)]);

/** A cell as a person reads it: three decimals, or three digits where that would hide the value. */
export function cellText(cell: Cell): string {
  if (typeof cell === "string" || Number.isInteger(cell)) return String(cell);
  if (Number.isNaN(cell)) return "";
  return Math.abs(cell) < 5e-4 ? cell.toExponential(1) : cell.toFixed(3);
}

export const byRow = (matrix: Matrix): number[][] =>
  Array.from(matrix[0] ?? [], (_, i) => matrix.map((column) => column[i] ?? Number.NaN));

export const byName = <Value>(names: string[], values: ArrayLike<Value>): Record<string, Value | undefined> =>
  Object.fromEntries(names.map((name, k) => [name, values[k]]));

export const records = ({ columns, rows }: Table): Record<string, Cell | undefined>[] =>
  rows.map((cells) => byName(columns, cells));

/** Without it, Excel takes UTF-8 for the system's own encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** A table as tab-delimited text that opens safely in a spreadsheet. */
export function tsv(core: Core, { columns, rows }: Table): string {
  const lines = [columns, ...rows];
  const safe = core.safeCells(lines.flatMap((cells) => cells.filter((cell) => typeof cell === "string"))).values();
  const text = (cell: string | number) =>
    typeof cell === "string" ? safe.next().value : Number.isNaN(cell) ? "NA" : cell;
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.map(text).join("\t")}\n`).join("");
}
