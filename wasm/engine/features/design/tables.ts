import type { ColumnPair, Matrix, Outliers, Quality } from "../../../built/core.js";
import type { NamedColumn, Table } from "../../present/table.js";
import { headed, percentileColumns, tableOf } from "../../present/table.js";
import { levelsOf, sheetColumns } from "../data/present.js";
import type { DataResult } from "../data/results.js";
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

/** One table, or none without a batch. */
export const missingByBatchTables = (data: DataResult, { missingByBatch }: Quality, batch: string | null): Table[] =>
  batch === null
    ? []
    : [
        tableOf("missing-by-batch", [
          [batch, levelsOf(data.columns, batch)],
          ["share missing", missingByBatch],
        ]),
      ];

export const crossTable = (data: DataResult, { first, second }: ColumnPair, counts: Matrix): Table =>
  tableOf("cross-table", [
    [`${first} by ${second}`, levelsOf(data.columns, first)],
    ...headed(levelsOf(data.columns, second), counts),
  ]);
