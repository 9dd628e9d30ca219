// Unknown samples against the groups' held-out positions.
import { classificationTable, landmarksTable } from "../../../wasm/engine/features/pca/tables.js";
import type { Classification, Landmarks, Matrix } from "../../../wasm/engine/index.js";
import { axisName } from "../../../wasm/engine/present/format.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure, Trace } from "../../figures/figure.js";
import { axisTitle, namedRows, positions, shorten } from "../../figures/figure.js";
import type { Point } from "../../figures/hull.js";
import { coordinates } from "../../figures/hull.js";
import { distinctColour, GREY } from "../../figures/palette.js";
import { axesToShow, axisPair, equalScales, jitter } from "../../figures/scores.js";

export interface Placed {
  samples: string[];
  scores: Matrix;
  trainingRows?: number;
  landmarks: Landmarks;
  classification: Classification;
  /** The samples to show. */
  unknowns: number[];
}

export const placedTable = ({ samples, scores, landmarks, classification, unknowns }: Placed) =>
  classificationTable(samples, scores, landmarks, classification, unknowns);

export function classificationFigure(
  placed: Placed,
  settings: Settings,
  colourOf: (group: string, index: number) => string = (_, index) => distinctColour(index),
): Figure {
  const { samples, scores, landmarks, classification, unknowns } = placed;
  const [x, y] = axisPair(axesToShow(placed), settings);
  const { groups, heldOut, spread } = landmarks;
  const near = new Set(unknowns.map((i) => classification.nearest[i]));
  // Among many groups, only those that matter to these samples are named and coloured.
  const stands = (g: number) => groups.length <= 8 || near.has(g);
  const regions = groups.flatMap((group, g): Trace[] => {
    const color = stands(g) ? colourOf(group, g) : GREY;
    const [cx, cy] = [heldOut[x]?.[g] ?? 0, y === null ? g : (heldOut[y]?.[g] ?? 0)];
    const [rx, ry] = [2 * (spread[x]?.[g] ?? 0), y === null ? 0.3 : 2 * (spread[y]?.[g] ?? 0)];
    const outline = positions({ length: 49 }).map(
      (k): Point => [cx + rx * Math.cos((k * Math.PI) / 24), cy + ry * Math.sin((k * Math.PI) / 24)],
    );
    const quiet = { type: "scatter", hoverinfo: "skip", showlegend: false };
    return [
      {
        ...quiet,
        ...coordinates(outline),
        mode: "lines",
        fill: "toself",
        fillcolor: color,
        opacity: stands(g) ? 0.25 : 0.1,
        line: { color },
      },
      {
        ...quiet,
        x: [cx],
        y: [cy],
        mode: y === null || !stands(g) ? "markers" : "markers+text",
        hovertext: [group],
        hoverinfo: "text",
        text: [shorten(group, 20)],
        textposition: "bottom center",
        marker: { color, symbol: "cross", size: 9 },
      },
    ];
  });
  const unlike = new Set(classification.unlike);
  const marks = [false, true].map((none): Trace => {
    const own = unknowns.filter((i) => unlike.has(i) === none);
    return {
      type: "scatter",
      mode: settings.display.labels || unknowns.length <= 4 ? "markers+text" : "markers",
      textposition: "top center",
      textfont: { size: 10 },
      hoverinfo: "text",
      ...coordinates(
        own.map((i) => [scores[x]?.[i] ?? 0, y === null ? groups.length + jitter(i) : (scores[y]?.[i] ?? 0)]),
      ),
      name: none ? "like none of these" : "like a group",
      showlegend: groups.length > 0,
      text: own.map((i) => samples[i]),
      hovertext: own.map((i) =>
        [samples[i], ...(groups.length > 0 ? [`nearest: ${groups[classification.nearest[i] ?? 0]}`] : [])].join("\n"),
      ),
      marker: { color: "ink", size: 9, symbol: none ? "x" : "circle-open", line: { width: none ? 0 : 1.8 } },
    };
  });
  return {
    title: "Samples against the known groups",
    caption:
      "Each region spans two standard deviations of a group's held-out scores, which is where its new samples land; those of a control group lie a little off the origin. The verdict uses every axis, and what the axes do not show.",
    traces: [...regions, ...marks],
    layout:
      y === null
        ? { xaxis: axisTitle(axisName(0)), yaxis: namedRows([...groups, "samples"]) }
        : equalScales(axisName(x), axisName(y)),
    height: 460,
    table: () => (unknowns.length > 0 ? placedTable(placed) : landmarksTable(landmarks, scores.length)),
  };
}
