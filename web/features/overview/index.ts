import type { OverviewResult } from "../../../wasm/engine/features/overview/present.js";
import { given } from "../../../wasm/engine/present/format.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure } from "../../figures/figure.js";
import { lookOf } from "../../figures/samples.js";
import type { View } from "../view.js";
import { ordinationFigure, rankingFigure } from "./figures.js";
import { OverviewView } from "./view.js";

const figures = ({ data, ordination, ranked, tests }: OverviewResult, settings: Settings): Figure[] =>
  given(
    ordination.scores.length > 0 && ordinationFigure(data, lookOf(data, settings), ordination),
    ranked.length > 0 && rankingFigure(data, ranked, tests),
  );

export default {
  name: "Overview",
  order: 0,
  Body: OverviewView,
  illustrates: { feature: "overview", figures },
} satisfies View;
