import type { PcaReport } from "../../../wasm/engine/features/pca/present.js";
import { unknownsOf } from "../../../wasm/engine/features/pca/results.js";
import { given } from "../../../wasm/engine/present/format.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure } from "../../figures/figure.js";
import { fittedFigure, heldOutFigure, sharesFigure } from "../../figures/scores.js";
import { classificationFigure } from "../classify/figures.js";
import type { View } from "../view.js";
import { PcaView } from "./view.js";

function figures({ data, pca, held, remaining }: PcaReport, settings: Settings): Figure[] {
  const scene = { data, settings, pca, remaining };
  const unknowns = unknownsOf(pca);
  const grouped = pca.options.group !== null;
  return given(
    fittedFigure(scene),
    grouped && heldOutFigure(scene, held),
    sharesFigure(scene),
    grouped && unknowns.length > 0 && classificationFigure({ ...pca, ...held, unknowns }, settings),
  );
}

export default { name: "PCA", order: 30, Body: PcaView, illustrates: { feature: "pca", figures } } satisfies View;
