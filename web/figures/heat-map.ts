import { type Figure, type Layout, namedAxis, namedRows } from "./figure.js";
import { asScale } from "./palette.js";

export const SEQUENTIAL = asScale(["#f6f9fc", "#4a9fd8"]);
export const DIVERGING = asScale(["#2f8ac9", "#f7f7f7", "#e07020"]);

export type Cells = (row: number, column: number) => { value: number | null; text: string; hover?: string };

export function heatMap(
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
