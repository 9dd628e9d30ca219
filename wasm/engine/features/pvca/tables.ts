import type { ChanceShares, Pvca } from "../../../built/core.js";
import type { NamedColumn, Table } from "../../present/table.js";
import { counting, headed, percentileColumns, tableOf } from "../../present/table.js";
import { itemColumns } from "../data/present.js";
import type { PerItemResult, PvcaResult } from "./results.js";
import type { TermTests } from "./tests.js";
/** Largest first, with the residual last. */
export const termOrder = ({ terms, whole }: PvcaResult): number[] =>
  terms
    .map((_, k) => k)
    .sort(
      (a, b) =>
        Number(a === terms.length - 1) - Number(b === terms.length - 1) ||
        (whole.shares[b] ?? 0) - (whole.shares[a] ?? 0),
    );

export function varianceTable(result: PvcaResult, chance?: ChanceShares, tests?: TermTests): Table {
  const columns: NamedColumn[] = [
    ["term", result.terms],
    ["whole matrix", result.whole.shares],
  ];
  if (tests) columns.push(["p", tests.tests.map(({ p }) => p)]);
  const marks = (shares: Float64Array) => shares.subarray(0, -1);
  if (chance?.whole.length) columns.push(["whole matrix by chance", marks(chance.whole)]);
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

export const perItemSpreadTable = ({ terms, quantiles }: PerItemResult): Table =>
  tableOf("item-variance-percentiles", [["term", terms], ...percentileColumns(quantiles)]);
