// Do the groups differ, and how far apart are they?

import type { Accuracy, AxesOptions, Comparison, TermTest, Verdict } from "../../../built/core.js";
import type { Pipeline } from "../../pipeline.js";
import { given } from "../../present/format.js";
import { crossing, uncorrected } from "../data/results.js";
import { comparisonInForce } from "../design/roles.js";
import type { PcaSettings } from "./results.js";

/** The test, with what it was a test of. */
export interface SeparationResult extends TermTest, Accuracy {
  /** Null for ordinary PCA. */
  comparison: Comparison | null;
  kind: "groups" | "trend" | "interaction";
  /** If allowing for nothing gives another verdict: that test, and the columns that decide. */
  unadjusted: { verdict: Verdict; p: number; columns: string[] } | null;
  /** The groups were made by picking samples. */
  marked: boolean;
  seed: number;
}

const NO_TEST: TermTest = {
  verdict: "untestable",
  p: Number.NaN,
  fewItems: false,
  tested: 0,
  untested: [],
  lacking: [],
  confoundedWith: [],
  hiddenBy: [],
};
const NO_ACCURACY: Accuracy = { accuracy: Number.NaN, chance: Number.NaN, overlapping: false };

/** Among more, none is singled out. */
const MOST_SUSPECTS = 8;

function unadjusted(
  pipeline: Pipeline,
  comparison: Comparison,
  parts: string[],
  verdict: Verdict,
  test: (without: string[]) => TermTest,
): SeparationResult["unadjusted"] {
  const others = given(...comparison.adjust, comparison.unit).filter((name) => !parts.includes(name));
  if (others.length === 0 || (verdict !== "separate" && verdict !== "notShown")) return null;
  const plain = test(others);
  if (plain.verdict === verdict) return null;
  const singly = others.length > MOST_SUSPECTS ? [] : pipeline.inSlices(others, (name) => test([name]));
  const k = singly.findIndex((each) => each.verdict === plain.verdict);
  return { verdict: plain.verdict, p: (singly[k] ?? plain).p, columns: k < 0 ? others : others.slice(k, k + 1) };
}

function accuracy(pipeline: Pipeline, settings: PcaSettings, { adjust, unit }: Comparison): Accuracy {
  const { core } = pipeline;
  const study = uncorrected(pipeline, settings);
  // It compares group means, so the centre and the kind of axes play no part in it.
  const { group, holdOut, anova, unitVariance, trend } = settings.pca;
  const axes: AxesOptions = {
    group,
    holdOut,
    anova,
    unitVariance,
    trend,
    reference: null,
    representative: "samples",
    bySamples: [],
    decomposition: "svd",
    maxAxes: null,
  };
  const cleaning = { correction: null, adjust: [...adjust, ...given(unit)], unit };
  const start = () => core.startAccuracy(study.value, pipeline.space(study).value, axes, cleaning, settings.seed);
  return pipeline.job(
    "accuracy",
    [study.key, axes, cleaning, settings.seed],
    start,
    core.advanceAccuracy,
    core.finishAccuracy,
  ).value;
}

export function separation(pipeline: Pipeline, settings: PcaSettings): SeparationResult {
  const { seed } = settings;
  const comparison = comparisonInForce(settings);
  if (!comparison)
    return { ...NO_TEST, ...NO_ACCURACY, comparison, kind: "groups", unadjusted: null, marked: false, seed };
  const study = uncorrected(pipeline, settings);
  const test = (without: string[]) => {
    const adjust = comparison.adjust.filter((name) => !without.includes(name));
    const unit = without.includes(comparison.unit ?? "") ? null : comparison.unit;
    return pipeline.test(study, { ...comparison, adjust, unit }, { seed, byItem: true });
  };
  const result = test([]);
  const parts = pipeline.core.termParts(study.value, comparison.term);
  const isTrend = comparison.trend ?? crossing(pipeline, settings, comparison.term).type === "covariate";
  const isInteraction = parts.length > 1 && parts.every((name) => comparison.adjust.includes(name));
  return {
    ...result,
    unadjusted: unadjusted(pipeline, comparison, parts, result.verdict, test),
    ...(Number.isNaN(result.p) ? NO_ACCURACY : accuracy(pipeline, settings, comparison)),
    comparison,
    kind: isTrend ? "trend" : isInteraction ? "interaction" : "groups",
    marked: settings.input.marks.some(({ column }) => parts.includes(column)),
    seed,
  };
}
