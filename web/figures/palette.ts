// Colours and shapes that stay apart for colour-blind readers, on light and on dark.
import type { Column } from "../../wasm/engine/index.js";

export const BLUE = "#1f7fc0";
export const ORANGE = "#e69f00";
export const RED = "#d55e00";
export const PURPLE = "#cc79a7";
export const GREY = "#8a929b";

/** After Okabe and Ito, with a yellow and a black that show on both backgrounds. */
const DISTINCT = [BLUE, ORANGE, "#009e73", PURPLE, RED, "#56b4e9", "#a89a1c", "#7a5fc7"];
export const SYMBOLS = [
  "circle",
  "diamond",
  "square",
  "triangle-up",
  "cross",
  "triangle-down",
  "x",
  "star",
  "pentagon",
  "bowtie",
  "hourglass",
  "triangle-left",
];
/** Viridis, without its darkest and lightest ends. */
export const ORDERED = ["#7048b6", "#4169b8", "#26828e", "#25ab82", "#7ccf55", "#e5c520"];

export const asScale = (colours: string[]): [number, string][] =>
  colours.map((colour, i) => [i / (colours.length - 1), colour]);

/** The colour at `share` of the way through some evenly spaced ones. */
export function along(stops: string[], share: number): string {
  const at = share * (stops.length - 1);
  const channel = (stop: number, k: number) => Number.parseInt(stops[stop]?.slice(1 + 2 * k, 3 + 2 * k) ?? "0", 16);
  const mixed = [0, 1, 2].map((k) =>
    Math.round(channel(Math.floor(at), k) + (at % 1) * (channel(Math.ceil(at), k) - channel(Math.floor(at), k))),
  );
  return `rgb(${mixed.join(",")})`;
}

export const distinctColour = (index: number): string => DISTINCT[index % DISTINCT.length] ?? GREY;

export const isGraded = (column: Column): boolean => column.ordered || column.type === "covariate";

export function levelColour(column: Column | undefined, level: number): string {
  if (!column) return BLUE;
  if (level < 0) return GREY;
  return isGraded(column) ? along(ORDERED, level / Math.max(1, column.levels.length - 1)) : distinctColour(level);
}

/** Once the colours come round again, the shape changes, so that 32 groups are 32 different marks. */
export const distinctSymbol = (index: number): string =>
  SYMBOLS[Math.floor(Math.max(0, index) / DISTINCT.length) % SYMBOLS.length] ?? "circle";

export const hasManyLevels = (column: Column): boolean => column.levels.length > DISTINCT.length;
