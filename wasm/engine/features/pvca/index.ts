import { InputError } from "../../errors.js";
import { say } from "../../messages.js";
import type { Pipeline } from "../../pipeline.js";
import type { Extras, Reads } from "../feature.js";
import { BACKGROUND, feature } from "../feature.js";
import type { VarianceReport } from "./present.js";
import { presentVariance, varianceJson } from "./present.js";
import type { VarianceSettings } from "./results.js";
import { chance, perItem, pvca, thresholdCurve } from "./results.js";
import { termTests } from "./tests.js";

function compute(pipeline: Pipeline, settings: VarianceSettings & Reads<"seed">, extras: Extras): VarianceReport {
  const result = pvca(pipeline, settings);
  const isTerm = (term: string) =>
    result.switches.some((name) => [name, name.split(":").reverse().join(":")].includes(term));
  const unknown = ((extras.without ?? []) as string[]).find((term) => !isTerm(term));
  if (unknown !== undefined) throw new InputError(say("noSuchTerm", unknown, result.switches));
  return {
    pvca: result,
    tests: termTests(pipeline, settings),
    chance: extras.chance ? chance(pipeline, settings) : undefined,
    perItem: extras["per-item"] ? perItem(pipeline, settings) : undefined,
    curve: extras["by-threshold"] ? thresholdCurve(pipeline, settings) : undefined,
  };
}

export const pvcaFeature = feature({
  title: "Variance",
  reads: ["input", "prepare", "design", "correct", "pvca", "seed"],
  questions: {
    pvca: { answer: pvca, label: "Fitting variance components" },
    termTests: { answer: termTests, label: "Testing each term", priority: BACKGROUND - 1 },
    perItem: { answer: perItem, label: "Fitting each item", priority: BACKGROUND },
    thresholdCurve: { answer: thresholdCurve, label: "Fitting more components", priority: BACKGROUND },
    chance: { answer: chance, label: "Shuffling the sheet", priority: BACKGROUND + 3 },
  },
  compute,
  present: presentVariance,
  command: {
    about: "variance components",
    after: ["data", "correct"],
    flags: [
      { name: "chance", help: "Adds the share that chance exceeds one time in twenty." },
      { name: "per-item", help: "Fits each item on its own." },
      { name: "by-threshold", help: "Gives classic PVCA at every threshold." },
    ],
    json: varianceJson,
  },
});
