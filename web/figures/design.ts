// The design and the samples' quality.
import type { ColumnPair, Matrix, Outliers, Quality } from "../../wasm/engine/index.js";
import { OUTLIER_RULE } from "../../wasm/engine/output/findings.js";
import { percent } from "../../wasm/engine/output/format.js";
import * as tables from "../../wasm/engine/output/tables.js";
import type { DataResult } from "../../wasm/engine/results/data.js";
import { axisTitle, type Figure, type Layout, namedAxis, namedRows, positions, shorten } from "./figure.js";
import type { Point } from "./hull.js";
import { asScale, BLUE, GREY, levelColour, RED } from "./palette.js";
import { type Look, legendOf, sampleTraces } from "./samples.js";
import { boxTrace } from "./variance.js";

const SEQUENTIAL = asScale(["#f6f9fc", "#4a9fd8"]);
const DIVERGING = asScale(["#2f8ac9", "#f7f7f7", "#e07020"]);

type Cells = (row: number, column: number) => { value: number | null; text: string; hover?: string };

function heatMap(
  rows: string[],
  columns: string[],
  cell: Cells,
  scale: Layout,
): Pick<Figure, "traces" | "layout" | "height"> {
  const cells = rows.map((_, i) => columns.map((__, j) => cell(i, j)));
  const small = rows.length <= 32 && columns.length <= 12;
  const part = <Key extends keyof ReturnType<Cells>>(key: Key) => cells.map((row) => row.map((each) => each[key]));
  const hovertext = cells.map((row, i) =>
    row.map(({ text, hover }, j) => `${rows[i]}\n${columns[j]}\n${hover ?? text}`),
  );
  // With no gap at all, Plotly sets an inline style, which the page's policy forbids.
  const gap = small ? 2 : 0.01;
  const texts = small ? { text: part("text"), texttemplate: "%{text}", textfont: { size: 11, color: "#111" } } : {};
  return {
    traces: [
      {
        type: "heatmap",
        z: part("value"),
        ...texts,
        xgap: gap,
        ygap: gap,
        hovertext,
        hoverinfo: "text",
        hoverongaps: false,
        showscale: !small,
        colorbar: { thickness: 12, outlinewidth: 0 },
        ...scale,
      },
    ],
    layout: { xaxis: namedAxis(columns), yaxis: namedRows(rows) },
    height: Math.min(620, 130 + Math.max(130, (rows.length > 12 ? 16 : 36) * rows.length)),
  };
}

export function crossTableFigure(data: DataResult, pair: ColumnPair, counts: Matrix): Figure {
  const table = tables.crossTable(data, pair, counts);
  const cell: Cells = (i, j) => ({ value: counts[j]?.[i] ?? 0, text: String(counts[j]?.[i]) });
  const map = heatMap(
    table.rows.map(([level]) => String(level)),
    table.columns.slice(1),
    cell,
    { colorscale: SEQUENTIAL, zmin: 0, zmax: Math.max(...counts.map((column) => Math.max(...column))) },
  );
  const titled = (axis: string, title: string) => ({ ...(map.layout[axis] as Layout), ...axisTitle(title) });
  return {
    ...map,
    title: `Samples by ${pair.first} and ${pair.second}`,
    layout: { xaxis: titled("xaxis", pair.second), yaxis: titled("yaxis", pair.first) },
    table: () => table,
  };
}

export function associationFigure(data: DataResult, pairs: ColumnPair[]): Figure {
  const names = data.columns
    .map(({ name }) => name)
    .filter((name) => pairs.some(({ first, second }) => name === first || name === second));
  const byNames = new Map(
    pairs.flatMap((pair) => [
      [`${pair.first}\n${pair.second}`, pair],
      [`${pair.second}\n${pair.first}`, pair],
    ]),
  );
  const cell: Cells = (i, j) => {
    const pair = j <= i ? byNames.get(`${names[i + 1]}\n${names[j]}`) : undefined;
    if (!pair) return { value: null, text: "" };
    const value = pair.association.toFixed(2);
    return {
      value: pair.association,
      text: names.length > 5 ? value : `${value}\n${pair.relation}`,
      hover: `${value}, ${pair.relation}`,
    };
  };
  return {
    ...heatMap(names.slice(1), names.slice(0, -1), cell, { colorscale: SEQUENTIAL, zmin: 0, zmax: 1 }),
    title: "How the columns are associated",
    caption:
      "Cramér's V, or the correlation ratio for a covariate: 0 is balanced, and at 1 one column fixes the other.",
    table: () => tables.designTable(pairs),
  };
}

export function explainedFigure(quality: Quality): Figure {
  const components = Array.from(quality.weights, (weight, k) => `PC${k + 1}\n${percent(weight)}`);
  const cell: Cells = (i, j) => ({
    value: quality.explained[j]?.[i] ?? 0,
    text: (quality.explained[j]?.[i] ?? 0).toFixed(2),
  });
  const map = heatMap(quality.columns, components, cell, { colorscale: SEQUENTIAL, zmin: 0, zmax: 1 });
  return {
    ...map,
    layout: {
      ...map.layout,
      xaxis: { ...namedAxis(components), ...axisTitle("Adjusted R² of each component on each column") },
    },
    title: "Components against columns",
    caption: "Adjusted R² of each ordinary component on each column. Percentages are of all variance.",
    table: () => tables.explainedTable(quality),
  };
}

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
    table: () => tables.correlationTable(data, quality),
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
    table: () => tables.outliersTable(data, outliers),
  };
}

export function distributionsFigure(data: DataResult, look: Look, quality: Quality): Figure {
  const all = positions(data.samples);
  const colourOf = (i: number) => levelColour(look.colour, look.colour?.codes[i] ?? 0);
  const line = (q: number) => ({
    type: "scatter",
    mode: "lines",
    y: quality.quantiles.map((box) => box[q]),
    name: tables.PERCENTILES[q],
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
    table: () => tables.qualityTable(data, quality),
  };
}

export function missingFigures(data: DataResult, look: Look, quality: Quality, batch: string | null): Figure[] {
  if (quality.missing.every((share) => share === 0)) return [];
  const axis = { ...axisTitle("Share of items missing"), tickformat: ".1~%" };
  const byBatch = tables.missingByBatchTables(data, quality, batch).map((table) => ({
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
      table: () => ({ ...tables.qualityTable(data, quality), name: "missing-by-sample" }),
    },
    ...byBatch,
  ];
}
