// Each result's finding, in a plain sentence.
import type { ColumnPair, FactorShare, Outliers, Separation } from "../../built/core.js";
import type { DataResult } from "../results/data.js";
import type { PerItemResult, PvcaResult } from "../results/variance.js";
import type { Settings } from "../settings.js";
import { counted, listed, percent, pValue } from "./format.js";

export const dataFinding = ({ itemsRead, samples, steps }: DataResult): string =>
  `Read ${counted(itemsRead, "item")} in ${counted(samples.length, "sample")}. ${steps.join(" ")}`;

export function separationFinding(
  { verdict, p, accuracy, chance, untested }: Separation,
  { pca, correct }: Settings,
): string {
  if (pca.group === null) return "This is ordinary PCA: no groups were used, so there is no separation to test.";
  const groups = /^groups?$/i.test(pca.group) ? "groups" : `groups of ${pca.group}`;
  if (verdict === "untestable") {
    const needed =
      pca.anova === null
        ? "two groups or more need replicates"
        : "with the ANOVA step, two groups need replicates, and one of them three";
    return `Whether the ${groups} differ cannot be tested: ${needed}${pca.subject === null ? "" : ` from different levels of ${pca.subject}`}.`;
  }
  if (verdict === "confounded")
    return `Whether the ${groups} differ cannot be tested: each level of ${correct.batch} holds one group only, and the correction evens those levels out.`;
  const baseline = correct.method === "none" ? "by chance" : "with labels shuffled within batches";
  const evidence = `held-out samples are placed in their own group ${percent(accuracy)} of the time, against ${percent(chance)} ${baseline} (${pValue(p)})`;
  const weakly = correct.method === "none" && accuracy - chance < (1 - chance) / 3 ? ", but overlap widely" : "";
  // Holding a sample out leaves its own group short of its batch, so the other groups look nearer.
  const masked =
    correct.method === "none" && correct.batch !== null && correct.batch !== pca.group && accuracy < chance
      ? ` An effect of ${correct.batch} can hide them, and even reverse held-out scores: correct for it, and test again.`
      : "";
  const sentence = {
    separate: `The ${groups} differ${weakly}: ${evidence}.`,
    notShown: `There is no evidence that the ${groups} differ: ${evidence}.${masked}`,
    tooFew: `There are too few ways to shuffle these samples to show that the ${groups} differ: ${evidence}.`,
  }[verdict];
  return untested.length > 0 ? `${sentence} ${listed(untested)} cannot be tested, for lack of replicates.` : sentence;
}

export function varianceFinding({ whole, terms }: PvcaResult): string {
  const factors = whole.factors.slice(0, 5);
  const isShared = ({ alone, withInteractions }: FactorShare) => withInteractions - alone >= 0.005;
  const parts = factors.map((factor, i) => {
    const share = percent(factor.withInteractions);
    const name = factor.name.replace(/^(.*? = .*?) = .*/, "$1 = …");
    return `${name} ${i === 0 ? `accounts for ${share} of the variance` : `for ${share}`}${isShared(factor) ? ` (${percent(factor.alone)} alone)` : ""}`;
  });
  const rest = `${percent(whole.shares[terms.length - 1] ?? 0)} is unexplained`;
  return `Over the whole matrix, ${listed(parts)}; ${rest}.${factors.some(isShared) ? " An interaction counts towards both of its factors." : ""}`;
}

/** What to know about a variance fit, a sentence each. */
export function varianceNotes({ dropped, leftOut, whole, classic, noClassic, terms }: PvcaResult): string[] {
  const unconverged = classic?.unconverged.map((k) => String(k + 1)) ?? [];
  return [
    ...terms
      .filter((term) => term.replace(/\(.*?\)/g, "").includes(" = "))
      .map((term) => `${term}: these group the samples alike, so no analysis can tell them apart.`),
    ...dropped.map(({ term, reason }) => `Dropped ${term}: ${reason}.`),
    ...(leftOut.length > 0 ? [`Left out of the fit, for lack of a factor's value: ${listed(leftOut)}.`] : []),
    ...(whole.converged ? [] : ["The whole-matrix fit did not converge, so its shares are approximate."]),
    ...(unconverged.length > 0
      ? [`The fit did not converge for component ${listed(unconverged)}, so classic PVCA is approximate.`]
      : []),
    ...(noClassic ? [noClassic] : []),
  ];
}

export const perItemNotes = ({ unfitted, unconverged }: PerItemResult): string[] => [
  ...(unfitted > 0
    ? [`Not fitted, being constant or having too few values for these terms: ${counted(unfitted, "item")}.`]
    : []),
  ...(unconverged > 0 ? [`The fit did not converge for ${counted(unconverged, "item")}.`] : []),
];

/** Without `after`, nothing has been corrected yet. */
export function correctionFinding(batch: string, before: PvcaResult, after?: PvcaResult): string {
  const find = ({ whole }: PvcaResult) => whole.factors.find(({ name }) => name.split(" = ").includes(batch));
  const factor = find(before);
  if (!factor) return `The variance model cannot estimate the share of ${batch}.`;
  const share = `With its interactions, ${factor.name} accounts for ${percent(factor.withInteractions)} of the variance`;
  return after
    ? `${share} before correction, and for ${percent(find(after)?.withInteractions ?? 0)} after.`
    : `${share}. Choose a correction to remove it.`;
}

export const coverageFinding = ({ classic }: PvcaResult): string =>
  classic
    ? `Classic PVCA keeps ${counted(classic.components, "component")}, covering ${percent(classic.covered)} of the variance, and rescales that part to 100%.`
    : "";

export function pairFinding({ first, second, relation, association }: ColumnPair): string {
  return {
    balanced: `${first} and ${second} are balanced: each can be estimated as if the other were not there.`,
    unbalanced:
      association < 0.5
        ? `${first} and ${second} are unbalanced, but only mildly associated (${association.toFixed(2)}).`
        : `${first} and ${second} are partly confounded (association ${association.toFixed(2)}): an effect of one can pass for the other's.`,
    nested: `${first} is nested in ${second}: each of its levels has one ${second} only.`,
    inseparable: `${first} and ${second} are inseparable: no analysis can tell their effects apart.`,
  }[relation];
}

/** The pair to look at first: the batch and the groups, or else the most associated. */
export function mainPair(pairs: ColumnPair[], { pca, correct }: Settings): ColumnPair | undefined {
  const wanted = pairs.find(({ first, second }) =>
    [first, second].every((name) => name === pca.group || name === correct.batch),
  );
  return wanted ?? pairs.toSorted((a, b) => b.association - a.association)[0];
}

export function outlierFinding({ flagged, limit }: Outliers, samples: string[]): string {
  if (Number.isNaN(limit)) return "There are too few samples to look for outliers.";
  if (flagged.length === 0) return "No sample is an outlier.";
  return `${listed(flagged.map((i) => samples[i] ?? ""))} ${flagged.length === 1 ? "is an outlier" : "are outliers"}.`;
}

export const OUTLIER_RULE =
  "A sample is flagged if its median distance to the others of its group is over 1.5 times the typical one, both in the study and in that group, and over 3.5 robust standard deviations above the study's.";

export const SINGLE_SAMPLE_WARNING =
  "These axes were trained on single samples, so those samples' values can be worked out from the file. Share it as you would the data.";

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
