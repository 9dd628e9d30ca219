import type { ColumnPair, Outliers } from "../../../built/core.js";
import { say } from "../../messages.js";
import { given, listed } from "../../present/format.js";
import type { Section } from "../../present/section.js";
import type { Table } from "../../present/table.js";
import { records } from "../../present/table.js";
import type { DesignResult } from "./results.js";
import type { Roles } from "./roles.js";
import { designSentence, leftOutNotes, rolesTable } from "./roles.js";
import {
  correlationTable,
  crossTable,
  designTable,
  explainedTable,
  missingByBatchTables,
  outliersTable,
  qualityTable,
} from "./tables.js";
export function pairFinding({ first, second, relation, association, confounded }: ColumnPair): string {
  return {
    balanced: `${first} and ${second} are balanced: each can be estimated as if the other were not there.`,
    unbalanced: !confounded
      ? `${first} and ${second} are unbalanced, but only mildly associated (${association.toFixed(2)}).`
      : `${first} and ${second} are partly confounded (association ${association.toFixed(2)}): an effect of one can pass for the other's.`,
    nested: `${first} is nested in ${second}: each of its levels has one ${second} only.`,
    inseparable: `${first} and ${second} are inseparable: no analysis can tell their effects apart.`,
  }[relation];
}

export function outlierFinding({ flagged, limit }: Outliers, samples: string[]): string {
  if (Number.isNaN(limit)) return "There are too few samples to look for outliers.";
  if (flagged.length === 0) return "No sample is an outlier.";
  return say(
    "outliers",
    flagged.map((i) => samples[i] ?? ""),
  ).text;
}

export const OUTLIER_RULE =
  "A sample is flagged if its median distance to the others of its group is over 1.5 times the typical one, both in the study and in that group, and over 3.5 robust standard deviations above the study's.";

/** Every studied column that is confounded with a technical one; if there is none, the main pair. */
export function confoundingFinding({ risky }: Roles, main?: ColumnPair): string {
  if (risky.length === 0)
    return main
      ? `No studied column is confounded with a technical one. ${pairFinding(main)}`
      : "No two columns of the sheet can be confounded.";
  const more = risky.slice(3).map(({ studied, other }) => `${studied} with ${other}`);
  return [...risky.slice(0, 3).map(pairFinding), ...given(more.length > 0 && `Also confounded: ${listed(more)}.`)].join(
    " ",
  );
}

const crossTables = ({ data, crossed }: DesignResult): Table[] =>
  crossed.map(({ pair, counts }) => crossTable(data, pair, counts));

const qualityTables = ({ data, quality, batch }: DesignResult): Table[] => [
  qualityTable(data, quality),
  explainedTable(quality),
  ...missingByBatchTables(data, quality, batch),
];

export function presentDesign(result: DesignResult): Section {
  const { data, roles, pairs, main, crossed, outliers, quality } = result;
  const counts = crossed.find(({ pair }) => pair === main);
  return {
    findings: given(
      confoundingFinding(roles, main),
      roles.comparison && designSentence(roles.comparison),
      `${outlierFinding(outliers, data.samples)} ${OUTLIER_RULE}`,
    ),
    notes: [...given(result.correctionRefused && say("uncorrectedChecks")), ...leftOutNotes(roles.leftOut)],
    summary: given(
      roles.columns.length > 0 && rolesTable(roles),
      counts && crossTable(data, counts.pair, counts.counts),
      main && designTable(pairs),
      quality.columns.length > 0 && { ...explainedTable(quality), title: "Components against columns" },
    ),
    tables: () => [
      rolesTable(roles),
      designTable(pairs),
      outliersTable(data, outliers),
      correlationTable(data, quality),
      ...qualityTables(result),
      ...crossTables(result).map((table, i) => ({ ...table, name: `${table.name}-${i + 1}` })),
    ],
    methods: [],
  };
}

export function designJson(result: DesignResult): object {
  const { data, pairs, outliers } = result;
  return {
    samples: data.samples,
    columns: data.columns.map(({ name, type, levels, technical }, j) => ({
      name,
      type,
      levels,
      technical,
      role: result.roles.columns[j]?.role,
    })),
    comparison: result.roles.comparison,
    pairs,
    crossTables: crossTables(result),
    outliers: {
      flagged: outliers.flagged.map((i) => data.samples[i]),
      distances: [...outliers.distances],
      limit: outliers.limit,
    },
    ...Object.fromEntries(qualityTables(result).map((table) => [table.name, records(table)])),
  };
}
