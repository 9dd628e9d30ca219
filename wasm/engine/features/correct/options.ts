import type { Correction, Protection } from "../../../built/core.js";
import { InputError } from "../../errors.js";
import { say } from "../../messages.js";
import { given } from "../../present/format.js";
import type { Field, Fitting } from "../../settings/field.js";
import { proposed } from "../../settings/field.js";
import { oneOf, toggle } from "../../settings/kinds.js";
import { column, columnName, columns, columnsFor, controlOf, level, termName } from "../../settings/sheet-kinds.js";
import { proposal } from "../design/options.js";
import { pcaFields } from "../pca/options.js";
import { CORRECTIONS } from "./methods.js";

const options = Object.fromEntries(Object.entries(CORRECTIONS).map(([name, { option }]) => [name, option]));

const method: Field<Correction | "none"> = oneOf(
  { none: "None", ...(options as Record<Correction, string>) },
  {
    label: "Correction",
    flag: "correct",
    check(chosen, { of }) {
      if (chosen !== "none" && of(batch) === null) throw new InputError(say("noBatch"));
      return chosen;
    },
  },
);

const requires = { field: method };

const batch: Field<string | null> = column({
  label: "Batch",
  help: "The column that says how samples were processed together.",
  flag: "batch",
  requires: { field: method, except: ["design"] },
  mends: ["noBatch"],
  // If the chosen column is gone, no other is corrected for in its place.
  check: (chosen, fitting) => fitting.each(given(chosen), (name) => columnName(fitting, name))[0] ?? null,
  derive: (fitting) => proposed(proposal(fitting).batch, say("namedAsBatch")),
});

const groupsOf = (fitting: Fitting): string | null => fitting.of(pcaFields.group) ?? proposal(fitting).group;

function protection(fitting: Fitting): Protection {
  const [groups, batches, study] = [groupsOf(fitting), fitting.of(batch), fitting.study().value];
  const { core } = fitting.pipeline;
  if (batches !== null) return core.chooseProtection(study, proposal(fitting).value, groups, batches);
  const parts = groups === null ? [] : core.termParts(study, groups);
  return { studied: parts, keep: parts };
}

/** What a batch must not be inseparable from. It follows the sheet, whatever is stored. */
const studied = columns({
  label: "Studied columns",
  check: () => undefined,
  derive: (fitting) => ({ value: protection(fitting).studied, why: say("studiedColumns") }),
});

/** For one batch column only: with another, the user may well want that biology kept. */
const giveUp = columnsFor(batch, {
  label: "Give up",
  help: "Lets the correction run although it removes differences in these columns.",
  flag: "give-up",
  requires,
  mends: ["inseparableBatch", "batchIsStudied"],
});

const keep = columns({
  label: "Keep the effects of",
  help: "Biology that must not be taken for the batch's effect.",
  flag: "keep",
  requires,
  derive: (fitting) => ({
    value: protection(fitting).keep.filter((name) => !fitting.of(giveUp).includes(name)),
    why: say("keptColumns"),
  }),
});

const group = column({
  label: "Group column",
  help: "The column that says which samples are controls.",
  check: (name, fitting) => (name === null ? undefined : termName(fitting, name)),
  derive: (fitting) => proposed(groupsOf(fitting), say("followsAnalysis")),
});

const anyLevel = level(group, { label: "Control level", help: "Each batch is shifted until these samples agree." });

const control: typeof anyLevel = {
  ...anyLevel,
  check: (choice, fitting) => anyLevel.check?.(choice, fitting) ?? undefined,
  derive(fitting) {
    const { of } = fitting;
    const centre = of(group) === of(pcaFields.group) ? of(pcaFields.reference) : null;
    return proposed(centre, say("followsAnalysis")) ?? proposed(controlOf(fitting, of(group)), say("namedAsControl"));
  },
};

export const correctFields = {
  method,
  batch,
  keep,
  giveUp,
  studied,
  meanOnly: toggle({ label: "Means only", help: "Leaves each batch's spread alone.", flag: "mean-only", requires }),
  referenceBatch: level(batch, {
    label: "Reference batch",
    help: "It stays as it is, and the others move to it.",
    flag: "reference-batch",
    requires,
  }),
  group,
  control,
};
