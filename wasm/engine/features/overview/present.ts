import type { Explained, Message, Ordination, Outliers, TermTest } from "../../../built/core.js";
import { hasCode, say, textsOf } from "../../messages.js";
import { counted, given, listed } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import type { Table } from "../../present/table.js";
import { headed, tableOf } from "../../present/table.js";
import { sheetColumns } from "../data/present.js";
import type { DataResult } from "../data/results.js";
import type { Roles } from "../design/roles.js";
import type { SeparationResult } from "../pca/separation.js";
import type { TermTests } from "../pvca/tests.js";
import type { ColumnTest } from "./results.js";
/** What has been found so far. The page fills it in as answers come. */
export interface Looked {
  data: DataResult;
  roles?: Roles;
  separation?: SeparationResult;
  outliers?: Outliers;
  variance?: TermTests;
}

/** What needs attention, worst first. */
export function attention({ data, roles, separation, outliers, variance }: Looked): Message[] {
  const groups = separation?.comparison?.term ?? "";
  const rivals = separation?.confoundedWith ?? [];
  const risky = (roles?.risky ?? []).filter(({ studied, other }) => studied !== groups || !rivals.includes(other));
  const unaffordable = (roles?.leftOut ?? [])
    .filter(({ why }) => hasCode(why, "leftForDf"))
    .map(({ column }) => column);
  const { technical = 0, biology = 0 } = variance?.summary ?? {};
  // One in a hundred, as the groups are in several interactions.
  const interactions = (variance?.tests ?? []).filter(
    ({ term, p }) => p < 0.01 && term !== groups && term.split(":").includes(groups),
  );
  return given(
    rivals.length > 0 && say("nobodyCanTell", groups, rivals),
    ...data.messages.filter(({ severity }) => severity === "warning"),
    separation?.unadjusted && say("verdictHangs", groups, separation.unadjusted.columns),
    ...risky.map((pair) => say("confoundedPair", pair.studied, pair.other, pair.association)),
    ...interactions.map(({ term }) =>
      say(
        "interacts",
        term,
        groups,
        term.split(":").filter((name) => name !== groups),
      ),
    ),
    outliers &&
      outliers.flagged.length > 0 &&
      say(
        "outliers",
        outliers.flagged.map((i) => data.samples[i] ?? ""),
      ),
    technical > biology && say("mostlyTechnical", technical, biology),
    separation && separation.untested.length > 0 && say("noReplicates", separation.untested),
    unaffordable.length > 0 && say("tooFewToAllow", unaffordable),
  );
}

export const rankingTable = (ranked: Explained[], tests?: TermTest[]): Table =>
  tableOf("columns-ranked", [
    ["column", ranked.map(({ column }) => column)],
    ["share", ranked.map(({ share }) => share)],
    ["samples", ranked.map(({ samples }) => samples)],
    ["corrected p", ranked.map((_, k) => tests?.[k]?.p ?? Number.NaN)],
  ]);

export function rankingFinding(ranked: Explained[], tests: ColumnTest[]): string {
  if (ranked.length === 0) return "No column of the sheet can explain any of the variance.";
  const those = (test: (each: ColumnTest) => boolean) =>
    tests.flatMap((each, k) => given(test(each) && ranked[k]?.column));
  const [shown, overlapping] = [those(({ verdict }) => verdict === "separate"), those(({ overlaps }) => overlaps)];
  if (ranked.length === 1)
    return `The column ${ranked[0]?.column} ${shown.length > 0 ? "matters" : "cannot be shown to matter"}.`;
  const which =
    shown.length === 0
      ? `none can be shown to matter${overlapping.length > 0 ? " by itself" : ""}`
      : `${listed(shown)} ${shown.length === 1 ? "matters" : "matter"}`;
  return given(
    `Of ${counted(ranked.length, "column")} in the sheet, ${which}.`,
    overlapping.length > 0 && `The data also go with ${listed(overlapping)}, but other columns could account for that.`,
  ).join(" ");
}

export interface OverviewResult extends Looked {
  ordination: Ordination;
  ranked: Explained[];
  tests: ColumnTest[];
}

export const presentOverview = (result: OverviewResult): Section => ({
  findings: [rankingFinding(result.ranked, result.tests), ...textsOf(attention(result))],
  notes: [],
  summary: given(result.ranked.length > 0 && rankingTable(result.ranked, result.tests)),
  tables: () => [rankingTable(result.ranked, result.tests), ordinationTable(result.data, result.ordination)],
  methods: given<Method>(
    result.ranked.length > 0 && [
      "Columns were ranked by the adjusted share of the variance that each explains, with Holm's correction of their p-values.",
    ],
  ),
});

export const ordinationTable = (data: DataResult, { scores }: Ordination): Table =>
  tableOf("ordinary-scores", [...sheetColumns(data), ...headed(["PC1", "PC2"], scores)]);
