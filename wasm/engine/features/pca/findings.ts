import type { Comparison } from "../../../built/core.js";
import { say } from "../../messages.js";
import { allOf, counted, given, listed, percent, pValue } from "../../present/format.js";
import type { SeparationResult } from "./separation.js";

/** "the groups of diet differ" */
function claimOf({ kind }: SeparationResult, term: string): string {
  if (kind === "trend") return `the data follow ${term}`;
  if (kind === "interaction") return `${allOf(term.split(":"))} interact`;
  return `the ${["group", "groups"].includes(term.toLowerCase()) ? "groups" : `groups of ${term}`} differ`;
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function mainSentence(result: SeparationResult, { term, adjust, unit }: Comparison): string {
  const { verdict, p, accuracy, chance, overlapping, fewItems, kind } = result;
  const claim = claimOf(result, term);
  if (verdict === "confounded")
    return `Nobody can tell whether ${claim}, because ${term} cannot be told from ${listed(result.confoundedWith)}.`;
  if (verdict === "untestable")
    return `Whether ${claim} cannot be tested: there are too few replicates${unit === null ? "" : ` of ${unit}`}${adjust.length > 0 ? `, once ${listed(adjust)} ${adjust.length === 1 ? "is" : "are"} allowed for` : ""}.`;
  if (verdict === "notShown") return `There is no evidence that ${claim} (${pValue(p)}).`;
  const how = `${fewItems ? " in a few items" : ""} (${pValue(p)})${overlapping ? (kind === "groups" ? ", but they overlap widely" : ", but weakly") : ""}`;
  const placed = `${overlapping ? " only" : ""} ${percent(accuracy)} of the time, against ${percent(chance)} by chance`;
  return `${capitalised(claim)}${how}${Number.isNaN(accuracy) ? "" : `: held-out samples are placed in their own ${kind === "trend" ? "half of its range" : "group"}${placed}`}.`;
}

export function separationFinding(result: SeparationResult): string {
  const { comparison, unadjusted: plain, untested, lacking, hiddenBy, kind } = result;
  if (!comparison) return "This is ordinary PCA: no groups were used, so there is no separation to test.";
  const hidden = hiddenBy.filter((name) => kind !== "interaction" || !comparison.term.split(":").includes(name));
  return given(
    mainSentence(result, comparison),
    result.marked &&
      "If these groups were picked from a plot of these data, they differ by construction, and the test says nothing.",
    plain &&
      `Without allowing for ${listed(plain.columns)}, ${plain.verdict === "separate" ? "it would seem so" : "this would not show"} (${pValue(plain.p)}).`,
    hidden.length > 0 && `The test leaves out those differences that go with ${listed(hidden)}.`,
    lacking.length > 0 &&
      `Samples that lack a value for ${listed(lacking)} take no part, which leaves ${result.tested}.`,
    untested.length > 0 && result.tested > 0 && say("noReplicates", untested).text,
  ).join(" ");
}

/** Green is for a difference that is both shown and large. */
export function separationTone({
  comparison,
  verdict,
  overlapping,
  marked,
}: SeparationResult): "good" | "caution" | undefined {
  if (!comparison) return undefined;
  return verdict !== "separate" || marked ? "caution" : overlapping ? undefined : "good";
}

export function classificationFinding(verdicts: (string | null)[]): string {
  const counts = new Map<string | null, number>();
  for (const verdict of verdicts) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const like = (group: string | null = null) => `like ${group ?? "none of these groups"}`;
  if (counts.size === 1)
    return `${verdicts.length === 1 ? "The sample is" : `All ${counted(verdicts.length, "sample")} are`} ${like(verdicts[0])}.`;
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([group, count]) => `${count} ${count === 1 ? "is" : "are"} ${like(group)}`);
  return `Of ${counted(verdicts.length, "sample")}, ${listed(parts)}.`;
}
