import type { VarianceReport } from "../../../wasm/engine/features/pvca/present.js";
import { given } from "../../../wasm/engine/present/format.js";
import type { Figure } from "../../figures/figure.js";
import type { View } from "../view.js";
import { classicFigure, wholeFigure } from "./figures.js";
import { VarianceView } from "./view.js";

const figures = ({ pvca, tests, chance }: VarianceReport): Figure[] =>
  given(wholeFigure(pvca, tests), pvca.classic && classicFigure(pvca, pvca.classic, chance));

export default {
  name: "Variance",
  order: 40,
  Body: VarianceView,
  illustrates: { feature: "pvca", figures },
} satisfies View;
