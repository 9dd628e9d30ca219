import type { Compared } from "../../../wasm/engine/features/correct/present.js";
import type { Figure } from "../../figures/figure.js";
import { correctionFigures } from "../variance/figures.js";
import type { View } from "../view.js";
import { CorrectView } from "./view.js";

const figures = ({ shares }: Compared): Figure[] => (shares ? correctionFigures(...shares) : []);

export default {
  name: "Correct",
  order: 50,
  Body: CorrectView,
  illustrates: { feature: "correct", figures },
} satisfies View;
