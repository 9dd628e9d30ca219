// The design and the samples, checked before any fit.

import type { ColumnPair, Matrix, Outliers, Quality } from "../../../built/core.js";
import { attempt } from "../../errors.js";
import type { Pipeline } from "../../pipeline.js";
import { corrected } from "../correct/results.js";
import type { DataResult, DataSettings } from "../data/results.js";
import { readData, uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";
import type { VarianceSettings } from "../pvca/results.js";
import { components } from "../pvca/results.js";

type DesignSettings = VarianceSettings & Reads<"pca">;

export const columnPairs = (pipeline: Pipeline, settings: DataSettings): ColumnPair[] =>
  pipeline.core.relateColumns(uncorrected(pipeline, settings).value);

export const crossCounts = (pipeline: Pipeline, settings: DataSettings, first: string, second: string): Matrix =>
  pipeline.core.crossTable(uncorrected(pipeline, settings).value, first, second);

/** The design is where to learn why a correction was refused, so its checks then run without it. */
const checkable = (pipeline: Pipeline, settings: DesignSettings): DesignSettings =>
  attempt(() => corrected(pipeline, settings)).refusal
    ? { ...settings, correct: { ...settings.correct, method: "none" } }
    : settings;

export function findOutliers(pipeline: Pipeline, settings: DesignSettings): Outliers {
  const study = corrected(pipeline, checkable(pipeline, settings));
  return pipeline.core.findOutliers(study.value, pipeline.space(study).value, settings.pca.group);
}

export function sampleQuality(pipeline: Pipeline, wanted: DesignSettings): Quality {
  const settings = checkable(pipeline, wanted);
  const study = corrected(pipeline, settings);
  const axes = components(pipeline, settings);
  const columns = [settings.pca.group, settings.correct.batch] as const;
  const make = () => pipeline.core.sampleQuality(study.value, pipeline.space(study).value, axes.value, ...columns);
  return pipeline.cache.step("quality", [axes.key, columns], make).value;
}

/** The pair to look at first: the batch and the groups, or else the most associated. */
export function mainPair(pairs: ColumnPair[], { pca, correct }: Reads<"pca" | "correct">): ColumnPair | undefined {
  const wanted = pairs.find(({ first, second }) =>
    [first, second].every((name) => name === pca.group || name === correct.batch),
  );
  return wanted ?? pairs.toSorted((a, b) => b.association - a.association)[0];
}

export interface DesignResult {
  data: DataResult;
  batch: string | null;
  pairs: ColumnPair[];
  main?: ColumnPair;
  /** Of the pairs of factors that are small enough. */
  crossed: { pair: ColumnPair; counts: Matrix }[];
  outliers: Outliers;
  quality: Quality;
  correctionRefused: boolean;
}

const MOST_CELLS = 2000;

export function checkDesign(pipeline: Pipeline, settings: DesignSettings): DesignResult {
  const data = readData(pipeline, settings);
  const pairs = columnPairs(pipeline, settings);
  const size = (column: string) =>
    data.columns.find(({ name, type }) => name === column && type === "factor")?.levels.length ??
    Number.POSITIVE_INFINITY;
  return {
    data,
    batch: settings.correct.batch,
    pairs,
    main: mainPair(pairs, settings),
    crossed: pairs
      .filter(({ first, second }) => size(first) * size(second) <= MOST_CELLS)
      .map((pair) => ({ pair, counts: crossCounts(pipeline, settings, pair.first, pair.second) })),
    outliers: findOutliers(pipeline, settings),
    quality: sampleQuality(pipeline, settings),
    correctionRefused: checkable(pipeline, settings) !== settings,
  };
}
