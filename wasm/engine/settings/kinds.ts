// Settings whose values do not depend on the study.

import * as v from "valibot";
import { InputError } from "../errors.js";
import { say } from "../messages.js";
import type { Field, Flag } from "./field.js";

/** What every kind is told. `flag` is the name of its usual flag. */
export type Declared<Value, Choice = Value> = Partial<Field<Value, Choice>> & {
  label: string;
  flag?: string | Flag<Choice>;
};

/** A field of some kind, whose `syntax` says how its usual flag is read. */
export function declare<Value, Choice = Value>(
  kind: Omit<Field<Value, Choice>, "label">,
  syntax: Omit<Flag<Choice>, "name">,
  { flag, ...declared }: Declared<Value, Choice>,
): Field<Value, Choice> {
  const usual = flag === undefined ? [] : [{ ...syntax, ...(typeof flag === "string" ? { name: flag } : flag) }];
  return { ...kind, ...declared, flags: [...usual, ...(declared.flags ?? [])] };
}

const accepting =
  <Value>(schema: v.GenericSchema) =>
  (value: unknown): value is Value =>
    v.is(schema, value);

export const isName = accepting<string | null>(v.nullable(v.string()));
export const isNames = accepting<string[]>(v.array(v.string()));

const LARGEST = 2 ** 31 - 1;

export function readWhole(text: string, flag: string, least: number, most = LARGEST): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InputError(say("notWhole", flag, text, least, most));
}

export function readOneOf<Value extends string>(text: string, what: string, allowed: Value[]): Value {
  if (allowed.includes(text as Value)) return text as Value;
  throw new InputError(say("notOneOf", what, text, allowed));
}

export const toggle = (declared: Declared<boolean>): Field<boolean> =>
  declare(
    { fallback: false, accepts: accepting(v.boolean()), control: { type: "check" } },
    { read: ([on]) => on === "true" },
    declared,
  );

/** On, off, or null to let the data decide. */
export const threeWay = (declared: Declared<boolean | null>): Field<boolean | null> =>
  declare({ fallback: null, accepts: accepting(v.nullable(v.boolean())) }, { read: ([on]) => on === "true" }, declared);

/** The first option is the default. The command spells "automatic" as "auto". */
export function oneOf<Value extends string>(options: Record<Value, string>, declared: Declared<Value>): Field<Value> {
  const values = Object.keys(options) as Value[];
  const spellings = values.map((value) => (value === "automatic" ? "auto" : value));
  return declare(
    {
      fallback: values[0] as Value,
      accepts: accepting(v.picklist(values)),
      control: { type: "menu", options: values.map((value) => [value, options[value]]) },
    },
    {
      takes: spellings.join("|"),
      read: ([text = ""], flag) => values[spellings.indexOf(readOneOf(text, flag, spellings))],
    },
    declared,
  );
}

export const text = (declared: Declared<string | null>): Field<string | null> =>
  declare({ fallback: null, accepts: isName }, { takes: "NAME", read: ([name]) => name }, declared);

/** With `empty`, which names that case in the page, the number may be null, and is by default. */
type Numeric<Value> = Declared<Value> &
  (null extends Value ? { empty: string } : { fallback: number; empty?: undefined });

function numeric<Value>(
  schema: v.GenericSchema,
  range: { min: number; max: number; step: number | "any" },
  syntax: Omit<Flag<number>, "name">,
  { empty, ...declared }: Numeric<Value>,
): Field<Value> {
  return declare(
    {
      fallback: null as Value,
      accepts: accepting(empty ? v.nullable(schema) : schema),
      control: { type: "number", ...range, empty },
    },
    syntax as Omit<Flag<Value>, "name">,
    declared as Declared<Value>,
  );
}

export const whole = <Value extends number | null = number>(
  least: number,
  declared: Numeric<NoInfer<Value>>,
): Field<Value> =>
  numeric<Value>(
    v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(LARGEST)),
    { min: least, max: LARGEST, step: 1 },
    { takes: "N", read: ([digits = ""], flag) => readWhole(digits, flag, least) },
    declared,
  );

function readShare([digits = ""]: string[], flag: string): number {
  if (digits.trim() !== "" && Number(digits) >= 0 && Number(digits) <= 1) return Number(digits);
  throw new InputError(say("notShare", flag, digits));
}

export const share = <Value extends number | null = number>(declared: Numeric<NoInfer<Value>>): Field<Value> =>
  numeric<Value>(
    v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    { min: 0, max: 1, step: "any" },
    { takes: "SHARE", read: readShare },
    declared,
  );

const lacking = <Part>(parts: Part[], others: Part[]): Part[] => {
  const known = new Set(others.map((part) => JSON.stringify(part)));
  return parts.filter((part) => !known.has(JSON.stringify(part)));
};

/** `stored`, with the change from `before` to `after`. What it holds that is not in force stays. */
export const edited = <Part>(stored: Part[], before: Part[], after: Part[]): Part[] => {
  const kept = lacking(stored, lacking(before, after));
  return [...kept, ...lacking(lacking(after, before), kept)];
};

/** A list whose flag may be repeated. */
export function list<Part>(
  isPart: (part: unknown) => boolean,
  takes: string,
  readPart: (text: string, flag: string) => Part,
  declared: Declared<Part[]>,
): Field<Part[]> {
  const field: Field<Part[]> = declare<Part[]>(
    {
      fallback: [],
      accepts: (value): value is Part[] => Array.isArray(value) && value.every(isPart),
      store: (value, stored = [], of) => edited(stored, of(field), value),
    },
    { takes, repeats: true, read: (texts, flag) => texts.map((each) => readPart(each, flag)) },
    declared,
  );
  return field;
}

export const names = (takes: string, declared: Declared<string[]>): Field<string[]> =>
  list(
    (part) => typeof part === "string",
    takes,
    (name) => name,
    declared,
  );
