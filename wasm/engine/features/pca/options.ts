import type { Decomposition, Representative } from "../../../built/core.js";
import { InputError } from "../../errors.js";
import { say } from "../../messages.js";
import { proposed } from "../../settings/field.js";
import { list, oneOf, readWhole, share, threeWay, whole } from "../../settings/kinds.js";
import { column, columnName, controlOf, level, levels } from "../../settings/sheet-kinds.js";

const group = column({
  label: "Groups",
  help: "The column whose groups the axes are fitted to.",
  flag: { name: "group", commands: "all" },
  guessed: true,
  mends: ["needsGroups", "noGroups", "controlsNeedColumn"],
  derive: ({ study }) => proposed(study().defaults.group, say("likeliestGroups")),
});

const holdOut = levels(group, {
  label: "Held-out groups",
  help: "A held-out group shapes nothing, and is classified as an unknown.",
  flag: "hold-out",
});

export const pcaFields = {
  group,
  reference: level(group, {
    label: "Centre",
    help: "The origin of the plot: a control group, if there is one.",
    flag: { name: "reference", commands: "all" },
    guessed: true,
    mends: ["noControls"],
    derive(fitting) {
      const control = controlOf(fitting, fitting.of(group));
      return proposed(fitting.of(holdOut).includes(control ?? "") ? null : control, say("namedAsControl"));
    },
  }),
  representative: oneOf<Representative>(
    { mean: "Group means", trimmed: "Trimmed means", median: "Group medians", samples: "All samples: ordinary PCA" },
    {
      label: "Train on",
      help: "One row per group weighs the groups alike and averages noise away.",
      flag: "representative",
    },
  ),
  holdOut,
  bySamples: levels(group, { label: "Groups that train with their samples", flag: "by-samples" }),
  anova: share<number | null>({
    label: "Keep items with ANOVA p below",
    help: "Drops items that do not differ between the groups. The test allows for this.",
    empty: "keep all",
    flag: { name: "anova", takes: "P" },
    check(p, { of }) {
      if (p !== null && of(group) === null) throw new InputError(say("needsGroups"));
      return p;
    },
  }),
  unitVariance: threeWay({
    label: "Scale items to unit variance",
    help: "For mixed units. In expression data it lifts the noise.",
    flag: "scale",
  }),
  decomposition: oneOf<Decomposition>(
    { svd: "Singular values", l1: "Alternating L1", robpca: "ROBPCA" },
    { label: "Decomposition", help: "L1 resists wild values, and ROBPCA wild samples.", flag: "decomposition" },
  ),
  maxAxes: whole<number | null>(1, {
    label: "Most axes",
    help: "How many to compute.",
    empty: "automatic",
    flag: "max-axes",
  }),
  subject: column({
    label: "Subject",
    help: "Repeated measures of one subject stay together when samples are held out or shuffled.",
    flag: { name: "subject", takes: "COLUMN|none", read: ([name]) => (name === "none" ? null : name) },
    check(chosen, fitting) {
      const name = chosen === null ? null : columnName(fitting, chosen);
      if (name !== null && name === fitting.of(group)) throw new InputError(say("subjectIsGroup", name));
      return name;
    },
    derive({ study, of }) {
      const { subject } = study().defaults;
      return proposed(subject === of(group) ? null : subject, say("namedAsSubject"));
    },
  }),
  /** Counted from 0 here, and from 1 in the command. */
  flips: list<number>(
    (axis) => Number.isInteger(axis) && Number(axis) >= 0,
    "AXIS",
    (axis, flag) => readWhole(axis, flag, 1) - 1,
    {
      label: "Flipped axes",
      help: "Turns an axis round.",
      flag: "flip",
    },
  ),
};
