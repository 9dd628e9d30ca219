// Every feature, in the order of the report.

import type { SamplesIn, TextColumn } from "../../built/core.js";
import type { FileStamp } from "../input/checksums.js";
import { stamps } from "../input/checksums.js";
import type { Resolution } from "../settings/resolve.js";
import type { SectionName, Settings } from "../settings/settings.js";
import { correctFeature } from "./correct/index.js";
import { dataFeature } from "./data/index.js";
import { sheetCells } from "./data/results.js";
import { designFeature } from "./design/index.js";
import type { Extras, Feature, QuestionOf } from "./feature.js";
import { BACKGROUND } from "./feature.js";
import { overviewFeature } from "./overview/index.js";
import { pcaFeature } from "./pca/index.js";
import { projectFeature } from "./project/index.js";
import { pvcaFeature } from "./pvca/index.js";

export const FEATURES = {
  data: dataFeature,
  overview: overviewFeature,
  correct: correctFeature,
  design: designFeature,
  pca: pcaFeature,
  pvca: pvcaFeature,
  project: projectFeature,
};

export type FeatureName = keyof typeof FEATURES;
export type ResultOf<Name extends FeatureName> = Parameters<(typeof FEATURES)[Name]["present"]>[0];
export type AnyFeature = Feature<SectionName, Record<string, QuestionOf<Settings>>, unknown>;

export const featureNamed = (name: string): AnyFeature => FEATURES[name as FeatureName] as AnyFeature;

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Declared = AllOf<(typeof FEATURES)[FeatureName]["questions"]>;

/** Each question's details, and its answer. */
type Signatures = {
  [Name in keyof Declared]: Declared[Name] extends {
    answer(pipeline: never, settings: never, ...details: infer Rest): infer Value;
  }
    ? (...details: Rest) => Value
    : never;
} & {
  result(feature: FeatureName, extras: Extras): unknown;
  resolve(): Resolution;
  fitSettings(): Settings;
  checksums(): FileStamp[];
  sheetCells(samplesIn?: SamplesIn): TextColumn[];
};

export type Question = keyof Signatures;
export type Answer<Name extends Question> = ReturnType<Signatures[Name]>;
export type Details<Name extends Question> = Parameters<Signatures[Name]>;

export interface Described extends QuestionOf<Settings> {
  reads: SectionName[];
}

const described = (label: string, answer: Described["answer"]): Described => ({ label, answer, reads: [] });

/** These need no join, so they are answered even where that fails. */
const ABOUT_FILES = {
  checksums: described("Taking checksums", ({ files }) => stamps(files)),
  sheetCells: described("", (pipeline, _, samplesIn: SamplesIn = "automatic") => sheetCells(pipeline, samplesIn)),
};

const QUESTIONS = new Map<string, Described>([
  ...Object.entries(ABOUT_FILES),
  ...Object.keys(FEATURES)
    .map(featureNamed)
    .flatMap(({ questions, reads }) =>
      Object.entries(questions).map(([name, question]): [string, Described] => [name, { ...question, reads }]),
    ),
]);

/** How a question is answered, and which settings its answer depends on. */
export function describe(name: Question, details: unknown[]): Described {
  if (name === "result") {
    const { compute, reads } = featureNamed(details[0] as string);
    return {
      label: "Finishing the analyses",
      reads,
      priority: BACKGROUND - 1,
      answer: (pipeline, settings) => compute(pipeline, settings, details[1] as Extras),
    };
  }
  const question = QUESTIONS.get(name);
  if (!question) throw new TypeError(`There is no question "${name}".`);
  return question;
}
