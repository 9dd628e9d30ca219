// The first look at a study.

import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { ordinationTable, rankingTable } from "../../../wasm/engine/features/overview/present.js";
import type { Explained, Ordination, TermTest } from "../../../wasm/engine/index.js";
import { given, percent } from "../../../wasm/engine/present/format.js";
import type { Figure } from "../../figures/figure.js";
import { axisTitle, LABELLED_BARS, namedRows, positions } from "../../figures/figure.js";
import { BLUE, ORANGE } from "../../figures/palette.js";
import type { Look } from "../../figures/samples.js";
import { legendOf, sampleTraces } from "../../figures/samples.js";
import { equalScales, pointsOf } from "../../figures/scores.js";
import { testNote } from "../variance/figures.js";

export function ordinationFigure(data: DataResult, look: Look, ordination: Ordination): Figure {
  const points = pointsOf(ordination.scores, 0, 1);
  const legend = legendOf(look);
  const title = (k: number) => `PC${k + 1} (${percent(ordination.share[k] ?? 0)} of all variance)`;
  return {
    title: "Ordinary PCA",
    caption: "The two largest patterns in the data, before any correction. The sheet played no part in them.",
    traces: sampleTraces(look, points),
    layout: { ...legend.layout, ...equalScales(title(0), title(1)), dragmode: "lasso" },
    height: 340 + legend.height,
    table: () => ordinationTable(data, ordination),
  };
}

const MOST_BARS = 14;

export function rankingFigure({ columns }: DataResult, ranked: Explained[], tests?: TermTest[]): Figure {
  const shown = ranked.slice(0, MOST_BARS);
  const names = shown.map(({ column }) => column);
  const technical = (column: string) => columns.some((each) => each.name === column && each.technical);
  const text = shown.map(({ share, samples }, k) => `${percent(share)}, n = ${samples}${testNote(tests?.[k])}`);
  return {
    title: "What each column explains",
    caption: given(
      "Columns can overlap, so these shares do not add up. The p-values allow for the rest of the design and for the number of columns; a pale bar could be chance.",
      names.some(technical) && "Orange columns are technical.",
      ranked.length > shown.length && `The table has all ${ranked.length} columns.`,
    ).join(" "),
    traces: [
      {
        ...LABELLED_BARS,
        x: shown.map(({ share }) => share),
        y: positions(shown),
        customdata: names,
        text,
        hovertext: names,
        hoverinfo: "text",

        marker: {
          color: names.map((name) => (technical(name) ? ORANGE : BLUE)),
          opacity: shown.map((_, k) => (tests?.[k]?.verdict === "separate" ? 1 : 0.3)),
        },
      },
    ],
    layout: {
      xaxis: {
        ...axisTitle("Share of the variance"),
        tickformat: ".0%",
        range: [0, 2.1 * Math.max(0.05, shown[0]?.share ?? 0)],
        tickvals: shareTicks(shown[0]?.share ?? 0),
      },
      yaxis: namedRows(names),
    },
    height: 110 + Math.max(90, 28 * shown.length),
    table: () => rankingTable(ranked, tests),
  };
}

/** The axis runs on to make room for the labels, but no share is above 100%. */
const shareTicks = (largest: number): number[] | undefined => (largest > 0.4 ? [0, 0.25, 0.5, 0.75, 1] : undefined);
