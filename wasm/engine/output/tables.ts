// Results as tables, for the page, the report and the command alike.
import type {
  ChanceShares,
  Classification,
  ColumnPair,
  Landmarks,
  Matrix,
  Outliers,
  Pvca,
  Quality,
} from "../../built/core.js";
import type { DataResult } from "../results/data.js";
import type { ItemLabel, ItemScores, ProfilesResult } from "../results/items.js";
import type { PcaResult } from "../results/pca.js";
import type { PerItemResult, PvcaResult } from "../results/variance.js";
import { axisName } from "./format.js";

export type Cell = string | number;

export interface Table {
  /** The file's name, without its type. */
  name: string;
  columns: string[];
  rows: Cell[][];
}

type NamedColumn = [heading: string, cells: ArrayLike<Cell>];

export function tableOf(name: string, columns: NamedColumn[]): Table {
  const rows = Array.from({ length: columns[0]?.[1].length ?? 0 }, (_, i) =>
    columns.map(([, cells]) => cells[i] ?? Number.NaN),
  );
  return { name, columns: columns.map(([heading]) => heading), rows };
}

export const headed = (headings: string[], matrix: Matrix): NamedColumn[] =>
  matrix.map((cells, k) => [headings[k] ?? "", cells]);
const byAxis = (scores: Matrix): NamedColumn[] => scores.map((cells, k) => [axisName(k), cells]);
const counting = (length: number): number[] => Array.from({ length }, (_, k) => k + 1);

function itemColumns(items: ItemLabel[]): NamedColumn[] {
  const names: NamedColumn = ["item", items.map(({ name }) => name)];
  return items.some(({ note }) => note) ? [names, ["annotation", items.map(({ note }) => note)]] : [names];
}

export function sheetColumns(data: DataResult, only?: (string | null)[]): NamedColumn[] {
  const shown = data.columns.filter(({ name, type }) => (only ? only.includes(name) : type !== "identifier"));
  return [
    ["sample", data.samples],
    ...shown.map(({ name, codes, levels }): NamedColumn => [name, codes.map((code) => levels[code] ?? "")]),
  ];
}

export const scoresTable = (name: string, data: DataResult, scores: Matrix): Table =>
  tableOf(name, [...sheetColumns(data), ...byAxis(scores)]);

export const itemScoresTable = ({ items, scores }: ItemScores): Table =>
  tableOf("item-scores", [...itemColumns(items), ...byAxis(scores)]);

export const axesTable = ({ singularValues, share }: PcaResult): Table =>
  tableOf("axes", [
    ["axis", Array.from(share, (_, k) => axisName(k))],
    ["singular value", singularValues],
    ["share", share],
  ]);

/** Largest first, with the residual last. */
export const termOrder = ({ terms, whole }: PvcaResult): number[] =>
  terms
    .map((_, k) => k)
    .sort(
      (a, b) =>
        Number(a === terms.length - 1) - Number(b === terms.length - 1) ||
        (whole.shares[b] ?? 0) - (whole.shares[a] ?? 0),
    );

export function varianceTable(result: PvcaResult, chance?: ChanceShares): Table {
  const columns: NamedColumn[] = [
    ["term", result.terms],
    ["whole matrix", result.whole.shares],
  ];
  const marks = (shares: Float64Array) => shares.subarray(0, -1);
  if (chance) columns.push(["whole matrix by chance", marks(chance.whole)]);
  if (result.classic) columns.push(["classic PVCA", result.classic.shares]);
  if (chance?.classic.length) columns.push(["classic PVCA by chance", marks(chance.classic)]);
  const table = tableOf("variance", columns);
  return { ...table, rows: termOrder(result).map((k) => table.rows[k] ?? []) };
}

export const componentsTable = (terms: string[], { weights, perComponent, unconverged }: Pvca): Table =>
  tableOf("components", [
    ["component", counting(weights.length)],
    ["share of variance", weights],
    ...headed(terms, perComponent),
    ["converged", Array.from(weights, (_, k) => (unconverged.includes(k) ? "no" : "yes"))],
  ]);

export function thresholdTable(terms: string[], { weights, running }: Pvca): Table {
  let covered = 0;
  const cumulative = weights.map((weight) => {
    covered += weight;
    return covered;
  });
  return tableOf("pvca-by-threshold", [
    ["components", counting(weights.length)],
    ["variance covered", cumulative],
    ...headed(terms, running),
  ]);
}

export const perItemTable = ({ items, terms, shares }: PerItemResult): Table =>
  tableOf("item-variance", [...itemColumns(items), ...headed(terms, shares)]);

export const designTable = (pairs: ColumnPair[]): Table => ({
  name: "design",
  columns: ["column", "other column", "verdict", "association"],
  rows: pairs.map(({ first, second, relation, association }) => [first, second, relation, association]),
});

export const outliersTable = (data: DataResult, { distances, flagged }: Outliers): Table =>
  tableOf("outliers", [
    ...sheetColumns(data),
    ["distance", distances],
    ["outlier", data.samples.map((_, i) => (flagged.includes(i) ? "yes" : "no"))],
  ]);

export const PERCENTILES = ["5%", "25%", "median", "75%", "95%"];

/** `quantiles` has an array of the five percentiles for each name. */
export const percentileColumns = (quantiles: Matrix): NamedColumn[] =>
  PERCENTILES.map((heading, q) => [heading, quantiles.map((box) => box[q] ?? Number.NaN)]);

export const qualityTable = (data: DataResult, { quantiles, missing }: Quality): Table =>
  tableOf("sample-quality", [["sample", data.samples], ...percentileColumns(quantiles), ["share missing", missing]]);

export const explainedTable = ({ columns, explained }: Quality): Table =>
  tableOf("components-by-column", [
    ["column", columns],
    ...explained.map((cells, k): NamedColumn => [`PC${k + 1}`, cells]),
  ]);

export function correlationTable({ samples }: DataResult, { mapped, correlations }: Quality): Table {
  const names = mapped.map((i) => samples[i] ?? "");
  return tableOf("correlations", [["sample", names], ...headed(names, correlations)]);
}

const levelsOf = (data: DataResult, column: string | null): string[] =>
  data.columns.find(({ name }) => name.toLowerCase() === column?.toLowerCase())?.levels ?? [];

/** One table, or none without a batch. */
export const missingByBatchTables = (data: DataResult, { missingByBatch }: Quality, batch: string | null): Table[] =>
  batch === null
    ? []
    : [
        tableOf("missing-by-batch", [
          [batch, levelsOf(data, batch)],
          ["share missing", missingByBatch],
        ]),
      ];

export const crossTable = (data: DataResult, { first, second }: ColumnPair, counts: Matrix): Table =>
  tableOf("cross-table", [[`${first} by ${second}`, levelsOf(data, first)], ...headed(levelsOf(data, second), counts)]);

export const perItemSpreadTable = ({ terms, quantiles }: PerItemResult): Table =>
  tableOf("item-variance-percentiles", [["term", terms], ...percentileColumns(quantiles)]);

/** Each item's group means or, without groups, its values. */
export const profilesTable = (
  data: DataResult,
  { items, means, values }: ProfilesResult,
  group: string | null,
): Table =>
  tableOf("profiles", [
    ...itemColumns(items),
    ...(group === null ? headed(data.samples, values) : headed(levelsOf(data, group), means)),
  ]);

export const landmarksTable = ({ groups, fitted, heldOut }: Landmarks, axes: number): Table =>
  tableOf("groups", [
    ["group", groups],
    ...byAxis(fitted.slice(0, axes)),
    ...byAxis(heldOut.slice(0, axes)).map(([name, cells]): NamedColumn => [`held-out ${name}`, cells]),
  ]);

export function classificationTable(
  samples: string[],
  scores: Matrix,
  { groups }: Landmarks,
  { nearest, distance, unlike }: Classification,
  only?: number[],
): Table {
  const none = new Set(unlike);
  const closest = nearest.map((group) => groups[group] ?? "");
  const verdicts = closest.map((group, i) => (none.has(i) ? "like none of these" : group));
  const judged: NamedColumn[] =
    groups.length > 0
      ? [
          ["verdict", verdicts],
          ["nearest group", closest],
          ["distance", distance],
        ]
      : [];
  const table = tableOf("classification", [["sample", samples], ...judged, ...byAxis(scores)]);
  return only ? { ...table, rows: only.map((i) => table.rows[i] ?? []) } : table;
}

/** A cell as a person reads it: three decimals, or three digits where that would hide the value. */
export function cellText(cell: Cell): string {
  if (typeof cell === "string" || Number.isInteger(cell)) return String(cell);
  if (Number.isNaN(cell)) return "";
  return Math.abs(cell) < 5e-4 ? cell.toExponential(1) : cell.toFixed(3);
}
