// The one place that imports Plotly.
import "plotly.js/dist/plotly.css";
import bar from "plotly.js/lib/bar";
import box from "plotly.js/lib/box";
import Plotly from "plotly.js/lib/core";
import heatmap from "plotly.js/lib/heatmap";
import type { Figure } from "../figures/figure.js";
import { withVectorCells } from "./cells.js";
import { specOf } from "./spec.js";
import { hasWebGl } from "./webgl.js";

Plotly.register([bar, box, heatmap]);

const config = {
  // By default the toolbar has a button that uploads the data. Only these are shown.
  showSendToCloud: false,
  modeBarButtons: [["lasso2d", "zoom2d", "pan2d", "resetScale2d"]],
  displaylogo: false,
  showTips: false,
  typesetMath: false,
};

interface Picked {
  points?: { customdata?: string }[];
}
type Plot = HTMLElement & {
  on(event: string, listener: (picked?: Picked) => void): void;
  removeAllListeners?(event: string): void;
};

/** Gets the names of the clicked or lassoed points. A click adds or removes one. */
export type OnPick = (names: string[], isClick: boolean) => void;

export async function draw(element: HTMLElement, figure: Figure, dark: boolean, onPick?: OnPick): Promise<void> {
  const webgl = figure.traces.some(({ type }) => type === "scattergl") && hasWebGl();
  // The strict module has its shaders compiled ahead, so it needs no eval.
  if (webgl) Plotly.register([(await import("plotly.js/src/traces/scattergl/strict")).default]);
  const plot = element as Plot;
  const names = (picked?: Picked) => picked?.points?.flatMap(({ customdata }) => customdata ?? []) ?? [];
  const listeners = Object.entries({
    plotly_click: (picked?: Picked) => onPick?.(names(picked), true),
    plotly_selected: (picked?: Picked) => picked && onPick?.(names(picked), false),
    plotly_deselect: () => onPick?.([], false),
  });
  // Redrawing clears the lasso, and reports that as an empty selection.
  for (const [event] of listeners) plot.removeAllListeners?.(event);
  await Plotly.react(element, { ...specOf(figure, { dark, webgl, width: element.clientWidth }), config });
  for (const [event, listener] of listeners) plot.on(event, listener);
}

export const erase = (element: HTMLElement): void => Plotly.purge(element);

const EXPORT_WIDTH = 680;

/** On white, and with every mark a shape: WebGL traces would be embedded as pixels. */
export async function toSvg(figure: Figure): Promise<string> {
  const spec = specOf(figure, { dark: false, webgl: false, width: EXPORT_WIDTH });
  const options = { format: "svg", width: EXPORT_WIDTH, height: figure.height, imageDataOnly: true } as const;
  return withVectorCells(await Plotly.toImage({ ...spec, config }, options), figure);
}

/** Four pixels to a point: 2,720 wide, which is 380 dpi across a journal's page. */
export async function toPng(figure: Figure): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([await toSvg(figure)], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(4 * EXPORT_WIDTH, 4 * figure.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** Plotly's first drawings are its slowest, so some are made in an unseen `element`, while `isIdle`. */
export async function warmUp(element: HTMLElement, isIdle: () => boolean): Promise<void> {
  const y = [1, 2, 3, 4, 5, 6];
  const traces = ["scatter", "scatter", "bar"].map((type) => ({
    type,
    name: type,
    mode: "markers",
    y,
    text: y.map(String),
    marker: { symbol: y },
  }));
  const layout = { xaxis: { title: { text: "x" } }, yaxis: { title: { text: "y" }, scaleanchor: "x" } };
  for (let round = 0; round < 6 && isIdle(); round++) {
    await draw(
      element,
      { title: "", traces, layout, height: 300, table: () => ({ name: "", columns: [], rows: [] }) },
      false,
    );
    erase(element);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
