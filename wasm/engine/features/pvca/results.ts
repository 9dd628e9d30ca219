// Variance components: classic PVCA, the whole-matrix fit, chance, and each item on its own.

import type {
  ChanceShares,
  Core,
  Form,
  ItemComponents,
  Matrix,
  Message,
  Pvca,
  WholeMatrix,
} from "../../../built/core.js";
import { attempt, InputError } from "../../errors.js";
import { hasCode } from "../../messages.js";
import type { Held, Pipeline } from "../../pipeline.js";
import type { StudySettings } from "../correct/results.js";
import { corrected, correctOptions } from "../correct/results.js";
import type { ItemLabel } from "../data/results.js";
import { labeller, largest, uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";

export type VarianceSettings = StudySettings & Reads<"pvca">;

export function components(pipeline: Pipeline, settings: VarianceSettings): Held<"Components"> {
  const space = pipeline.space(corrected(pipeline, settings));
  const { form } = settings.pvca;
  return pipeline.cache.step("components", [space.key, form], () =>
    pipeline.core.principalComponents(space.value, form),
  );
}

function buildModel(pipeline: Pipeline, settings: VarianceSettings): Held<"Model"> {
  const study = uncorrected(pipeline, settings);
  const { threshold: _threshold, form: _form, ...options } = settings.pvca;
  return pipeline.cache.step("model", [study.key, options], () => pipeline.core.buildModel(study.value, options));
}

export interface PvcaResult {
  /** The order of every array of shares. The last is "residual". */
  terms: string[];
  /** Per term: whether a column that speaks of processing is part of it. */
  technical: boolean[];
  dropped: { term: string; reason: string }[];
  /** The terms that stand for several inseparable columns, and those that are slopes. */
  merged: string[];
  slopes: string[];
  threshold: number;
  form: Form;
  /** Every term that can be switched off. */
  switches: string[];
  /** Samples that lack a chosen factor's value. */
  leftOut: string[];
  whole: WholeMatrix;
  /** Null where it is not defined, with the reason beside it. */
  classic: Pvca | null;
  noClassic: Message | null;
}

function classic(pipeline: Pipeline, settings: VarianceSettings, fit: Core["classicPvca"], name: string): Pvca {
  const { threshold } = settings.pvca;
  const model = buildModel(pipeline, settings);
  const axes = components(pipeline, settings);
  return pipeline.cache.step(name, [axes.key, model.key, threshold], () => fit(axes.value, model.value, threshold), 4)
    .value;
}

export function pvca(pipeline: Pipeline, settings: VarianceSettings): PvcaResult {
  const { core } = pipeline;
  const { threshold, form } = settings.pvca;
  const model = buildModel(pipeline, settings);
  const { terms, columns, dropped, samples, switches, merged, slopes } = core.describeModel(model.value);
  const summary = pipeline.summary(uncorrected(pipeline, settings));
  const technical = new Set([
    settings.correct.batch,
    ...summary.columns.filter((column) => column.technical).map(({ name }) => name),
  ]);
  const used = new Set(samples);
  const space = pipeline.space(corrected(pipeline, settings));
  const axes = components(pipeline, settings);
  const result = {
    terms,
    technical: terms.map((_, k) => columns[k]?.some((name) => technical.has(name)) ?? false),
    dropped: dropped.map(({ term, reason }) => ({ term, reason: reason.text })),
    merged,
    slopes,
    threshold,
    form,
    switches,
    leftOut: summary.samples.filter((_, i) => !used.has(i)),
    whole: pipeline.cache.step("whole", [space.key, model.key], () =>
      core.wholeAlongside(space.value, model.value, axes.value),
    ).value,
  };
  const { value, refusal } = attempt(() => classic(pipeline, settings, core.classicPvca, "classic"));
  if (refusal && !hasCode(refusal, "noComponents")) throw new InputError(refusal);
  return { ...result, classic: value ?? null, noClassic: refusal ?? null };
}

/** Classic PVCA with nearly all components, whose `running` gives the answer at every threshold. */
export const thresholdCurve = (pipeline: Pipeline, settings: VarianceSettings): Pvca =>
  classic(pipeline, settings, pipeline.core.pvcaByThreshold, "by threshold");

export function chance(pipeline: Pipeline, settings: VarianceSettings & Reads<"seed">): ChanceShares {
  const { core } = pipeline;
  const study = uncorrected(pipeline, settings);
  const model = buildModel(pipeline, settings);
  const correction = correctOptions(pipeline, settings);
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
export function perItem(
  pipeline: Pipeline,
  settings: VarianceSettings,
  top?: { term: number; count: number },
): PerItemResult {
  const { core } = pipeline;
  const study = corrected(pipeline, settings);
  const model = buildModel(pipeline, settings);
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
