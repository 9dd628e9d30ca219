// How the sheet's columns relate to each other, and to the components.
import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { crossTable, designTable, explainedTable } from "../../../wasm/engine/features/design/tables.js";
import type { ColumnPair, Matrix, Quality } from "../../../wasm/engine/index.js";
import { percent } from "../../../wasm/engine/present/format.js";
import type { Figure, Layout } from "../../figures/figure.js";
import { axisTitle, namedAxis } from "../../figures/figure.js";
import type { Cells } from "../../figures/heat-map.js";
import { heatMap, SEQUENTIAL } from "../../figures/heat-map.js";

export function crossTableFigure(data: DataResult, pair: ColumnPair, counts: Matrix): Figure {
  const table = crossTable(data, pair, counts);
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

const MOST_COLUMNS = 60;

export function associationFigure(data: DataResult, pairs: ColumnPair[]): Figure {
  const strongest = pairs
    .toSorted((a, b) => b.association - a.association)
    .flatMap(({ first, second }) => [first, second]);
  const drawn = new Set([...new Set(strongest)].slice(0, MOST_COLUMNS));
  const names = data.columns.map(({ name }) => name).filter((name) => drawn.has(name));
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
    title:
      drawn.size < new Set(strongest).size
        ? `The ${MOST_COLUMNS} most associated columns`
        : "How the columns are associated",
    caption:
      "Cramér's V, or the correlation ratio for a covariate: 0 is balanced, and at 1 one column fixes the other.",
    table: () => designTable(pairs),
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
    table: () => explainedTable(quality),
  };
}
