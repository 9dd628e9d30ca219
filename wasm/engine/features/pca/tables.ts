import type { Classification, Landmarks, Matrix } from "../../../built/core.js";
import { axisName } from "../../present/format.js";
import type { NamedColumn, Table } from "../../present/table.js";
import { byAxis, headed, tableOf } from "../../present/table.js";
import { itemColumns, levelsOf, sheetColumns } from "../data/present.js";
import type { DataResult } from "../data/results.js";
import type { ItemScores, ProfilesResult } from "./items.js";
import type { PcaResult } from "./results.js";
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

/** Each item's group means or, without groups, its values. */
export const profilesTable = (
  data: DataResult,
  { items, means, values }: ProfilesResult,
  group: string | null,
): Table =>
  tableOf("profiles", [
    ...itemColumns(items),
    ...(group === null ? headed(data.samples, values) : headed(levelsOf(data.columns, group), means)),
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

export function nearestGroups({ groups }: Landmarks, { nearest, unlike }: Classification): (string | null)[] {
  const none = new Set(unlike);
  return nearest.map((group, i) => (none.has(i) ? null : (groups[group] ?? null)));
}
