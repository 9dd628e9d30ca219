// The design and the samples, checked before any fit.

import type { ColumnPair, Matrix, Outliers, Quality } from "../../../built/core.js";
import { attempt } from "../../errors.js";
import type { Pipeline } from "../../pipeline.js";
import type { StudySettings } from "../correct/results.js";
import { corrected } from "../correct/results.js";
import type { DataResult, DataSettings } from "../data/results.js";
import { readData, uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";
import type { VarianceSettings } from "../pvca/results.js";
import { components } from "../pvca/results.js";
import type { RoleSettings, Roles } from "./roles.js";
import { rolesInForce } from "./roles.js";

export type DesignSettings = VarianceSettings & RoleSettings;

export const columnPairs = (pipeline: Pipeline, settings: DataSettings): ColumnPair[] =>
  pipeline.core.relateColumns(uncorrected(pipeline, settings).value);

export const crossCounts = (pipeline: Pipeline, settings: DataSettings, first: string, second: string): Matrix =>
  pipeline.core.crossTable(uncorrected(pipeline, settings).value, first, second);

/** The design is where to learn why a correction was refused, so its checks then run without it. */
export const checkable = <Seen extends StudySettings>(pipeline: Pipeline, settings: Seen): Seen =>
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

/** The pair to look at first: the riskiest, or else the batch and the groups, or else the most associated. */
export function mainPair(
  pairs: ColumnPair[],
  { risky: [worst] }: Roles,
  { pca, correct }: Reads<"pca" | "correct">,
): ColumnPair | undefined {
  const names = worst ? [worst.first, worst.second] : [pca.group, correct.batch];
  const wanted = pairs.find(({ first, second }) => [first, second].every((name) => names.includes(name)));
  return wanted ?? pairs.toSorted((a, b) => b.association - a.association)[0];
}

export interface DesignResult {
  data: DataResult;
  roles: Roles;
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
/** Among more, only the risky pairs are tabulated. */
const MOST_PAIRS = 2000;

export function checkDesign(pipeline: Pipeline, settings: DesignSettings): DesignResult {
  const data = readData(pipeline, settings);
  const pairs = columnPairs(pipeline, settings);
  const roles = rolesInForce(pipeline, settings);
  const size = (column: string) =>
    data.columns.find(({ name, type }) => name === column && type === "factor")?.levels.length ??
    Number.POSITIVE_INFINITY;
  return {
    data,
    batch: settings.correct.batch,
    pairs,
    roles,
    main: mainPair(pairs, roles, settings),
    crossed: pairs
      .filter(({ first, second }) => size(first) * size(second) <= MOST_CELLS)
      .filter(
        (pair) =>
          pairs.length <= MOST_PAIRS ||
          roles.risky.some(({ first, second }) => first === pair.first && second === pair.second),
      )
      .map((pair) => ({ pair, counts: crossCounts(pipeline, settings, pair.first, pair.second) })),
    outliers: findOutliers(pipeline, settings),
    quality: sampleQuality(pipeline, settings),
    correctionRefused: checkable(pipeline, settings) !== settings,
  };
}
