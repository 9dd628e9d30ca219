import type { ProjectionResult } from "../../../wasm/engine/features/project/results.js";
import type { Settings } from "../../../wasm/engine/settings/settings.js";
import type { Figure } from "../../figures/figure.js";
import { axesFile } from "../../state/files.js";
import type { View } from "../view.js";
import { classificationFigure } from "./figures.js";
import { ClassifyView } from "./view.js";

const figures = (result: ProjectionResult, settings: Settings): Figure[] => [
  classificationFigure({ ...result, unknowns: [...result.samples.keys()] }, settings),
];

export default {
  name: "Classify",
  order: 60,
  Body: ClassifyView,
  needsNoData: true,
  illustrates: { feature: "project", when: () => axesFile.value !== null, figures },
} satisfies View;
