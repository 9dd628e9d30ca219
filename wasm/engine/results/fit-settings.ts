// Settings, adapted to the study that they are used on.
import type { Defaults } from "../../built/core.js";
import type { Pipeline } from "../pipeline.js";
import { patched, type Settings } from "../settings.js";

/** What a correction protects until the user says otherwise. */
export const keptByDefault = (defaults: Defaults, group: string | null, batch: string | null): string[] =>
  (group === null || defaults.keep.includes(group) ? defaults.keep : [group]).filter((name) => name !== batch);

/** Without exclusions and types of samples and columns that the files lack. */
function fitInput(pipeline: Pipeline, given: Settings): Settings {
  const all = pipeline.summary(pipeline.joined(patched(given, { input: { exclude: [], types: [] } })));
  const types = given.input.types.filter(({ column, type }) =>
    all.columns.some(({ name, numbers }) => name === column && (type !== "covariate" || numbers.length > 0)),
  );
  return patched(given, {
    input: { exclude: given.input.exclude.filter((name) => all.samples.includes(name)), types },
  });
}

/** The settings, less what the study lacks. What is lost gets its default, and with `fill` so does what was unset. */
export function fitSettings(pipeline: Pipeline, given: Settings, fill = true): Settings {
  const settings = fitInput(pipeline, given);
  const { columns, controls, defaults } = pipeline.summary(pipeline.joined(settings));
  const { pca, pvca, correct, display, project } = settings;
  const find = (name: string | null) => columns.find((each) => each.name === name);
  const column = (name: string | null) => find(name)?.name ?? null;
  const factor = (name: string | null) => (find(name)?.type === "factor" ? name : null);
  const isUsable = (name: string) => (find(name)?.type ?? "identifier") !== "identifier";
  const level = (name: string | null, value: string | null) =>
    find(name)?.levels.find((each) => each === value) ?? null;

  const group = factor(pca.group) ?? (fill || pca.group !== null ? defaults.group : null);
  const sameGroup = group === pca.group;
  const levels = (names: string[]) => names.filter((name) => sameGroup && level(group, name) !== null);
  const correctable =
    (factor(correct.batch) !== null || (!fill && correct.batch === null)) && correct.keep.every(isUsable);
  const sameFactors = !fill || (pvca.factors.length > 0 && pvca.factors.every(column));
  return patched(settings, {
    pca: {
      group,
      reference: sameGroup
        ? level(group, pca.reference)
        : (controls[columns.findIndex(({ name }) => name === group)] ?? null),
      holdOut: levels(pca.holdOut),
      bySamples: levels(pca.bySamples),
      anova: group === null ? null : pca.anova,
      subject: sameGroup ? column(pca.subject) : defaults.subject,
      flips: sameGroup ? pca.flips : [],
    },
    pvca: { factors: sameFactors ? pvca.factors.filter(isUsable) : defaults.factors },
    correct: {
      group: factor(correct.group),
      control: level(correct.group, correct.control),
      ...(correctable
        ? { referenceBatch: level(correct.batch, correct.referenceBatch) }
        : {
            method: "none",
            batch: defaults.batch,
            keep: keptByDefault(defaults, group, defaults.batch),
            referenceBatch: null,
          }),
    },
    project: { group: column(project.group), reference: level(project.group, project.reference) },
    display: { colour: column(display.colour), shape: column(display.shape) },
  });
}
