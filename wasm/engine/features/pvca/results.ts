// Variance components: classic PVCA, the whole-matrix fit, chance, and each item on its own.
import type {
  ChanceShares,
  Core,
  Form,
  ItemComponents,
  Matrix,
  Message,
  ModelSummary,
  Nature,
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

export type VarianceSettings = StudySettings & Reads<"design" | "pvca">;

export function components(pipeline: Pipeline, settings: VarianceSettings): Held<"Components"> {
  const space = pipeline.space(corrected(pipeline, settings));
  const { form } = settings.pvca;
  return pipeline.cache.step("components", [space.key, form], () =>
    pipeline.core.principalComponents(space.value, form),
  );
}

/** With `everySample`, the model of the data's own variance; without, classic PVCA's. */
export function buildModel(
  pipeline: Pipeline,
  settings: VarianceSettings,
  everySample: boolean,
): Held<"Model"> & ModelSummary {
  const study = uncorrected(pipeline, settings);
  const { threshold: _threshold, form: _form, ...chosen } = settings.pvca;
  const options = { ...chosen, everySample };
  const model = pipeline.cache.step(
    "model",
    [study.key, options],
    () => pipeline.core.buildModel(study.value, options),
    4,
  );
  return { ...model, ...pipeline.core.describeModel(model.value) };
}

export interface PvcaResult {
  /** The order of every array of shares. The last is "residual". */
  terms: string[];
  /** Those that each method could fit. They differ only if samples lack values; a method gives the others zero. */
  wholeTerms: string[];
  classicTerms: string[];
  /** Per term but the residual. */
  natures: Nature[];
  /** What to compare, to see a term of the whole-matrix fit: "A" for "A = B". */
  compare: string[];
  dropped: { term: string; reason: string }[];
  /** The terms that stand for several inseparable columns, and those that are slopes. */
  merged: string[];
  slopes: string[];
  threshold: number;
  form: Form;
  /** Every term that can be switched off. */
  switches: string[];
  /** Samples that classic PVCA leaves out, for lack of a factor's value. */
  leftOut: string[];
  whole: WholeMatrix;
  /** Null where it is not defined, with the reason beside it. */
  classic: Pvca | null;
  noClassic: Message | null;
}

/** Both models, and their terms in one list. */
function models(pipeline: Pipeline, settings: VarianceSettings) {
  const whole = buildModel(pipeline, settings, true);
  const { value: classic, refusal } = attempt(() => buildModel(pipeline, settings, false));
  const terms = [...new Set([whole, classic].flatMap((model) => model?.terms.slice(0, -1) ?? [])), "residual"];
  const inOrder = (shares: Float64Array, model: ModelSummary) =>
    Float64Array.from(terms, (term) => shares[model.terms.indexOf(term)] ?? 0);
  return { whole, classic, refusal, terms, inOrder };
}

function classicFit(pipeline: Pipeline, settings: VarianceSettings, fit: Core["classicPvca"], name: string): Pvca {
  const { threshold } = settings.pvca;
  const { terms, inOrder } = models(pipeline, settings);
  const model = buildModel(pipeline, settings, false);
  const axes = components(pipeline, settings);
  const result = pipeline.cache.step(
    name,
    [axes.key, model.key, threshold],
    () => fit(axes.value, model.value, threshold),
    4,
  ).value;
  const columns = (matrix: Matrix) =>
    terms.map((term) => matrix[model.terms.indexOf(term)] ?? new Float64Array(result.components));
  return {
    ...result,
    shares: inOrder(result.shares, model),
    perComponent: columns(result.perComponent),
    running: columns(result.running),
  };
}

/** What some columns are, together. */
export function natureOf(pipeline: Pipeline, settings: VarianceSettings, columns: string[]): Nature {
  const all = pipeline.summary(uncorrected(pipeline, settings)).columns;
  const technical = columns.filter(
    (column) => column === settings.correct.batch || all.some(({ name, technical: is }) => is && name === column),
  );
  return technical.length === 0 ? "biology" : technical.length === columns.length ? "technical" : "both";
}

export function pvca(pipeline: Pipeline, settings: VarianceSettings): PvcaResult {
  const { core } = pipeline;
  const { threshold, form } = settings.pvca;
  const { whole, classic, refusal: noModel, terms, inOrder } = models(pipeline, settings);
  const study = corrected(pipeline, settings);
  const space = pipeline.space(study);
  const axes = components(pipeline, settings);
  const fit = pipeline.cache.step("whole", [space.key, whole.key], () =>
    core.wholeAlongside(study.value, space.value, whole.value, axes.value),
  ).value;
  const { value, refusal } = attempt(() => classicFit(pipeline, settings, core.classicPvca, "classic"));
  if (refusal && !noModel && !hasCode(refusal, "noComponents")) throw new InputError(refusal);
  const columnsOf = (term: string) =>
    whole.columns[whole.terms.indexOf(term)] ?? classic?.columns[classic.terms.indexOf(term)] ?? [];
  const dropped = new Map(
    [...(classic?.dropped ?? []), ...whole.dropped].map(({ term, reason }) => [term, reason.text]),
  );
  const used = new Set(classic?.samples);
  return {
    terms,
    wholeTerms: whole.terms,
    classicTerms: classic?.terms ?? [],
    natures: terms.slice(0, -1).map((term) => natureOf(pipeline, settings, columnsOf(term))),
    dropped: [...dropped].map(([term, reason]) => ({ term, reason })),
    compare: whole.tested,
    merged: whole.merged,
    slopes: whole.slopes,
    threshold,
    form,
    switches: whole.switches,
    leftOut: classic ? pipeline.summary(study).samples.filter((_, i) => !used.has(i)) : [],
    whole: { ...fit, shares: inOrder(fit.shares, whole) },
    classic: value ?? null,
    noClassic: refusal ?? null,
  };
}

/** Classic PVCA with nearly all components, whose `running` gives the answer at every threshold. */
export const thresholdCurve = (pipeline: Pipeline, settings: VarianceSettings): Pvca =>
  classicFit(pipeline, settings, pipeline.core.pvcaByThreshold, "by threshold");

export function chance(pipeline: Pipeline, settings: VarianceSettings & Reads<"seed">): ChanceShares {
  const { core } = pipeline;
  const study = uncorrected(pipeline, settings);
  const { whole, classic, inOrder } = models(pipeline, settings);
  const correction = correctOptions(pipeline, settings);
  const options = { threshold: settings.pvca.threshold, form: settings.pvca.form, seed: settings.seed };
  const start = () =>
    core.startChance(
      study.value,
      pipeline.space(study).value,
      whole.value,
      classic?.value ?? null,
      correction,
      options,
    );
  const marks = pipeline.job(
    "chance",
    [whole.key, correction, options],
    start,
    core.advanceChance,
    core.finishChance,
  ).value;
  return {
    ...marks,
    whole: inOrder(marks.whole, whole),
    classic: classic && marks.classic.length > 0 ? inOrder(marks.classic, classic) : marks.classic,
  };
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
  const model = buildModel(pipeline, settings, true);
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
    terms: model.terms,
    items: rows.map(labeller(pipeline, settings)),
    shares: all.shares.map((term) => Float64Array.from(rows, (row) => term[row] ?? Number.NaN)),
    total: ranked.length,
  };
}
