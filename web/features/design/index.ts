import type { DesignResult } from "../../../wasm/engine/features/design/results.js";
import { given } from "../../../wasm/engine/present/format.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure } from "../../figures/figure.js";
import { lookOf } from "../../figures/samples.js";
import type { View } from "../view.js";
import { crossTableFigure } from "./figures.js";
import { outliersFigure } from "./quality-figures.js";
import { DesignView } from "./view.js";

function figures({ data, main, crossed, outliers }: DesignResult, settings: Settings): Figure[] {
  const counts = crossed.find(({ pair }) => pair.first === main?.first && pair.second === main.second);
  return given(
    counts && crossTableFigure(data, counts.pair, counts.counts),
    !Number.isNaN(outliers.limit) && outliersFigure(data, lookOf(data, settings), outliers),
  );
}

export default {
  name: "Design",
  order: 20,
  Body: DesignView,
  illustrates: { feature: "design", figures },
} satisfies View;
