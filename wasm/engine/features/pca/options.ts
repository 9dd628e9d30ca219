import type { Comparison, ComparisonOptions, Decomposition, Representative } from "../../../built/core.js";
import { InputError } from "../../errors.js";
import { say } from "../../messages.js";
import { given } from "../../present/format.js";
import type { Fitting } from "../../settings/field.js";
import { proposed } from "../../settings/field.js";
import { list, oneOf, readWhole, share, threeWay, toggle, whole } from "../../settings/kinds.js";
import {
  column,
  columnName,
  columns,
  controlOf,
  level,
  levels,
  termName,
  toggleFor,
} from "../../settings/sheet-kinds.js";
import { designFields, proposal } from "../design/options.js";

const group = column({
  label: "Groups",
  help: "What to compare: a column, or a crossing such as sex:time.",
  flag: { name: "group", takes: "TERM", commands: "all" },
  guessed: true,
  mends: ["needsGroups", "noGroups", "controlsNeedColumn"],
  check: (term, fitting) => (term === null ? null : termName(fitting, term)),
  derive: (fitting) => proposed(proposal(fitting).group, say("likeliestGroups")),
});

const holdOut = levels(group, {
  label: "Held-out groups",
  help: "A held-out group shapes nothing, and is classified as an unknown.",
  flag: "hold-out",
});

const beyond = toggleFor<boolean>(group, false, {
  label: "Only what it adds",
  help: "Allows for the studied columns that these groups divide. For a crossing, that leaves the interaction.",
  flag: "beyond",
});

const trend = toggleFor<boolean | null>(group, null, {
  label: "As a trend",
  help: "Fits a slope to the column's numbers, instead of a mean to each.",
  flag: "trend",
});

function planned(fitting: Fitting, unit: Partial<ComparisonOptions> = {}): Comparison | undefined {
  const { pipeline, study, of } = fitting;
  const term = of(group);
  return term === null
    ? undefined
    : pipeline.plan(study(), of(designFields.roles), { term, beyond: of(beyond), trend: of(trend), ...unit })
        .comparison;
}

const subject = column({
  label: "Unit",
  help: "What was replicated, such as a subject or a cage. Its samples are not independent.",
  flag: { name: "subject", takes: "COLUMN|none", read: ([name]) => (name === "none" ? null : name) },
  check(chosen, fitting) {
    const name = chosen === null ? null : columnName(fitting, chosen);
    if (name !== null && name === fitting.of(group)) throw new InputError(say("subjectIsGroup", name));
    return name;
  },
  derive: (fitting) => proposed(planned(fitting)?.unit, say("followsRoles")),
});

/** With the unit among them, the plot takes the units out, where that hides nothing of the groups. */
const adjust = columns({
  label: "Allow for",
  help: "The columns whose effects the test and the plot take out.",
  flag: "adjust",
  derive(fitting) {
    const unit = fitting.of(subject);
    const comparison = planned(fitting, { unitChosen: true, unit });
    return proposed(comparison && [...comparison.adjust, ...given(unit)], say("followsRoles"));
  },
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
  subject,
  adjust,
  beyond,
  trend,
  asMeasured: toggle({
    label: "As measured",
    help: "Draws the paper's plot, which allows for nothing. The test stays as it is.",
    flag: "as-measured",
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
