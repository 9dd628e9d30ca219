// Designed PCA: the fitted axes, and the checks on them.
import type {
  AxesOptions,
  AxesSummary,
  Classification,
  Cleaning,
  Landmarks,
  Matrix,
  Ordination,
  Projection,
} from "../../../built/core.js";
import type { Step } from "../../cache.js";
import type { Held, Pipeline } from "../../pipeline.js";
import { corrected, correctOptions } from "../correct/results.js";
import { uncorrected } from "../data/results.js";
import type { RoleSettings } from "../design/roles.js";
import type { Reads } from "../feature.js";

export type PcaSettings = RoleSettings & Reads<"seed">;

export function axesOptions({ pca: all }: PcaSettings): AxesOptions {
  const {
    subject: _subject,
    flips: _flips,
    adjust: _adjust,
    beyond: _beyond,
    asMeasured: _asMeasured,
    ...options
  } = all;
  return options;
}

function cleaningOf(pipeline: Pipeline, settings: PcaSettings): Cleaning {
  const { adjust, asMeasured, subject } = settings.pca;
  return { correction: correctOptions(pipeline, settings), adjust: asMeasured ? [] : adjust, unit: subject };
}

/** The options that decide which samples train, and as what. */
const trainingOf = ({ group, holdOut, trend, representative }: AxesOptions): unknown[] => [
  group,
  holdOut,
  trend,
  representative === "samples",
];

/** `cleaning`, as the training samples alone shape it. */
function cleanedStudy(
  pipeline: Pipeline,
  settings: PcaSettings,
  study: Held<"Study">,
  cleaning: Cleaning,
): Held<"Study"> {
  const options = axesOptions(settings);
  const inputs = [study.key, cleaning, trainingOf(options)];
  return pipeline.cache.step(cleaning.correction ? "correct for axes" : "adjust", inputs, () =>
    pipeline.core.cleaned(study.value, options, cleaning),
  );
}

/** Corrected without the held-out groups, if there are any. */
function measured(pipeline: Pipeline, settings: PcaSettings): Held<"Study"> {
  const correction = correctOptions(pipeline, settings);
  if (!correction || settings.pca.holdOut.length === 0) return corrected(pipeline, settings);
  return cleanedStudy(pipeline, settings, uncorrected(pipeline, settings), { correction, adjust: [], unit: null });
}

/** The columns that the plot allows for. */
export function allowedFor(pipeline: Pipeline, settings: PcaSettings): string[] {
  const study = uncorrected(pipeline, settings);
  const [options, cleaning] = [axesOptions(settings), cleaningOf(pipeline, settings)];
  return pipeline.cache.step(
    "allowed",
    [study.key, cleaning, trainingOf(options)],
    () => pipeline.core.allowedFor(study.value, options, cleaning),
    4,
  ).value;
}

/** What the axes are fitted to. */
export function plotted(pipeline: Pipeline, settings: PcaSettings): Held<"Study"> {
  const study = measured(pipeline, settings);
  if (allowedFor(pipeline, settings).length === 0) return study;
  return cleanedStudy(pipeline, settings, study, { ...cleaningOf(pipeline, settings), correction: null });
}

export function fitAxes(pipeline: Pipeline, settings: PcaSettings): Held<"Axes"> {
  const study = plotted(pipeline, settings);
  const options = axesOptions(settings);
  return pipeline.cache.step("axes", [study.key, options], () => pipeline.core.fitAxes(study.value, options), 3);
}

/** Scores are arrays of axes, each with a value per sample. */
export interface PcaResult {
  samples: string[];
  singularValues: Float64Array;
  share: Float64Array;
  scores: Matrix;
  itemCount: number;
  /** The samples that shaped the axes. */
  training: number[];
  trainingRows: number;
  unitVariance: boolean;
  /** What the axes were fitted with. */
  options: AxesOptions;
  /** The columns whose effects were taken out first. */
  allowed: string[];
  /** The axis is a slope along a column's numbers. */
  trend: boolean;
}

export interface HeldOutResult {
  /** A sample outside the training set is placed on the full axes. NaN if it cannot be held out. */
  scores: Matrix;
  landmarks: Landmarks;
  /** Of every sample, though only those outside the training set are a fair test. */
  classification: Classification;
}

export const flipped = (axes: Matrix, flips: number[]): Matrix =>
  axes.map((axis, k) => (flips.includes(k) ? axis.map((x) => -x) : axis));

export const flippedLandmarks = (landmarks: Landmarks, flips: number[]): Landmarks => ({
  ...landmarks,
  fitted: flipped(landmarks.fitted, flips),
  heldOut: flipped(landmarks.heldOut, flips),
});

/** The samples that did not shape the axes. */
export function unknownsOf({ samples, training }: PcaResult): number[] {
  const known = new Set(training);
  return samples.flatMap((_, i) => (known.has(i) ? [] : [i]));
}

export function axesSummary(pipeline: Pipeline, settings: PcaSettings): AxesSummary {
  const axes = fitAxes(pipeline, settings);
  return pipeline.cache.step("axes summary", [axes.key], () => pipeline.core.describeAxes(axes.value)).value;
}

/** `asNew`: the samples are placed unadjusted, as those of a later study will be. */
function fitted(pipeline: Pipeline, settings: PcaSettings, asNew = false): Projection {
  const axes = fitAxes(pipeline, settings);
  const study = (asNew ? measured : plotted)(pipeline, settings);
  return pipeline.cache.step("scores", [axes.key, study.key], () => pipeline.core.project(study.value, axes.value), 3)
    .value;
}

export function pca(pipeline: Pipeline, settings: PcaSettings): PcaResult {
  const { singularValues, share, items, training, trainingRows, unitVariance, trend } = axesSummary(pipeline, settings);
  const { samples } = pipeline.summary(uncorrected(pipeline, settings));
  const scores = flipped(fitted(pipeline, settings).scores, settings.pca.flips);
  const [options, allowed] = [axesOptions(settings), allowedFor(pipeline, settings)];
  return {
    samples,
    singularValues,
    share,
    scores,
    itemCount: items.length,
    training,
    trainingRows,
    unitVariance,
    options,
    allowed,
    trend,
  };
}

/** Two training rows span one axis, which is drawn against this. Null if there are more. */
export function remaining(pipeline: Pipeline, settings: PcaSettings): Ordination | null {
  if (axesSummary(pipeline, settings).trainingRows > 2) return null;
  const axes = fitAxes(pipeline, settings);
  const make = () => pipeline.core.remainingComponent(plotted(pipeline, settings).value, axes.value);
  return pipeline.cache.step("remaining", [axes.key], make, 3).value;
}

function heldOutProjection(pipeline: Pipeline, settings: PcaSettings, asNew = false): Step<Projection> {
  const { core } = pipeline;
  const axes = fitAxes(pipeline, settings);
  const [cleaning, options] = [cleaningOf(pipeline, settings), { seed: settings.seed, asNew }];
  const start = () => core.startHeldOut(uncorrected(pipeline, settings).value, axes.value, cleaning, options);
  return pipeline.job("held out", [axes.key, cleaning, options], start, core.advanceHeldOut, core.finishHeldOut);
}

/** Before any flips. */
export function landmarks(pipeline: Pipeline, settings: PcaSettings, asNew = false): Landmarks {
  const held = heldOutProjection(pipeline, settings, asNew).value;
  return pipeline.core.findLandmarks(fitAxes(pipeline, settings).value, fitted(pipeline, settings, asNew), held);
}

export function heldOut(pipeline: Pipeline, settings: PcaSettings): HeldOutResult {
  const marks = landmarks(pipeline, settings);
  const held = heldOutProjection(pipeline, settings).value;
  const own = fitted(pipeline, settings);
  const training = new Set(axesSummary(pipeline, settings).training);
  const judged = own.scores.map((axis, k) =>
    axis.map((score, i) => (training.has(i) ? score : (held.scores[k]?.[i] ?? score))),
  );
  const { flips } = settings.pca;
  return {
    scores: flipped(held.scores, flips),
    landmarks: flippedLandmarks(marks, flips),
    classification: pipeline.core.classify(marks, { ...own, scores: judged }),
  };
}
