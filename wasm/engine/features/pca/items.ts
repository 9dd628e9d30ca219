// The items' side of designed PCA.

import type { Matrix, Profiles } from "../../../built/core.js";
import type { Pipeline } from "../../pipeline.js";
import { corrected } from "../correct/results.js";
import type { ItemLabel } from "../data/results.js";
import { itemLabels, labeller, largest, uncorrected } from "../data/results.js";
import type { PcaSettings } from "./results.js";
import { axesSummary, flipped } from "./results.js";

export interface ItemScores {
  items: ItemLabel[];
  /** An array per axis. */
  scores: Matrix;
  total: number;
}

/** Some rows of the axes' items, or all. */
function select(
  pipeline: Pipeline,
  settings: PcaSettings,
  rows?: number[],
  axes = Number.POSITIVE_INFINITY,
): ItemScores {
  const { items, itemScores } = axesSummary(pipeline, settings);
  const label = labeller(pipeline, settings);
  const scores = itemScores
    .slice(0, axes)
    .map((axis) => (rows ? Float64Array.from(rows, (row) => axis[row] ?? 0) : axis));
  return {
    items: (rows ? rows.map((row) => items[row] ?? 0) : items).map(label),
    scores: flipped(scores, settings.pca.flips),
    total: items.length,
  };
}

export const itemScores = (pipeline: Pipeline, settings: PcaSettings): ItemScores => select(pipeline, settings);

/** At most about `most` items to draw: where they would hide each other, one stands for its spot. */
export function itemPoints(pipeline: Pipeline, settings: PcaSettings, x: number, y: number, most: number): ItemScores {
  const { itemScores: scores, items } = axesSummary(pipeline, settings);
  const axes = Math.max(x, y) + 1;
  if (items.length <= most) return select(pipeline, settings, undefined, axes);
  const xs = scores[x] ?? new Float64Array(items.length);
  const ys = scores[y] ?? new Float64Array(items.length);
  const reach = [xs, ys].reduce((far, axis) => axis.reduce((a, b) => Math.max(a, Math.abs(b)), far), 0);
  for (let cells = 512; ; cells >>= 1) {
    const taken = new Uint8Array((2 * cells + 1) ** 2);
    const cell = (value = 0) => Math.round((value / reach + 1) * cells);
    const rows: number[] = [];
    for (let row = 0; row < items.length; row++) {
      const spot = cell(xs[row]) * (2 * cells + 1) + cell(ys[row]);
      if (!taken[spot]) rows.push(row);
      taken[spot] = 1;
    }
    if (rows.length <= most || cells === 1) return select(pipeline, settings, rows, axes);
  }
}

/** The items furthest from the origin along an axis. */
export function topItems(pipeline: Pipeline, settings: PcaSettings, axis: number, count: number): ItemScores {
  const scores = axesSummary(pipeline, settings).itemScores[axis] ?? new Float64Array();
  return select(pipeline, settings, largest(scores.map(Math.abs), count), Math.max(4, axis + 1));
}

export const findItems = (pipeline: Pipeline, settings: PcaSettings, query: string, most: number): ItemLabel[] =>
  pipeline.core.findItems(uncorrected(pipeline, settings).value, query, most).map(labeller(pipeline, settings));

export interface ProfilesResult extends Profiles {
  items: ItemLabel[];
}

/** Names that the prepared study lacks are passed over. */
export function profiles(pipeline: Pipeline, settings: PcaSettings, names: string[]): ProfilesResult {
  const all = itemLabels(pipeline, settings).names;
  const places = new Map(names.map((name) => [name, -1]));
  for (const [index, name] of all.entries()) if (places.has(name)) places.set(name, index);
  const indices = [...places.values()].filter((index) => index >= 0);
  return {
    ...pipeline.core.itemProfiles(corrected(pipeline, settings).value, indices, settings.pca.group),
    items: indices.map(labeller(pipeline, settings)),
  };
}
