// Items on the axes, and their profiles.

import type { DataResult, ItemLabel } from "../../../wasm/engine/features/data/results.js";
import type { ItemScores, ProfilesResult } from "../../../wasm/engine/features/pca/items.js";
import { itemScoresTable, profilesTable } from "../../../wasm/engine/features/pca/tables.js";
import { counted } from "../../../wasm/engine/present/format.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure, Trace } from "../../figures/figure.js";
import { axisTitle, namedAxis, namedRows, positions, shorten } from "../../figures/figure.js";
import { distinctColour, GREY, RED } from "../../figures/palette.js";
import { groupTraces, legendOf, lookOf, sampleTraces } from "../../figures/samples.js";
import type { Scene } from "../../figures/scores.js";
import { axesToShow, axisPair, equalScales, jitter, pointsOf, shareOf, shareTitle } from "../../figures/scores.js";

export const itemName = ({ name, note }: ItemLabel): string =>
  note ? `${shorten(name, 20)} (${shorten(note, 20)})` : shorten(name);

/** With `withSamples`, items and samples share one scale, as in the paper's Figure 1D. */
export function itemsFigure(
  scene: Scene,
  { items, scores, total }: ItemScores,
  chosen: string[],
  withSamples: boolean,
): Figure {
  const { pca, settings } = scene;
  const [x, y] = axisPair(axesToShow(pca), settings);
  const xs = scores[x] ?? new Float64Array();
  const ys = y === null ? xs.map((_, i) => jitter(i)) : (scores[y] ?? xs);
  const picked = new Set(chosen);
  const rows = positions(items).filter((i) => picked.has(items[i]?.name ?? ""));
  const names = items.map(({ name }) => name);
  const hovertext = items.map(({ name, note }) => (note ? `${name}\n${note}` : name));
  const few = items.length < 500;
  const traces: Trace[] = [
    {
      type: "scattergl",
      mode: "markers",
      x: xs,
      y: ys,
      customdata: names,
      hovertext,
      hoverinfo: "text",
      name: "items",
      showlegend: false,
      marker: { color: GREY, size: few ? 7 : 4, opacity: few ? 0.8 : 0.45 },
      unselected: { marker: { opacity: 0.45 } },
    },
    {
      type: "scatter",
      mode: rows.length > 12 ? "markers" : "markers+text",
      x: rows.map((i) => xs[i]),
      y: rows.map((i) => ys[i]),
      hoverinfo: "skip",
      showlegend: false,
      text: rows.map((i) => shorten(items[i]?.note || names[i] || "", 16)),
      textposition: "top center",
      textfont: { size: 10 },
      marker: { color: RED, size: 10, symbol: "circle-open", line: { width: 2 } },
    },
  ];
  const look = lookOf(scene.data, settings);
  const legend = withSamples ? legendOf(look) : { layout: {}, height: 0 };
  if (withSamples) {
    const points =
      y === null
        ? pointsOf(pca.scores, 0, 0).map(([value], i): [number, number] => [value, 1 + jitter(i)])
        : pointsOf(pca.scores, x, y);
    // Only items can be picked here.
    traces.push(
      ...sampleTraces(look, points).map((trace) => ({ ...trace, customdata: undefined })),
      ...(y === null ? [] : groupTraces(look, points).above),
    );
  }
  const title = (axis: number) => shareTitle(pca.share, axis, shareOf(pca));
  const axes =
    y === null
      ? { xaxis: axisTitle(title(0)), yaxis: namedRows(withSamples ? ["items", "samples"] : ["items"]) }
      : equalScales(title(x), title(y));
  const thinned =
    items.length < total
      ? ` Where items would hide each other one is drawn: ${items.length.toLocaleString("en")} of ${counted(total, "item")}.`
      : "";
  // WebGL is drawn over everything else, so what must lie on the items has to be WebGL too.
  for (const trace of traces) trace.type = few ? "scatter" : "scattergl";
  return {
    title: withSamples ? "Items and samples on one scale" : "Item scores",
    caption: `An item lies towards the samples in which it is high. Click or lasso items to see their profiles.${thinned}`,
    traces,
    layout: { ...legend.layout, ...axes, dragmode: "lasso" },
    height: 460 + legend.height,
    table: () => itemScoresTable({ items, scores, total }),
  };
}

export function profilesFigure(data: DataResult, settings: Settings, result: ProfilesResult): Figure {
  const column = data.columns.find(({ name }) => name === settings.pca.group);
  const names = column?.levels ?? data.samples;
  const traces = result.items.flatMap((item, k): Trace[] => {
    const shared = { type: "scatter", legendgroup: `item ${k}`, name: itemName(item), hoverinfo: "text" };
    const color = distinctColour(k);
    const y = (column ? result.means : result.values).map((values) => values[k]);
    const line = {
      ...shared,
      mode: "lines+markers",
      x: positions(names),
      y,
      hovertext: names.map((name) => `${item.name}\n${name}`),
      line: { color },
      marker: { color },
      showlegend: true,
    };
    if (!column || result.items.length * data.samples.length > 1500) return [line];
    const x = column.codes.map((code, i) => (code < 0 ? null : code + 0.5 * jitter(i)));
    return [
      {
        ...shared,
        mode: "markers",
        x,
        y: result.values.map((values) => values[k]),
        hovertext: data.samples,
        marker: { color, size: 4, opacity: 0.5 },
        showlegend: false,
      },
      line,
    ];
  });
  return {
    title: "Profiles",
    caption: column ? "Lines join the group means; dots are single samples." : undefined,
    traces,
    layout: {
      xaxis: { ...namedAxis(names), ...axisTitle(column?.name ?? "sample") },
      yaxis: { ...axisTitle(`Value, in ${data.scale}`), zeroline: false },
    },
    height: 440 + 10 * result.items.length,
    table: () => profilesTable(data, result, settings.pca.group),
  };
}
