// A figure as Plotly wants it: escaped, and in a theme.
import type { Figure, Layout, Trace } from "../figures/figure.js";

const TEXT_KEYS = new Set(["text", "hovertext", "ticktext", "name"]);

/** Plotly reads labels as HTML, and "%{x}" as a template. It does not decode escaped quotes. */
const escaped = (text: string): string =>
  /[&<>\n]|%\{/.test(text)
    ? text
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;")
        .replaceAll("%{", "&#37;{")
        .replaceAll("\n", "<br>")
    : text;

/** A copy with all text escaped, and the colour "ink" set to the theme's. */
function rendered(value: unknown, ink: string, isText = false): unknown {
  if (typeof value === "string") return isText ? escaped(value) : value === "ink" ? ink : value;
  if (Array.isArray(value)) return value.map((each) => rendered(each, ink, isText));
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    fields.map(([key, field]) => [key, key === "customdata" ? field : rendered(field, ink, TEXT_KEYS.has(key))]),
  );
}

const THEMES = {
  light: { ink: "#1b2430", paper: "#ffffff", grid: "#e9edf1", zero: "#b8c1cb" },
  dark: { ink: "#e4e9ef", paper: "#1a212b", grid: "#2a3441", zero: "#556273" },
};

/** Room for the labels and the legend. Plotly widens a margin that is too narrow, but by drawing everything again. */
function marginOf({ traces, layout }: Figure, width: number): Layout {
  const widest = (names: string[]) => 6.6 * Math.max(0, ...names.map((name) => name.length));
  const { ticktext, title } = (layout.yaxis ?? {}) as { ticktext?: string[]; title?: unknown };
  const l = ticktext ? Math.min(width / 2, 16 + widest(ticktext) + (title ? 26 : 0)) : 68;
  const entries = traces.flatMap(({ showlegend, name }) =>
    showlegend !== false && typeof name === "string" ? name : [],
  );
  const rows = Math.ceil(entries.length / Math.max(1, Math.floor((width - l - 20) / (45 + widest(entries)))));
  return { l, r: 20, t: 26, b: 52 + 20 * rows + (rows > 0 && layout.legend ? 26 : 0) };
}

export function specOf(
  figure: Figure,
  options: { dark: boolean; webgl: boolean; width: number },
): { data: Trace[]; layout: Layout } {
  const { ink, paper, grid, zero } = THEMES[options.dark ? "dark" : "light"];
  const axis = {
    gridcolor: grid,
    zerolinecolor: zero,
    automargin: true,
    ticklabelstandoff: 4,
    // Otherwise every label is measured, each time with a layout of the page.
    ticklabeloverflow: "allow",
    title: { standoff: 8, font: { size: 12 } },
  };
  const template = {
    layout: {
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      margin: marginOf(figure, options.width),
      hovermode: "closest",
      xaxis: axis,
      yaxis: axis,
      font: { family: "Helvetica, Arial, sans-serif", size: 12, color: ink },
      legend: {
        orientation: "h",
        x: 0,
        yref: "container",
        y: 0,
        yanchor: "bottom",
        font: { size: 11 },
        tracegroupgap: 0,
        traceorder: "normal",
        maxheight: 0.45,
      },
      modebar: { bgcolor: paper, color: zero, activecolor: ink },
    },
  };
  const traces = options.webgl
    ? figure.traces
    : figure.traces.map((trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace));
  return {
    data: rendered(traces, ink) as Trace[],
    layout: { ...(rendered(figure.layout, ink) as Layout), template, width: options.width, height: figure.height },
  };
}
