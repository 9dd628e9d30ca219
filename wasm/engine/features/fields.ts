// Every setting, by its section in the settings file.

import { whole } from "../settings/kinds.js";
import { correctFields } from "./correct/options.js";
import { inputFields, prepareFields } from "./data/options.js";
import { designFields } from "./design/options.js";
import { displayFields } from "./display/options.js";
import { pcaFields } from "./pca/options.js";
import { projectFields } from "./project/options.js";
import { pvcaFields } from "./pvca/options.js";

export const FIELDS = {
  input: inputFields,
  prepare: prepareFields,
  design: designFields,
  correct: correctFields,
  pca: pcaFields,
  pvca: pvcaFields,
  project: projectFields,
  display: displayFields,
  seed: whole(0, {
    label: "Seed",
    help: "The same seed gives the same folds and shuffles.",
    fallback: 1,
    flag: "seed",
  }),
};
