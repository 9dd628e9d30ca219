// Designed PCA: the fitted axes, and the checks on them.

import type {
  AxesOptions,
  AxesSummary,
  Classification,
  Landmarks,
  Matrix,
  Projection,
  Separation,
} from "../../../built/core.js";
import type { Step } from "../../cache.js";
import type { Held, Pipeline } from "../../pipeline.js";
import type { StudySettings } from "../correct/results.js";
import { corrected, correctOptions } from "../correct/results.js";
import { uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";

export type PcaSettings = StudySettings & Reads<"pca" | "seed">;

export function axesOptions({ pca: { subject: _subject, flips: _flips, ...options } }: PcaSettings): AxesOptions {
  return options;
}

export function fitAxes(pipeline: Pipeline, settings: PcaSettings): Held<"Axes"> {
  const study = corrected(pipeline, settings);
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

export function axesSummary(pipeline: Pipeline, settings: PcaSettings): AxesSummary {
  const axes = fitAxes(pipeline, settings);
  return pipeline.cache.step("axes summary", [axes.key], () => pipeline.core.describeAxes(axes.value)).value;
}

function fitted(pipeline: Pipeline, settings: PcaSettings): Projection {
  const axes = fitAxes(pipeline, settings);
  return pipeline.cache.step(
    "scores",
    [axes.key],
    () => pipeline.core.project(corrected(pipeline, settings).value, axes.value),
    3,
  ).value;
}

export function pca(pipeline: Pipeline, settings: PcaSettings): PcaResult {
  const { singularValues, share, items, training, trainingRows, unitVariance } = axesSummary(pipeline, settings);
  const { samples } = pipeline.summary(uncorrected(pipeline, settings));
  const scores = flipped(fitted(pipeline, settings).scores, settings.pca.flips);
  return {
    samples,
    singularValues,
    share,
    scores,
    itemCount: items.length,
    training,
    trainingRows,
    unitVariance,
    options: axesOptions(settings),
  };
}

function heldOutProjection(pipeline: Pipeline, settings: PcaSettings): Step<Projection> {
  const { core } = pipeline;
  const axes = fitAxes(pipeline, settings);
  const options = { subject: settings.pca.subject, seed: settings.seed };
  const start = () => core.startHeldOut(corrected(pipeline, settings).value, axes.value, options);
  return pipeline.job("held out", [axes.key, options], start, core.advanceHeldOut, core.finishHeldOut);
}

/** Before any flips. */
export function landmarks(pipeline: Pipeline, settings: PcaSettings): Landmarks {
  const held = heldOutProjection(pipeline, settings).value;
  return pipeline.core.findLandmarks(fitAxes(pipeline, settings).value, fitted(pipeline, settings), held);
}

export function heldOut(pipeline: Pipeline, settings: PcaSettings): HeldOutResult {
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

/** The test, with what it was a test of. */
export interface SeparationResult extends Separation {
  group: string | null;
  subject: string | null;
  anova: number | null;
  batch: string | null;
  corrected: boolean;
  seed: number;
}

export function separation(pipeline: Pipeline, settings: PcaSettings): SeparationResult {
  const { core } = pipeline;
  const study = uncorrected(pipeline, settings);
  const correction = correctOptions(pipeline, settings);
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
  const result = pipeline.job(
    "separation",
    [study.key, axes, correction, options],
    start,
    core.advanceSeparation,
    core.finishSeparation,
  ).value;
  return { ...result, ...options, group, anova, batch: settings.correct.batch, corrected: correction !== null };
}
