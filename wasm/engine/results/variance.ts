// Variance components: classic PVCA, the whole-matrix fit, chance, and each item on its own.
import type { ChanceShares, Dropped, ItemComponents, Matrix, Pvca, WholeMatrix } from "../../built/core.js";
import { InputError } from "../errors.js";
import { correctOptions, type Pipeline } from "../pipeline.js";
import type { Settings } from "../settings.js";
import { type ItemLabel, labeller, largest } from "./items.js";

export interface PvcaResult {
  /** The order of every array of shares. The last is "residual". */
  terms: string[];
  /** Per term: whether a column that speaks of processing is part of it. */
  technical: boolean[];
  dropped: Dropped[];
  /** Every term that can be switched off. */
  switches: string[];
  /** Samples that lack a chosen factor's value. */
  leftOut: string[];
  whole: WholeMatrix;
  /** Null where it is not defined, with the reason beside it. */
  classic: Pvca | null;
  noClassic: string | null;
}

function classic(pipeline: Pipeline, settings: Settings, threshold: number): Pvca {
  const model = pipeline.model(settings);
  const components = pipeline.components(settings);
  return pipeline.cache.step(
    "classic",
    [components.key, model.key, threshold],
    () => pipeline.core.classicPvca(components.value, model.value, threshold),
    4,
  ).value;
}

export function pvca(pipeline: Pipeline, settings: Settings): PvcaResult {
  const { core } = pipeline;
  const { threshold } = settings.pvca;
  if (!(threshold > 0 && threshold <= 1)) throw new InputError("The threshold must be above 0 and at most 1.");
  const model = pipeline.model(settings);
  const { terms, columns, dropped, samples, switches } = core.describeModel(model.value);
  const summary = pipeline.summary(pipeline.uncorrected(settings));
  const technical = new Set([
    settings.correct.batch,
    ...summary.columns.filter((column) => column.technical).map(({ name }) => name),
  ]);
  const used = new Set(samples);
  const space = pipeline.space(pipeline.study(settings));
  const components = pipeline.components(settings);
  const result = {
    terms,
    technical: terms.map((_, k) => columns[k]?.some((name) => technical.has(name)) ?? false),
    dropped,
    switches,
    leftOut: summary.samples.filter((_, i) => !used.has(i)),
    whole: pipeline.cache.step("whole", [space.key, model.key], () =>
      core.wholeAlongside(space.value, model.value, components.value),
    ).value,
  };
  try {
    return { ...result, classic: classic(pipeline, settings, threshold), noClassic: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...result, classic: null, noClassic: error.message };
  }
}

/** Classic PVCA with nearly all components, whose `running` gives the answer at every threshold. */
export const thresholdCurve = (pipeline: Pipeline, settings: Settings): Pvca =>
  classic(pipeline, settings, Math.max(0.95, settings.pvca.threshold));

export function chance(pipeline: Pipeline, settings: Settings): ChanceShares {
  const { core } = pipeline;
  const study = pipeline.uncorrected(settings);
  const model = pipeline.model(settings);
  const correction = correctOptions(settings);
  const options = { threshold: settings.pvca.threshold, form: settings.pvca.form, seed: settings.seed };
  const start = () => core.startChance(study.value, pipeline.space(study).value, model.value, correction, options);
  return pipeline.job("chance", [model.key, correction, options], start, core.advanceChance, core.finishChance).value;
}

export interface PerItemResult extends Omit<ItemComponents, "shares"> {
  terms: string[];
  items: ItemLabel[];
  /** An array per term, with a value for each of `items`. */
  shares: Matrix;
  total: number;
}

/** Every item, or the `count` with the largest share of one term. */
export function perItem(pipeline: Pipeline, settings: Settings, top?: { term: number; count: number }): PerItemResult {
  const { core } = pipeline;
  const study = pipeline.study(settings);
  const model = pipeline.model(settings);
  const all = pipeline.job(
    "per item",
    [study.key, model.key],
    () => core.startItems(study.value, model.value),
    core.advanceItems,
    core.finishItems,
  ).value;
  const ranked = all.shares[Math.min(top?.term ?? 0, all.shares.length - 1)] ?? new Float64Array();
  const rows = top ? largest(ranked, top.count) : [...ranked.keys()];
  return {
    ...all,
    terms: core.describeModel(model.value).terms,
    items: rows.map(labeller(pipeline, settings)),
    shares: all.shares.map((term) => Float64Array.from(rows, (row) => term[row] ?? Number.NaN)),
    total: ranked.length,
  };
}
