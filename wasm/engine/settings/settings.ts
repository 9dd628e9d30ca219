// Choices are what the user said, and are all that is stored. Settings are what is then in force.
import { FIELDS } from "../features/fields.js";
import type { AnyField } from "./field.js";
import { isField } from "./field.js";

type Tree = typeof FIELDS;
type ValueOf<Part> = Part extends { fallback: infer Value } ? Value : { [Name in keyof Part]: ValueOf<Part[Name]> };
type ChoiceOf<Part> = Part extends { accepts(choice: unknown): choice is infer Choice }
  ? Choice
  : { [Name in keyof Part]?: ChoiceOf<Part[Name]> };

export type Settings = ValueOf<Tree>;
/** What is absent is derived. Settings are choices too: ones that leave nothing open. */
export type Choices = ChoiceOf<Tree>;
export type SettingsPatch = { [Name in keyof Settings]?: Partial<Settings[Name]> };
export type SectionName = keyof Settings;

export interface Slot {
  field: AnyField;
  section: SectionName;
  /** Unset for a setting that stands outside any section. */
  name?: string;
  /** "pca.group" */
  path: string;
}

export const SLOTS: Slot[] = (Object.entries(FIELDS) as [SectionName, object][]).flatMap(([section, part]): Slot[] =>
  isField(part)
    ? [{ field: part, section, path: section }]
    : Object.entries(part).map(([name, field]) => ({ field, section, name, path: `${section}.${name}` })),
);

export const slotOf = (field: object): Slot => SLOTS.find((slot) => slot.field === field) as Slot;

export const valueAt = (tree: Choices, { section, name }: Slot): unknown =>
  name === undefined ? tree[section] : Object(tree[section])[name];

/** The settings or choices that `valueOf` gives, in one order, without what it leaves undefined. */
export function assemble<Result extends Choices = Choices>(valueFor: (slot: Slot) => unknown): Result {
  const tree: Record<string, unknown> = {};
  for (const slot of SLOTS) {
    const value = valueFor(slot);
    if (value !== undefined)
      tree[slot.section] = slot.name === undefined ? value : { ...Object(tree[slot.section]), [slot.name]: value };
  }
  return tree as Result;
}

/** A copy of `base` with the patch's fields, other than undefined ones. */
export function patched(base: Settings, patch: SettingsPatch): Settings;
export function patched(base: Choices, patch: Choices): Choices;
export function patched(base: Choices, patch: Choices): Choices {
  return assemble((slot) => (valueAt(patch, slot) === undefined ? valueAt(base, slot) : valueAt(patch, slot)));
}

export const unset = (choices: Choices, ...fields: object[]): Choices =>
  assemble((slot) => (fields.includes(slot.field) ? undefined : valueAt(choices, slot)));

/** The choices after the user has set some values, while `inForce` was on show. */
export function withValues(choices: Choices, values: SettingsPatch, inForce: Settings): Choices {
  const before = <Value>(field: { fallback: Value }) => valueAt(inForce, slotOf(field)) as Value;
  const after = <Value>(field: { fallback: Value }) => valueAt(patched(inForce, values), slotOf(field)) as Value;
  return assemble((slot) => {
    const [value, stored] = [valueAt(values, slot), valueAt(choices, slot)];
    if (value === undefined) return stored;
    return slot.field.store ? slot.field.store(value, stored, before, after) : value;
  });
}

export const fallbacks: Settings = assemble(({ field }) => field.fallback);

/** Where programs start: no groups and no control unless they are named. Other defaults that follow the study are absent. */
export const defaultSettings: Choices = assemble(({ field }) =>
  field.derive && !field.guessed ? undefined : field.fallback,
);
