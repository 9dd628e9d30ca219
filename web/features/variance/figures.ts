// Shares of variance.

import type { PerItemResult, PvcaResult } from "../../../wasm/engine/features/pvca/results.js";
import {
  perItemSpreadTable,
  termOrder,
  thresholdTable,
  varianceTable,
} from "../../../wasm/engine/features/pvca/tables.js";
import type { TermTests } from "../../../wasm/engine/features/pvca/tests.js";
import type { ChanceShares, Nature, Pvca, TermTest } from "../../../wasm/engine/index.js";
import { counted, percent, pValue } from "../../../wasm/engine/present/format.js";
import type { Table } from "../../../wasm/engine/present/table.js";
import { tableOf } from "../../../wasm/engine/present/table.js";
import type { Figure, Layout, Trace } from "../../figures/figure.js";
import { axisTitle, LABELLED_BARS, namedRows, positions, shorten } from "../../figures/figure.js";
import { BLUE, distinctColour, GREY, ORANGE, PURPLE } from "../../figures/palette.js";

const exact = (share = 0): string => `${(100 * share).toFixed(1)}%`;
const shareAxis = (title: string, largest: number, least = 0): Layout => ({
  ...axisTitle(title),
  tickformat: ".0%",
  range: [0, Math.max(least, Math.min(1.16, 1.2 * largest + 0.02))],
});
const COLOURS: Record<Nature, string> = { biology: BLUE, technical: ORANGE, both: PURPLE };
const colourOf = ({ natures }: PvcaResult, k: number): string => (natures[k] ? COLOURS[natures[k]] : GREY);
const largestShare = ({ whole, classic }: PvcaResult): number => Math.max(...whole.shares, ...(classic?.shares ?? []));

export function testNote(test?: TermTest): string {
  if (!test) return "";
  return `, ${Number.isNaN(test.p) ? (test.verdict === "confounded" ? "confounded" : "untestable") : pValue(test.p)}`;
}

function bars(
  result: PvcaResult,
  shares: Float64Array,
  marks?: Float64Array,
  tests?: TermTests,
): { traces: Trace[]; rows: string[] } {
  const last = result.terms.length - 1;
  const order = termOrder(result).sort(
    (a, b) => Number(a === last) - Number(b === last) || (shares[b] ?? 0) - (shares[a] ?? 0),
  );
  const rows = order.map((k) => result.terms[k] ?? "");
  const y = positions(order);
  const hovertext = order.map((k, i) => `${rows[i]}: ${exact(shares[k])}`);
  const chance = order.map((k) => (k === last ? undefined : marks?.[k]));
  const traces: Trace[] = [
    {
      ...LABELLED_BARS,
      x: order.map((k) => shares[k]),
      y,
      hovertext,
      hoverinfo: "text",
      customdata: rows,
      text: order.map((k) => exact(shares[k]) + testNote(tests?.tests[k])),

      marker: {
        color: order.map((k) => colourOf(result, k)),
        opacity: order.map((k) => (tests?.tests[k]?.verdict === "notShown" ? 0.3 : 1)),
      },
    },
  ];
  if (marks?.length)
    traces.push({
      type: "scatter",
      mode: "markers",
      x: chance,
      y: y.map((row) => row + 0.4),
      hovertext: chance.map((mark) => `by chance: up to ${exact(mark)}`),
      hoverinfo: "text",
      showlegend: false,
      cliponaxis: false,
      marker: { symbol: "triangle-up", size: 8, color: "ink" },
    });
  return { traces, rows };
}

/** Where the axis must reach for the longest bar's label to hold a p-value too. */
const roomForTests = ({ whole }: PvcaResult): number => 1.65 * Math.max(...whole.shares.subarray(0, -1));

const heightFor = (rows: number): number => 150 + Math.max(110, 31 * rows);
const key = (result: PvcaResult, marks?: Float64Array): string =>
  (result.natures.includes("technical") ? " Blue is biology, and orange is technical." : "") +
  (result.natures.includes("both") ? " Purple is both together." : "") +
  (marks?.length ? " A triangle marks what chance exceeds one time in twenty." : "");

export function wholeFigure(result: PvcaResult, tests?: TermTests): Figure {
  const { traces, rows } = bars(result, result.whole.shares, undefined, tests);
  return {
    title: "Whole matrix: shares of all variance",
    caption: `The shares add up to 100%. A pale bar is no more than chance could give.${key(result)}`,
    traces,
    layout: {
      xaxis: shareAxis("Share of all variance", largestShare(result), roomForTests(result)),
      yaxis: namedRows(rows, 130),
    },
    height: heightFor(rows.length),
    table: () => varianceTable(result, undefined, tests),
  };
}

export function classicFigure(result: PvcaResult, classic: Pvca, chance?: ChanceShares): Figure {
  const { traces, rows } = bars(result, classic.shares, chance?.classic);
  const height = heightFor(rows.length);
  const strip = 26 / (height - 70);
  const parts = [classic.covered, 1 - classic.covered];
  traces.push({
    type: "bar",
    orientation: "h",
    xaxis: "x2",
    yaxis: "y2",
    x: parts,
    base: [0, classic.covered],
    y: [0, 0],
    width: 1,
    showlegend: false,
    hoverinfo: "skip",
    text: [`${percent(classic.covered)} kept`, `${percent(1 - classic.covered)} left out`],
    textposition: "inside",
    insidetextanchor: "middle",
    textangle: 0,
    textfont: { color: "#111" },
    marker: { color: ["#9ccbec", "#dfe3e8"] },
  });
  const bare = { showgrid: false, zeroline: false, showticklabels: false, fixedrange: true };
  return {
    title: "Classic PVCA: shares of the kept part",
    caption: `Only the first ${counted(classic.components, "component")}, rescaled to 100%, so the answer follows the threshold.${key(result, chance?.classic)}`,
    traces,
    layout: {
      barmode: "overlay",
      xaxis: shareAxis(
        "Share of the kept components' variance",
        Math.max(largestShare(result), ...(chance?.classic.subarray(0, -1) ?? [])),
      ),
      yaxis: { ...namedRows(rows, 130), domain: [0, 1 - 1.5 * strip] },
      xaxis2: { ...bare, range: [0, 1], anchor: "y2" },
      yaxis2: { ...namedRows(["all variance"]), domain: [1 - strip, 1], anchor: "x2", fixedrange: true },
    },
    height,
    table: () => ({ ...varianceTable(result, chance), name: "classic-pvca" }),
  };
}

export function thresholdFigure(result: PvcaResult, curve: Pvca, threshold: number): Figure {
  const table = thresholdTable(result.terms, curve);
  // A count of components holds from the variance covered before its last one, and is at least three.
  const first = Math.min(2, curve.components - 1);
  const x = [0, ...table.rows.slice(first).map((cells) => cells[1] as number)];
  const order = termOrder(result);
  const shown = [...order.slice(0, -1).slice(0, 7), result.terms.length - 1];
  const traces = shown.map((k, i) => {
    const y = Array.from(curve.running[k]?.slice(first) ?? []);
    const color = k === result.terms.length - 1 ? GREY : distinctColour(i);
    return {
      type: "scatter",
      mode: "lines",
      x,
      y: [...y, y.at(-1)],
      name: shorten(result.terms[k] ?? ""),
      showlegend: true,
      hoverinfo: "x+y+name",
      line: { color, shape: "hv" },
    };
  });
  return {
    title: "Classic PVCA against the threshold",
    caption: `The dotted line is the present threshold.${order.length > shown.length ? " The seven largest terms are drawn." : ""}`,
    traces,
    layout: {
      xaxis: { ...axisTitle("Threshold"), range: [0, 1], hoverformat: ".2f" },
      yaxis: { ...axisTitle("Share of the kept components' variance"), tickformat: ".0%", rangemode: "tozero" },
      shapes: [
        { type: "line", x0: threshold, x1: threshold, yref: "paper", y0: 0, y1: 1, line: { color: GREY, dash: "dot" } },
      ],
    },
    height: 460,
    table: () => table,
  };
}

/** Boxes from the five percentiles of each of several things. */
export function boxTrace(boxes: Float64Array[], at: number[], color: string, horizontal: boolean): Trace {
  const [lowerfence, q1, median, q3, upperfence] = [0, 1, 2, 3, 4].map((q) => at.map((i) => boxes[i]?.[q]));
  return {
    type: "box",
    orientation: horizontal ? "h" : "v",
    [horizontal ? "y" : "x"]: at,
    lowerfence,
    q1,
    median,
    q3,
    upperfence,
    width: 0.6,
    line: { color, width: 1.3 },
    hoverinfo: "skip",
    showlegend: false,
  };
}

export function perItemFigure(result: PvcaResult, perItem: PerItemResult): Figure {
  const order = termOrder(result).filter((k) => perItem.terms.includes(result.terms[k] ?? ""));
  const boxes = order.map((k) => perItem.quantiles[perItem.terms.indexOf(result.terms[k] ?? "")] ?? new Float64Array());
  return {
    title: "Shares of single items",
    caption: "Each item has a fit of its own. Boxes hold the middle half of the items, and whiskers 90%.",
    traces: [BLUE, ORANGE, PURPLE, GREY].map((color) =>
      boxTrace(
        boxes,
        positions(order).filter((i) => colourOf(result, order[i] ?? 0) === color),
        color,
        true,
      ),
    ),
    layout: {
      xaxis: { ...axisTitle("Share of an item's variance"), tickformat: ".0%", range: [0, 1] },
      yaxis: namedRows(
        order.map((k) => result.terms[k] ?? ""),
        130,
      ),
    },
    height: heightFor(order.length),
    table: () => perItemSpreadTable(perItem),
  };
}

/** Several sets of shares of the same terms, side by side. */
export function comparisonFigure(
  title: string,
  name: string,
  terms: string[],
  sets: [label: string, shares: number[], color: string][],
): Figure {
  const table: Table = tableOf(name, [
    ["term", terms],
    ...sets.map(([label, shares]): [string, number[]] => [label, shares]),
  ]);
  return {
    title,
    traces: sets.map(([label, x, color]) => ({
      type: "bar",
      orientation: "h",
      name: label,
      x,
      y: positions(terms),
      text: x.map(exact),
      textposition: "outside",
      constraintext: "none",
      textfont: { size: 11 },
      cliponaxis: false,
      hoverinfo: "skip",
      marker: { color },
    })),
    layout: {
      barmode: "group",
      xaxis: shareAxis("Share of variance", Math.max(...sets.flatMap(([, shares]) => shares))),
      yaxis: namedRows(terms, 130),
    },
    height: 130 + 20 * terms.length * sets.length,
    table: () => table,
  };
}

/** Before and after a correction, by the whole matrix and by classic PVCA. */
export function correctionFigures(before: PvcaResult, after: PvcaResult): Figure[] {
  const order = termOrder(before);
  const terms = order.map((k) => before.terms[k] ?? "");
  const compare = (title: string, name: string, was?: Float64Array, is?: Float64Array) =>
    was && is
      ? [
          comparisonFigure(title, name, terms, [
            ["before", order.map((k) => was[k] ?? 0), GREY],
            ["after", order.map((k) => is[k] ?? 0), BLUE],
          ]),
        ]
      : [];
  return [
    ...compare("Whole matrix, before and after", "correction-whole-matrix", before.whole.shares, after.whole.shares),
    ...compare(
      "Classic PVCA, before and after",
      "correction-classic-pvca",
      before.classic?.shares,
      after.classic?.shares,
    ),
  ];
}
