// Each correction, as the user meets it. What it does and reads is in the core's correct.cpp.

import type { Correction, CorrectOptions, Message } from "../../../built/core.js";
import { hasCode } from "../../messages.js";
import type { Method } from "../../present/section.js";

export interface CorrectionResult extends CorrectOptions {
  /** What it did with the items and batches that need a word. */
  notes: Message[];
}

interface Variant {
  option: string;
  /** After "Corrected for batch". */
  short: string;
  help: string;
  /** After "Effects of batch were removed", with the works that it names. */
  how(result: CorrectionResult): Method;
}

export const CORRECTIONS: Record<Correction, Variant> = {
  combat: {
    option: "ComBat",
    short: "ComBat",
    help: "Evens out each batch's mean and spread, borrowing strength across items.",
    how({ meanOnly, notes }) {
      const means = meanOnly || notes.some((note) => hasCode(note, "combatMeansOnly"));
      return [
        `by ComBat with parametric priors${means ? ", for means only" : ""} (Johnson et al. 2007)`,
        "Johnson et al. 2007",
      ];
    },
  },
  linear: {
    option: "Linear removal",
    short: "linear removal",
    help: "Subtracts each batch's mean, item by item.",
    how: () => ["by a linear model"],
  },
  reference: {
    option: "Centre on each batch's controls",
    short: "centred on controls",
    help: "Konishi's remedy. It needs controls in every batch.",
    how: ({ control }) => [`by centring each batch on its ${control} samples (Konishi 2015)`, "Konishi 2015"],
  },
};
