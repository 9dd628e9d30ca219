import type { Table } from "../../wasm/engine/present/table.js";

export type Trace = Record<string, unknown>;
export type Layout = Record<string, unknown>;

/**
 * A plot, as data. Its text is plain: the adapter in web/plot escapes it, and turns "\n" into a
 * line break. Names never go on an axis as values, only as the text of its ticks.
 */
export interface Figure {
  title: string;
  /** How to read it. */
  caption?: string;
  traces: Trace[];
  layout: Layout;
  height: number;
  /** Its numbers. The table's name also names the figure's files. */
  table(): Table;
}

export const axisTitle = (text: string): Layout => ({ title: { text } });

export const shorten = (text: string, most = 32): string =>
  text.length > most ? `${text.slice(0, most / 2 - 1)}…${text.slice(-most / 2)}` : text;

/** An axis with a name at 0, 1, 2 and so on. Past `most` names, it has none. */
export const namedAxis = (names: string[], most = 70): Layout => ({
  tickmode: "array",
  tickvals: names.length > most ? [] : names.map((_, i) => i),
  ticktext: names.length > most ? [] : names.map((name) => shorten(name)),
  tickfont: { size: names.length > 25 ? 9 : 12 },
  showgrid: false,
  zeroline: false,
});

/** The same, reading downwards. */
export const namedRows = (names: string[], most?: number): Layout => ({
  ...namedAxis(names, most),
  range: [names.length - 0.5, -0.5],
});

export const positions = (list: ArrayLike<unknown>): number[] => Array.from(list, (_, i) => i);

/** Horizontal bars, each with its text beyond its end. */
export const LABELLED_BARS = {
  type: "bar",
  orientation: "h",
  textposition: "outside",
  constraintext: "none",
  cliponaxis: false,
  width: 0.62,
  showlegend: false,
} as const;
