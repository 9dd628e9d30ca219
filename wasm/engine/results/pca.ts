// Designed PCA: the fitted axes, and the checks on them.
import type { AxesSummary, Classification, Landmarks, Matrix, Projection, Separation } from "../../built/core.js";
import type { Step } from "../cache.js";
import { axesOptions, correctOptions, type Pipeline } from "../pipeline.js";
import type { Settings } from "../settings.js";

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
}

export interface HeldOutResult {
  /** For a sample outside the training set, its ordinary score. NaN if it cannot be held out. */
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

export function axesSummary(pipeline: Pipeline, settings: Settings): AxesSummary {
  const axes = pipeline.axes(settings);
  return pipeline.cache.step("axes summary", [axes.key], () => pipeline.core.describeAxes(axes.value)).value;
}

function fitted(pipeline: Pipeline, settings: Settings): Projection {
  const axes = pipeline.axes(settings);
  return pipeline.cache.step(
    "scores",
    [axes.key],
    () => pipeline.core.project(pipeline.study(settings).value, axes.value),
    3,
  ).value;
}

export function pca(pipeline: Pipeline, settings: Settings): PcaResult {
  const { singularValues, share, items, training, trainingRows, unitVariance } = axesSummary(pipeline, settings);
  const { samples } = pipeline.summary(pipeline.uncorrected(settings));
  const scores = flipped(fitted(pipeline, settings).scores, settings.pca.flips);
  return { samples, singularValues, share, scores, itemCount: items.length, training, trainingRows, unitVariance };
}

function heldOutProjection(pipeline: Pipeline, settings: Settings): Step<Projection> {
  const { core } = pipeline;
  const axes = pipeline.axes(settings);
  const options = { subject: settings.pca.subject, seed: settings.seed };
  const start = () => core.startHeldOut(pipeline.study(settings).value, axes.value, options);
  return pipeline.job("held out", [axes.key, options], start, core.advanceHeldOut, core.finishHeldOut);
}

/** Before any flips. */
export function landmarks(pipeline: Pipeline, settings: Settings): Landmarks {
  const held = heldOutProjection(pipeline, settings).value;
  return pipeline.core.findLandmarks(pipeline.axes(settings).value, fitted(pipeline, settings), held);
}

export function heldOut(pipeline: Pipeline, settings: Settings): HeldOutResult {
  const marks = landmarks(pipeline, settings);
  const own = fitted(pipeline, settings);
  const training = new Set(axesSummary(pipeline, settings).training);
  const scores = heldOutProjection(pipeline, settings).value.scores.map((axis, k) =>
    axis.map((score, i) => (training.has(i) ? score : (own.scores[k]?.[i] ?? Number.NaN))),
  );
  const { flips } = settings.pca;
  return {
    scores: flipped(scores, flips),
    landmarks: flippedLandmarks(marks, flips),
    classification: pipeline.core.classify(marks, own),
  };
}

export function separation(pipeline: Pipeline, settings: Settings): Separation {
  const { core } = pipeline;
  const study = pipeline.uncorrected(settings);
  const correction = correctOptions(settings);
  // The test compares group means, so the centre and the kind of axes play no part in it.
  const { group, holdOut, anova, unitVariance } = axesOptions(settings);
  const axes = {
    group,
    holdOut,
    anova,
    unitVariance,
    reference: null,
    representative: "samples" as const,
    bySamples: [],
    decomposition: "svd" as const,
    maxAxes: null,
  };
  const options = { subject: settings.pca.subject, seed: settings.seed };
  const spaceServes = group !== null && correction === null && anova === null && holdOut.length === 0;
  const start = () =>
    core.startSeparation(study.value, axes, correction, options, spaceServes ? pipeline.space(study).value : null);
  return pipeline.job(
    "separation",
    [study.key, axes, correction, options],
    start,
    core.advanceSeparation,
    core.finishSeparation,
  ).value;
}

/** The flips that make `next`, which has `flips` already, point the way `shown` does. */
export function steadyFlips(shown: PcaResult, next: PcaResult, flips: number[]): number[] {
  const before = new Map(shown.samples.map((name, i) => [name, i]));
  return next.scores.flatMap((axis, k) => {
    const pairs = next.samples.flatMap((name, i) => {
      const old = shown.scores[k]?.[before.get(name) ?? -1];
      return old === undefined ? [] : [[old, axis[i] ?? 0] as const];
    });
    // About the mean, because a new centre moves every score without turning the axis.
    const mean = pairs.reduce((sum, [old]) => sum + old, 0) / pairs.length;
    const turned = pairs.reduce((sum, [old, now]) => sum + (old - mean) * now, 0) < 0;
    return turned !== flips.includes(k) ? [k] : [];
  });
}
