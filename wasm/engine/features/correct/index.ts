import { attempt } from "../../errors.js";
import type { Pipeline } from "../../pipeline.js";
import { given } from "../../present/format.js";
import type { Extras, Reads } from "../feature.js";
import { feature } from "../feature.js";
import type { VarianceSettings } from "../pvca/results.js";
import { pvca } from "../pvca/results.js";
import type { Compared } from "./present.js";
import { presentCorrection } from "./present.js";
import { correction, correctionNotes, correctionTraits, matrixFile } from "./results.js";
/** Settings for a fair before and after of a correction: the batch is among the factors. */
export function comparedSettings<Seen extends Reads<"correct" | "pvca">>(settings: Seen): [before: Seen, after: Seen] {
  const { correct, pvca } = settings;
  const after = { ...settings, pvca: { ...pvca, factors: [...new Set([...pvca.factors, ...given(correct.batch)])] } };
  return [{ ...after, correct: { ...correct, method: "none" } }, after];
}

function compute(pipeline: Pipeline, settings: VarianceSettings, { figures }: Extras): Compared | null {
  const result = correction(pipeline, settings);
  if (!result || !figures) return result;
  const [before, after] = comparedSettings(settings);
  return {
    ...result,
    shares: attempt((): Compared["shares"] => [pvca(pipeline, before), pvca(pipeline, after)]).value,
  };
}

export const correctFeature = feature({
  title: "Correction",
  reads: ["input", "prepare", "design", "correct", "pvca"],
  questions: {
    correctionNotes: { answer: correctionNotes, label: "Correcting", priority: 1 },
    correctionTraits: { answer: correctionTraits, label: "", priority: 1 },
    matrixFile: { answer: matrixFile, label: "Writing the matrix" },
  },
  compute,
  present: presentCorrection,
});
