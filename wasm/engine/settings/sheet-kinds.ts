// Settings that name the sheet's columns and levels. The core looks names up, in any letter case.

import { attempt, InputError } from "../errors.js";
import { say } from "../messages.js";
import type { Field, Fitting } from "./field.js";
import type { Declared } from "./kinds.js";
import { declare, edited, isName, isNames } from "./kinds.js";

/** A choice follows its column when the heading is edited in the page. */
export function columnName({ pipeline, study }: Fitting, name: string): string {
  const find = (wanted: string) => pipeline.core.columnName(study().value, wanted);
  return attempt(() => find(name)).value ?? find(pipeline.files.renamed.get(name) ?? name);
}

/** The same for a column or a crossing. */
export function termName({ pipeline, study }: Fitting, term: string): string {
  const find = (wanted: string) => pipeline.core.termParts(study().value, wanted).join(":");
  const renamed = (name: string) => pipeline.files.renamed.get(name) ?? name;
  return attempt(() => find(term)).value ?? find(renamed(term).split(":").map(renamed).join(":"));
}

export const readList = ([text = ""]: string[]): string[] =>
  text === "none"
    ? []
    : text
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);

/** The level of a column that is plainly its control. */
export const controlOf = ({ pipeline, study }: Fitting, term: string | null): string | null =>
  term === null ? null : pipeline.core.controlLevel(study().value, term);

export const column = (declared: Declared<string | null>): Field<string | null> =>
  declare(
    { fallback: null, accepts: isName, check: (name, fitting) => (name === null ? null : columnName(fitting, name)) },
    { takes: "COLUMN", read: ([name]) => name },
    declared,
  );

/** An exact list, or changes to the default one, so that a column which the sheet gains later can still enter. */
export type ColumnsChoice = string[] | { with: string[]; without: string[] };

export function columns(declared: Declared<string[], ColumnsChoice>): Field<string[], ColumnsChoice> {
  const field: Field<string[], ColumnsChoice> = declare<string[], ColumnsChoice>(
    {
      fallback: [],
      accepts: (choice): choice is ColumnsChoice =>
        isNames(choice) || (isNames(Object(choice).with) && isNames(Object(choice).without)),
      check(choice, fitting) {
        const named = fitting.each(Array.isArray(choice) ? choice : choice.with, (name) => columnName(fitting, name));
        if (Array.isArray(choice)) return named.length > 0 || choice.length === 0 ? named : undefined;
        const gone = choice.without.map((name) => attempt(() => columnName(fitting, name)).value);
        const all = [...named, ...(field.derive?.(fitting)?.value ?? [])];
        return fitting.pipeline
          .summary(fitting.study())
          .columns.map(({ name }) => name)
          .filter((name) => all.includes(name) && !gone.includes(name));
      },
      store: (value, stored = { with: [], without: [] }, of) =>
        Array.isArray(stored)
          ? edited(stored, of(field), value)
          : { with: edited(stored.with, of(field), value), without: edited(stored.without, value, of(field)) },
    },
    {
      takes: "A,B|none",
      read: readList,
    },
    declared,
  );
  return field;
}

/** A value for whichever column is in force, or one for each of several, so that no column takes another's levels. */
export type LevelChoice<Value> = Value | { byColumn: [column: string, value: Value][] };

type Owner = { fallback: string | null };

function ofColumn<Value>(
  owner: Owner,
  isValue: (value: unknown) => boolean,
  fallback: Value,
  look: (value: Value, find: (level: string) => string, fitting: Fitting) => Value,
): Omit<Field<Value, LevelChoice<Value>>, "label"> {
  const pairsIn = (choice: unknown): [string, Value][] | undefined => Object(choice).byColumn;
  return {
    fallback,
    accepts(choice): choice is LevelChoice<Value> {
      const pairs = pairsIn(choice);
      return (
        isValue(choice) ||
        (Array.isArray(pairs) && pairs.every((pair) => typeof pair?.[0] === "string" && isValue(pair[1])))
      );
    },
    check(choice, fitting) {
      const name = fitting.of(owner);
      const value = pairsIn(choice)
        ? pairsIn(choice)?.findLast(([each]) => each === name || fitting.pipeline.files.renamed.get(each) === name)?.[1]
        : (choice as Value);
      const find = (wanted: string) => {
        if (name === null) throw new InputError(say("needsGroups"));
        return fitting.pipeline.core.levelName(fitting.study().value, name, wanted);
      };
      return value === undefined ? undefined : look(value, find, fitting);
    },
    store(value, stored, _, after) {
      const name = after(owner) ?? "";
      return { byColumn: [...(pairsIn(stored) ?? []).filter(([each]) => each !== name), [name, value]] };
    },
  };
}

type Level = string | null;

export const level = (owner: Owner, declared: Declared<Level, LevelChoice<Level>>): Field<Level, LevelChoice<Level>> =>
  declare(
    ofColumn<Level>(owner, isName, null, (name, find) => (name === null ? null : find(name))),
    { takes: "LEVEL", read: ([name]) => name },
    declared,
  );

/** On or off, for one value of another setting. */
export const toggleFor = <Value extends boolean | null>(
  owner: Owner,
  fallback: Value,
  declared: Declared<Value, LevelChoice<Value>>,
): Field<Value, LevelChoice<Value>> =>
  declare(
    ofColumn<Value>(
      owner,
      (value) => typeof value === "boolean" || value === fallback,
      fallback,
      (value) => value,
    ),
    { read: ([on]) => (on === "true") as Value },
    declared,
  );

/** Columns, chosen for one value of another setting. */
export const columnsFor = (
  owner: Owner,
  declared: Declared<string[], LevelChoice<string[]>>,
): Field<string[], LevelChoice<string[]>> =>
  declare(
    ofColumn<string[]>(owner, isNames, [], (all, _, fitting) => fitting.each(all, (name) => columnName(fitting, name))),
    { takes: "A,B", read: readList },
    declared,
  );

export const levels = (
  owner: Owner,
  declared: Declared<string[], LevelChoice<string[]>>,
): Field<string[], LevelChoice<string[]>> =>
  declare(
    ofColumn<string[]>(owner, isNames, [], (all, find, { each }) => each(all, find)),
    { takes: "LEVEL", repeats: true, read: (all) => all },
    declared,
  );
