// Samples on the axes.

import { sheetColumns } from "../../wasm/engine/features/data/present.js";
import type { DataResult } from "../../wasm/engine/features/data/results.js";
import type { HeldOutResult, PcaResult } from "../../wasm/engine/features/pca/results.js";
import { axesTable, scoresTable } from "../../wasm/engine/features/pca/tables.js";
import type { Matrix, Ordination, Settings } from "../../wasm/engine/index.js";
import { allOf, axisName, given, percent } from "../../wasm/engine/present/format.js";
import { byAxis, tableOf } from "../../wasm/engine/present/table.js";
import { axisTitle, type Figure, type Layout, namedRows, positions, shorten, type Trace } from "./figure.js";
import type { Point } from "./hull.js";
import { BLUE } from "./palette.js";
import { groupTraces, type Look, legendOf, lookOf, sampleTraces } from "./samples.js";

/** All that a score plot is drawn from. */
export interface Scene {
  data: DataResult;
  pca: PcaResult;
  settings: Settings;
  selected?: string[];
  /** What a lone axis is drawn against. */
  remaining?: Ordination | null;
  /** Other scores that the plot makes room for, so that two plots share a scale. */
  frame?: Matrix;
}

/** Two training rows span one axis. Gaps or medians can add a second, which shows nothing. */
export const axesToShow = (pca?: { scores: Matrix; trainingRows?: number }): number =>
  !pca || pca.trainingRows === 2 ? 1 : pca.scores.length;

/** The chosen pair among the axes that exist. With a single axis there is no second. */
export function axisPair(count: number, { display }: Settings): [x: number, y: number | null] {
  const x = display.x < count ? display.x : 0;
  if (count < 2) return [0, null];
  return [x, display.y < count && display.y !== x ? display.y : x === 0 ? 1 : 0];
}

/** What the axes' percentages are shares of. */
export function shareOf({ options: { group, representative, bySamples, reference }, trend }: PcaResult): string {
  if (group === null || representative === "samples")
    return reference === null ? "sample variance" : "samples' spread about the control";
  if (trend) return `the trend along ${group}`;
  if (bySamples.length > 0) return "training-set variation";
  return `variation among group ${representative === "median" ? "medians" : "means"}`;
}

export const shareTitle = (share: Float64Array, axis: number, of: string): string =>
  `${axisName(axis)} (${percent(share[axis] ?? 0)} of ${of})`;

/** One unit is equally long on both axes. */
export const equalScales = (x: string, y: string): Layout => ({
  xaxis: axisTitle(x),
  yaxis: { ...axisTitle(y), scaleanchor: "x", scaleratio: 1 },
});

/** A steady offset that keeps the marks of one row from hiding each other. */
export const jitter = (i: number): number => 0.5 * (((i * 0.618034) % 1) - 0.5);

export const pointsOf = (scores: Matrix, x: number, y: number): Point[] =>
  Array.from(scores[x] ?? [], (value, i) => [value, scores[y]?.[i] ?? 0]);

/** With one axis, each group gets a row. */
function stripOf(look: Look, scores: Matrix): { points: Point[]; rows: string[] } {
  const column =
    look.colour && look.colour.type !== "covariate" && look.colour.levels.length <= 40 ? look.colour : undefined;
  const rows = column ? [...column.levels, ...(column.codes.includes(-1) ? ["no value"] : [])] : ["samples"];
  const rowOf = (i: number) => ((column?.codes[i] ?? 0) + rows.length) % rows.length;
  return { rows, points: Array.from(scores[0] ?? [], (value, i) => [value, rowOf(i) + jitter(i)]) };
}

function extent(values: Float64Array = new Float64Array(1)): [number, number] {
  const sorted = values.filter(Number.isFinite).sort();
  return [sorted[0] ?? 0, sorted.at(-1) ?? 0];
}

const span = (values?: Float64Array): number => extent(values).reduce((low, high) => high - low);

/** Two unseen marks at the corners of some scores. */
const roomFor = (scores: Matrix, x: number, y: number): Trace => ({
  type: "scatter",
  mode: "markers",
  x: extent(scores[x]),
  y: extent(scores[y]),
  marker: { opacity: 0, size: 9 },
  hoverinfo: "skip",
  showlegend: false,
});

function scatter(scene: Scene, scores: Matrix, name: string, titleOf: (axis: number) => string): Omit<Figure, "title"> {
  const look = lookOf(scene.data, scene.settings, scene.selected);
  const [x, y] = axisPair(axesToShow(scene.pca), scene.settings);
  const training = new Set(scene.pca.training);
  const hollow = (i: number) => !training.has(i);
  const legend = legendOf(look);
  // In the plot itself, so that a saved figure says it too.
  const annotations = [
    {
      text: plotBasis(scene),
      xref: "paper",
      yref: "paper",
      x: 0,
      y: 1,
      xanchor: "left",
      yanchor: "bottom",
      showarrow: false,
      font: { size: 11 },
    },
  ];
  const [rest] = (y === null && scene.remaining?.scores) || [];
  const table = () =>
    rest
      ? tableOf(name, [...sheetColumns(scene.data), ...byAxis(scores), ["remaining component", rest]])
      : scoresTable(name, scene.data, scores);
  if (y === null && !rest) {
    const { points, rows } = stripOf(look, scores);
    const layout = {
      ...legend.layout,
      annotations,
      dragmode: "lasso",
      xaxis: axisTitle(titleOf(0)),
      yaxis: namedRows(rows),
    };
    return {
      table,
      traces: sampleTraces(look, points, hollow),
      layout,
      height: 130 + legend.height + Math.max(150, 26 * rows.length),
    };
  }
  const points = y === null ? pointsOf(given(scores[0], rest), 0, 1) : pointsOf(scores, x, y);
  const up =
    y === null
      ? `Largest remaining component (${percent(scene.remaining?.share[0] ?? 0)} of the variance)`
      : titleOf(y);
  const { below, above } = groupTraces(look, points);
  const layout = { ...legend.layout, annotations, ...equalScales(titleOf(x), up), dragmode: "lasso" };
  return {
    table,
    traces: [
      ...below,
      ...sampleTraces(look, points, hollow),
      ...above,
      ...(scene.frame && y !== null ? [roomFor(scene.frame, x, y)] : []),
    ],
    layout,
    height: 430 + legend.height,
  };
}

function plotBasis({ pca: { allowed }, settings: { correct } }: Scene): string {
  const names = allowed.length > 3 ? [...allowed.slice(0, 2), `${allowed.length - 2} more`] : allowed;
  return names.length > 0
    ? `Allowing for ${allOf(names.map((name) => shorten(name, 18)))}`
    : correct.method === "none"
      ? "As measured"
      : `Corrected for ${correct.batch}`;
}

export function fittedFigure(scene: Scene, title = "Fitted scores", name = "sample-scores"): Figure {
  const { pca } = scene;
  const { group, representative, anova } = pca.options;
  const sawGroups = group !== null && (representative !== "samples" || anova !== null);
  const caption = given(
    pca.allowed.length > 3 && `It allows for ${allOf(pca.allowed)}.`,
    sawGroups
      ? "The axes were made from these groups, so the groups look apart here even in pure noise."
      : `Ordinary PCA: the groups played no part in the axes${pca.allowed.length > 0 && group !== null ? ", only in the adjustment" : ""}.`,
    pca.training.length < pca.samples.length && "Open marks did not shape the axes.",
  );
  const titleOf = (axis: number) =>
    pca.trainingRows === 2 && sawGroups
      ? `${axisName(0)} (the direction of ${group})`
      : shareTitle(pca.share, axis, shareOf(pca));
  return { ...scatter(scene, pca.scores, name, titleOf), title, caption: caption.join(" ") };
}

export function heldOutFigure(scene: Scene, { scores }: HeldOutResult, title = "Held-out scores"): Figure {
  const absent = scores[0]?.filter(Number.isNaN).length ?? 0;
  const shrunk = span(scores[0]) / span(scene.pca.scores[0]);
  const caption = [
    "Each sample is placed as a new one would be: the axes, and any adjustment or correction, were fitted without it.",
    shrunk < 0.7 && `Mind the scale: on the first axis they span ${percent(shrunk)} of what the fitted scores do.`,
    absent > 0 && `${absent} cannot be held out, for lack of replicates.`,
  ];
  return {
    ...scatter(scene, scores, "held-out-scores", (axis) => `${axisName(axis)}, held out`),
    title,
    caption: caption.filter(Boolean).join(" "),
  };
}

export function sharesFigure({ pca }: Scene): Figure {
  const shares = Array.from(pca.share.slice(0, 20));
  const x = positions(shares).map((k) => k + 1);
  return {
    title: "Each axis's share",
    traces: [
      {
        type: "bar",
        x,
        y: shares,
        text: shares.length > 10 ? [] : shares.map(percent),
        textposition: "outside",
        cliponaxis: false,
        hovertext: shares.map(percent),
        hoverinfo: "text",
        marker: { color: BLUE },
      },
    ],
    layout: {
      xaxis: { ...axisTitle("Axis (sPC)"), dtick: 1, showgrid: false },
      yaxis: { ...axisTitle(`Share of ${shareOf(pca)}`), tickformat: ".0%" },
    },
    height: 330,
    table: () => axesTable(pca),
  };
}

/** Every pair of the first four axes, on one scale. */
export function gridFigure(scene: Scene): Figure {
  const { pca, data, settings } = scene;
  const look = { ...lookOf(data, settings, scene.selected), labels: false };
  const side = Math.min(4, pca.scores.length) - 1;
  const legend = legendOf(look);
  const layout: Layout = { ...legend.layout, dragmode: "lasso" };
  const domain = (k: number) => [k / side + 0.02, (k + 1) / side - 0.02];
  const reach = 0.56 * Math.max(...pca.scores.slice(0, 4).map((axis) => span(axis)));
  const square = (axis: number) => {
    const [low, high] = extent(pca.scores[axis]);
    return { range: [(low + high) / 2 - reach, (low + high) / 2 + reach], constrain: "domain" };
  };
  const pairs = positions({ length: side }).flatMap((row) =>
    positions({ length: row + 1 }).map((column) => [column, row + 1] as const),
  );
  const traces = pairs.flatMap(([x, y], k) => {
    const id = k === 0 ? "" : k + 1;
    const title = (axis: number, shown: boolean) =>
      axisTitle(shown ? `${axisName(axis)} (${percent(pca.share[axis] ?? 0)})` : "");

    layout[`xaxis${id}`] = { ...title(x, y === side), ...square(x), domain: domain(x), anchor: `y${id}` };
    layout[`yaxis${id}`] = {
      ...title(y, x === 0),
      ...square(y),
      domain: domain(side - y),
      anchor: `x${id}`,
      scaleanchor: `x${id}`,
    };
    return sampleTraces({ ...look, merged: k > 0 }, pointsOf(pca.scores, x, y)).map((trace) => ({
      ...trace,
      xaxis: `x${id}`,
      yaxis: `y${id}`,
      showlegend: k === 0 && trace.showlegend,
    }));
  });
  return {
    title: "Pairs of axes",
    caption: `Fitted scores, all on one scale. Percentages are of ${shareOf(pca)}.`,
    traces,
    layout,
    height: 140 + 230 * side + legend.height,
    table: () => scoresTable("axis-pairs", data, pca.scores.slice(0, 4)),
  };
}
