import { counted, listed, percent, pValue } from "../../present/format.js";
import type { SeparationResult } from "./results.js";
export function separationFinding(result: SeparationResult, lead = ""): string {
  const { verdict, p, accuracy, chance, untested, group, subject, anova, batch, corrected } = result;
  const start = (word: string) => (lead ? lead + word.toLowerCase() : word);
  if (group === null) return "This is ordinary PCA: no groups were used, so there is no separation to test.";
  const groups = ["group", "groups"].includes(group.toLowerCase()) ? "groups" : `groups of ${group}`;
  if (verdict === "untestable") {
    const needed =
      anova === null
        ? "two groups or more need replicates"
        : "with the ANOVA step, two groups need replicates, and one of them three";
    return `${start("Whether")} the ${groups} differ cannot be tested: ${needed}${subject === null ? "" : ` from different levels of ${subject}`}.`;
  }
  if (verdict === "confounded")
    return `${start("Whether")} the ${groups} differ cannot be tested: each level of ${batch} holds one group only, and the correction evens those levels out.`;
  const baseline = !corrected ? "by chance" : "with labels shuffled within batches";
  const evidence = `held-out samples are placed in their own group ${percent(accuracy)} of the time, against ${percent(chance)} ${baseline} (${pValue(p)})`;
  const weakly = result.overlapping ? ", but overlap widely" : "";
  // Holding a sample out leaves its own group short of its batch, so the other groups look nearer.
  const masked =
    result.reversed && batch !== null && batch !== group
      ? ` An effect of ${batch} can hide them, and even reverse held-out scores: correct for it, and test again.`
      : "";
  const sentence = {
    separate: `${start("The")} ${groups} differ${weakly}: ${evidence}.`,
    notShown: `${start("There")} is no evidence that the ${groups} differ: ${evidence}.${masked}`,
    tooFew: `${start("There")} are too few ways to shuffle these samples to show that the ${groups} differ: ${evidence}.`,
  }[verdict];
  return untested.length > 0 ? `${sentence} ${listed(untested)} cannot be tested, for lack of replicates.` : sentence;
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
