// The design in force: each column's role, and the comparison that follows from it.

import type { ColumnPair, ColumnRole, Comparison, LeftOut, Message } from "../../../built/core.js";
import { say } from "../../messages.js";
import type { Pipeline } from "../../pipeline.js";
import { given, listed } from "../../present/format.js";
import type { Table } from "../../present/table.js";
import type { StudySettings } from "../correct/results.js";
import { withBatch } from "../correct/results.js";
import type { Reads } from "../feature.js";
import { ROLES } from "./options.js";

export type RoleSettings = StudySettings & Reads<"design" | "pca">;

/** A studied column that is confounded with a technical one, or the groups with any that is allowed for. */
export interface RiskyPair extends ColumnPair {
  studied: string;
  other: string;
}

export interface Roles {
  columns: ColumnRole[];
  /** Null for ordinary PCA. `adjust` lacks the unit. */
  comparison: Comparison | null;
  leftOut: LeftOut[];
  /** Worst first. */
  risky: RiskyPair[];
}

export function comparisonInForce(settings: RoleSettings): Comparison | null {
  const { group, adjust, subject, trend, holdOut } = settings.pca;
  if (group === null) return null;
  return {
    term: group,
    adjust: withBatch(adjust, settings).filter((name) => name !== subject),
    unit: subject,
    trend,
    holdOut,
  };
}

function leftOutOf(pipeline: Pipeline, settings: RoleSettings, { term, trend, unit, adjust }: Comparison): LeftOut[] {
  const options = { term, beyond: settings.pca.beyond, trend, unitChosen: true, unit };
  const { comparison, leftOut } = pipeline.plan(pipeline.joined(settings.input), settings.design.roles, options);
  const byChoice = comparison.adjust.map((column) => ({ column, why: say("leftByChoice") }));
  return [...leftOut, ...byChoice].filter(({ column }) => !adjust.includes(column));
}

export function rolesInForce(pipeline: Pipeline, settings: RoleSettings): Roles {
  const { core } = pipeline;
  const study = pipeline.joined(settings.input);
  const comparison = comparisonInForce(settings);
  const compared = comparison ? core.termParts(study.value, comparison.term) : [];
  // The proposal is for the likeliest groups. Others are studied too, and may have another unit.
  const columns = pipeline.design(study, settings.design.roles).roles.map((each): ColumnRole => {
    if (each.chosen) return each;
    if (each.column === comparison?.unit)
      return each.role === "unit" ? each : { ...each, role: "unit", why: say("unitOfGroups") };
    return compared.includes(each.column) && each.role !== "studied" && each.role !== "unit" && !each.technical
      ? { ...each, role: "studied", why: say("compared") }
      : each;
  });
  const named = (test: (each: ColumnRole) => boolean) => columns.filter(test).map(({ column }) => column);
  const studied = named(({ role }) => role === "studied");
  const technical = named(
    ({ column, role, technical: is }) =>
      (is || column === settings.correct.batch) && role !== "studied" && role !== "ignored",
  );
  const others = (comparison?.adjust ?? []).filter((name) => !technical.includes(name) && !studied.includes(name));
  const pairs = [
    ...core.relateTo(study.value, studied, technical),
    ...core.relateTo(
      study.value,
      compared.filter((name) => studied.includes(name)),
      others,
    ),
  ].map((pair) => {
    const [first, second] = studied.includes(pair.first) ? [pair.first, pair.second] : [pair.second, pair.first];
    return { ...pair, studied: first, other: second };
  });
  return {
    columns,
    comparison,
    leftOut: comparison ? leftOutOf(pipeline, settings, comparison) : [],
    risky: pairs.filter(({ confounded }) => confounded).sort((a, b) => b.association - a.association),
  };
}

export function designSentence({ term, adjust, unit }: Comparison): string {
  return `${given(`Comparing ${term}`, adjust.length > 0 && `allowing for ${listed(adjust)}`, unit !== null && `with ${unit} as the unit`).join(", ")}.`;
}

/** A note for each reason. */
export function leftOutNotes(leftOut: LeftOut[]): Message[] {
  const reasons = new Map(leftOut.map(({ why }) => [why.code, why.text]));
  return [...reasons].map(([code, text]) =>
    say(
      "leftOut",
      leftOut.filter(({ why }) => why.code === code).map(({ column }) => column),
      text,
    ),
  );
}

export const rolesTable = ({ columns }: Roles): Table => ({
  name: "roles",
  columns: ["column", "role", "technical", "reason"],
  rows: columns.map(({ column, role, technical, why }) => [
    column,
    ROLES[role].toLowerCase(),
    technical ? "yes" : "no",
    why.text,
  ]),
});
