// The samples' quality.

import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { OUTLIER_RULE } from "../../../wasm/engine/features/design/present.js";
import {
  correlationTable,
  missingByBatchTables,
  outliersTable,
  qualityTable,
} from "../../../wasm/engine/features/design/tables.js";
import type { Outliers, Quality } from "../../../wasm/engine/index.js";
import { PERCENTILES } from "../../../wasm/engine/present/table.js";
import type { Figure, Layout } from "../../figures/figure.js";
import { axisTitle, namedAxis, namedRows, positions, shorten } from "../../figures/figure.js";
import type { Cells } from "../../figures/heat-map.js";
import { DIVERGING, heatMap } from "../../figures/heat-map.js";
import type { Point } from "../../figures/hull.js";
import { BLUE, GREY, levelColour, RED } from "../../figures/palette.js";
import type { Look } from "../../figures/samples.js";
import { legendOf, sampleTraces } from "../../figures/samples.js";
import { boxTrace } from "../variance/figures.js";

/** Where there is no room to name each sample, each run of one group is named at its middle. */
function runsOf(data: DataResult, mapped: number[], group: string | null): Layout {
  const column = data.columns.find(({ name }) => name === group);
  if (!column || column.levels.length > 40) return {};
  const codes = mapped.map((i) => column.codes[i] ?? -1);
  const present = [...new Set(codes)];
  return {
    tickvals: present.map((code) => (codes.indexOf(code) + codes.lastIndexOf(code)) / 2),
    ticktext: present.map((code) => shorten(column.levels[code] ?? "no value", 16)),
    tickfont: { size: present.length > 12 ? 9 : 12 },
  };
}

export function correlationFigure(data: DataResult, quality: Quality, group: string | null): Figure {
  const names = quality.mapped.map((i) => data.samples[i] ?? "");
  const cell: Cells = (i, j) => ({
    value: quality.correlations[j]?.[i] ?? 0,
    text: (quality.correlations[j]?.[i] ?? 0).toFixed(2),
  });
  const map = heatMap(names, names, cell, { colorscale: DIVERGING, zmin: -1, zmax: 1 });
  return {
    ...map,
    layout: {
      xaxis: { ...namedAxis(names, 12), ...(names.length > 12 && runsOf(data, quality.mapped, group)) },
      yaxis: { ...namedRows(names, 40), ...(names.length > 40 && runsOf(data, quality.mapped, group)) },
    },
    height: 460,
    title: "Correlations between samples",
    caption: `After centring each item; ordered by group, then batch.${names.length < data.samples.length ? ` An even ${names.length} of the samples are shown.` : ""}`,
    table: () => correlationTable(data, quality),
  };
}

function bySample(look: Look, values: Float64Array, axis: Layout): Pick<Figure, "traces" | "layout" | "height"> {
  const legend = legendOf(look);
  return {
    traces: sampleTraces(
      look,
      Array.from(values, (value, i): Point => [i, value]),
    ),
    layout: {
      ...legend.layout,
      dragmode: "lasso",
      xaxis: { ...namedAxis(look.samples, 24), ...axisTitle("Samples, in the file's order") },
      yaxis: { ...axis, rangemode: "tozero" },
    },
    height: 360 + legend.height,
  };
}

export function outliersFigure(data: DataResult, look: Look, outliers: Outliers): Figure {
  const { traces, layout, height } = bySample(look, outliers.distances, axisTitle("Distance to its group"));
  const { flagged, distances, limit } = outliers;
  const named = {
    type: "scatter",
    mode: "markers+text",
    x: flagged,
    y: flagged.map((i) => distances[i]),
    text: flagged.length > 8 ? [] : flagged.map((i) => data.samples[i]),
  };
  return {
    title: "Outliers",
    caption: OUTLIER_RULE,
    traces: [
      ...traces,
      {
        ...named,
        textposition: "top center",
        textfont: { size: 10 },
        cliponaxis: false,
        hoverinfo: "skip",
        showlegend: false,
        marker: { symbol: "circle-open", size: 15, color: RED },
      },
    ],
    layout: {
      ...layout,
      shapes: [
        {
          type: "line",
          xref: "paper",
          x0: 0,
          x1: 1,
          y0: limit,
          y1: limit,
          line: { color: RED, dash: "dash", width: 1 },
        },
      ],
    },
    height,
    table: () => outliersTable(data, outliers),
  };
}

export function distributionsFigure(data: DataResult, look: Look, quality: Quality): Figure {
  const all = positions(data.samples);
  const colourOf = (i: number) => levelColour(look.colour, look.colour?.codes[i] ?? 0);
  const line = (q: number) => ({
    type: "scatter",
    mode: "lines",
    y: quality.quantiles.map((box) => box[q]),
    name: PERCENTILES[q],
    hovertext: data.samples,
    hoverinfo: "text+y",
    showlegend: false,
    line: { width: 1, color: q === 2 ? BLUE : GREY },
  });
  const many = all.length > 250;
  return {
    title: "Each sample's values",
    caption: many
      ? "The lines are the 5th, 25th, 50th, 75th and 95th percentiles."
      : `Boxes hold the middle half of a sample's values, and whiskers 90%.${look.colour ? ` Colours are those of ${look.colour.name}, as in the other plots.` : ""}`,
    traces: many
      ? [0, 1, 2, 3, 4].map(line)
      : [...new Set(all.map(colourOf))].map((color) =>
          boxTrace(
            quality.quantiles,
            all.filter((i) => colourOf(i) === color),
            color,
            false,
          ),
        ),
    layout: {
      xaxis: { ...namedAxis(data.samples, 24), ...axisTitle("Samples, in the file's order") },
      yaxis: { ...axisTitle(`Value, in ${data.scale}`), zeroline: false },
    },
    height: 360,
    table: () => qualityTable(data, quality),
  };
}

export function missingFigures(data: DataResult, look: Look, quality: Quality, batch: string | null): Figure[] {
  if (quality.missing.every((share) => share === 0)) return [];
  const axis = { ...axisTitle("Share of items missing"), tickformat: ".1~%" };
  const byBatch = missingByBatchTables(data, quality, batch).map((table) => ({
    title: `Missing values by ${batch}`,
    traces: [{ type: "bar", y: quality.missingByBatch, hoverinfo: "y", marker: { color: BLUE } }],
    layout: {
      xaxis: { ...namedAxis(table.rows.map(([level]) => String(level))), ...axisTitle(batch ?? "") },
      yaxis: axis,
    },
    height: 360,
    table: () => table,
  }));
  return [
    {
      ...bySample(look, quality.missing, axis),
      title: "Missing values by sample",
      table: () => ({ ...qualityTable(data, quality), name: "missing-by-sample" }),
    },
    ...byBatch,
  ];
}
