// Samples as marks: one look, shared by every plot that shows them.
import type { DataResult } from "../../wasm/engine/features/data/results.js";
import type { Column, Settings } from "../../wasm/engine/index.js";
import { type Layout, positions, shorten, type Trace } from "./figure.js";
import { coordinates, hull, middle, type Point } from "./hull.js";
import { asScale, distinctSymbol, GREY, hasManyLevels, isGraded, levelColour, ORDERED, SYMBOLS } from "./palette.js";

export interface Look {
  samples: string[];
  colour?: Column;
  shape?: Column;
  hulls: boolean;
  labels: boolean;
  selected: string[];
  /** One trace for all levels, and so no legend: it draws much faster. */
  merged?: boolean;
}

export function lookOf(data: DataResult, { display, pca }: Settings, selected: string[] = []): Look {
  const column = (name: string | null) => data.columns.find((each) => each.name === name);
  const shape = column(display.shape);
  return {
    samples: data.samples,
    hulls: display.hulls,
    labels: display.labels,
    selected,
    colour: column(display.colour ?? pca.group),
    shape: shape && shape.levels.length <= SYMBOLS.length ? shape : undefined,
  };
}

const MOST_IN_LEGEND = 40;
const MOST_IN_SVG = 1500;

const levelOf = (column: Column | undefined, i: number): number => column?.codes[i] ?? -1;
const levelName = (column: Column | undefined, level: number): string => column?.levels[level] ?? "no value";
const byLevel = ({ colour, merged }: Look): boolean =>
  !merged && colour !== undefined && colour.type !== "covariate" && colour.levels.length <= MOST_IN_LEGEND;

/** The drawable samples of each level of the colour column, with those that have none last. */
function groupsOf(look: Look, points: Point[]): [level: number, samples: number[]][] {
  const drawable = positions(points).filter((i) => !points[i]?.some(Number.isNaN));
  if (!byLevel(look)) return [[0, drawable]];
  const levels = [...positions(look.colour?.levels ?? []), -1];
  return levels
    .map((level): [number, number[]] => [level, drawable.filter((i) => levelOf(look.colour, i) === level)])
    .filter(([, samples]) => samples.length > 0);
}

function colouring(look: Look, level: number, samples: number[]): Layout {
  const { colour } = look;
  if (colour?.type !== "covariate")
    return {
      color: byLevel(look) ? levelColour(colour, level) : samples.map((i) => levelColour(colour, levelOf(colour, i))),
    };
  return {
    color: samples.map((i) => colour.numbers[i]),
    colorscale: asScale(ORDERED),
    colorbar: { title: { text: colour.name }, thickness: 12, outlinewidth: 0 },
  };
}

/** `hollow`: samples to draw as open marks. */
export function sampleTraces(look: Look, points: Point[], hollow: (sample: number) => boolean = () => false): Trace[] {
  const { colour, shape } = look;
  const selected = new Set(look.selected);
  const symbol = (i: number) =>
    shape
      ? (SYMBOLS[levelOf(shape, i)] ?? "hexagon")
      : distinctSymbol(colour && !isGraded(colour) ? levelOf(colour, i) : 0);
  const hover = (i: number) =>
    [
      look.samples[i],
      ...[colour, shape].flatMap((column) =>
        column ? [`${column.name}: ${levelName(column, levelOf(column, i))}`] : [],
      ),
    ].join("\n");
  const size = points.length > 500 ? 5 : points.length > 100 ? 7 : 9;
  const marks = groupsOf(look, points).flatMap(([level, samples]): Trace[] => {
    const named = { name: shorten(levelName(colour, level), 24), legendgroup: `level ${level}` };
    const trace = {
      ...coordinates(samples.map((i) => points[i] as Point)),
      ...named,
      type: points.length > MOST_IN_SVG ? "scattergl" : "scatter",
      mode: look.labels || samples.some((i) => selected.has(look.samples[i] ?? "")) ? "markers+text" : "markers",
      showlegend: byLevel(look) && !shape,
      customdata: samples.map((i) => look.samples[i]),
      text: samples.map((i) =>
        look.labels || (selected.size <= 5 && selected.has(look.samples[i] ?? "")) ? look.samples[i] : "",
      ),
      textposition: "top center",
      textfont: { size: 10 },
      cliponaxis: false,
      hovertext: samples.map(hover),
      hoverinfo: "text",
      selectedpoints:
        selected.size > 0 ? positions(samples).filter((k) => selected.has(look.samples[samples[k] ?? 0] ?? "")) : null,
      unselected: { marker: { opacity: 0.3 } },
      marker: {
        ...colouring(look, level, samples),
        size,
        opacity: 0.9,
        symbol: samples.map((i) => symbol(i) + (hollow(i) ? "-open" : "")),
        line: { width: samples.some(hollow) ? 1.8 : 0 },
      },
    };
    return shape && byLevel(look)
      ? [trace, { ...legendEntry(levelColour(colour, level), "circle"), ...named }]
      : [trace];
  });
  const shapes =
    shape?.levels.map((level, k) => ({
      ...legendEntry(GREY, SYMBOLS[k]),
      name: shorten(level, 24),
    })) ?? [];
  return [...marks, ...shapes];
}

const legendEntry = (color: string, symbol?: string): Trace => ({
  type: "scatter",
  mode: "markers",
  x: [null],
  y: [null],
  showlegend: true,
  marker: { color, symbol, size: 9 },
});

/** Hulls, a path through ordered groups, and names where colours alone would not tell groups apart. */
export function groupTraces(look: Look, points: Point[]): { below: Trace[]; above: Trace[] } {
  const { colour } = look;
  if (!colour || !byLevel(look)) return { below: [], above: [] };
  const groups = groupsOf(look, points)
    .filter(([level]) => level >= 0)
    .map(([level, samples]) => ({ level, points: samples.map((i) => points[i] as Point) }));
  const quiet = { type: "scatter", hoverinfo: "skip", showlegend: false };
  const centres = coordinates(groups.map((group) => middle(group.points)));
  const hulls = (look.hulls ? groups : []).map(({ level, points: own }) => {
    const color = levelColour(colour, level);
    return {
      ...quiet,
      ...coordinates(hull(own)),
      mode: "lines",
      fill: "toself",
      fillcolor: color,
      opacity: 0.2,
      line: { color, width: 1.5 },
      legendgroup: `level ${level}`,
    };
  });
  const path = colour.ordered ? [{ ...quiet, ...centres, mode: "lines", line: { color: GREY, width: 1.5 } }] : [];

  // Outermost first, and none where it would cover another.
  const span = Math.max(...[centres.x, centres.y].map((values) => Math.max(...values) - Math.min(...values)));
  const named: { at: Point; text: string }[] = [];
  const candidates = groups.map(({ level, points: own }) => ({
    at: middle(own),
    text: shorten(levelName(colour, level), 16),
  }));
  for (const each of candidates.sort((a, b) => Math.hypot(...b.at) - Math.hypot(...a.at))) {
    const covers = ({ at, text }: typeof each) =>
      Math.abs(at[0] - each.at[0]) < 0.011 * span * (text.length + each.text.length) &&
      Math.abs(at[1] - each.at[1]) < 0.06 * span;
    if (!named.some(covers)) named.push(each);
  }
  const names = {
    ...quiet,
    ...coordinates(named.map(({ at }) => at)),
    mode: "markers+text",
    marker: { size: 12, opacity: 0 },
    text: named.map(({ text }) => text),
    textposition: "top center",
    textfont: { size: 11, shadow: "auto" },
    cliponaxis: false,
  };
  return {
    below: [...hulls, ...path],
    above: (hasManyLevels(colour) || colour.ordered) && !look.labels ? [names] : [],
  };
}

/** A legend below the plot, and the height that it takes. */
export function legendOf(look: Look): { layout: Layout; height: number } {
  const names = [...(byLevel(look) ? (look.colour?.levels ?? []) : []), ...(look.shape?.levels ?? [])];
  const shapeTitle = look.shape && `Shape: ${look.shape.name}`;
  const title = shapeTitle ? `Colour: ${look.colour?.name}. ${shapeTitle}` : look.colour?.name;
  const widest = Math.min(24, Math.max(0, ...names.map((name) => name.length)));
  const rows = Math.ceil(names.length / Math.max(1, Math.floor(400 / (45 + 6 * widest))));
  return {
    layout: {
      legend: {
        title: {
          text: byLevel(look) ? title : (shapeTitle ?? ""),
          side: "top",
        },
      },
    },
    height: 20 * rows + (rows > 0 ? 20 : 0),
  };
}
