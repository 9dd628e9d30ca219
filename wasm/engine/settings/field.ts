// A setting, declared once. Its type, its check in a file, its flags, its help and its control all follow from this.

import type { Message } from "../../built/core.js";
import type { Code } from "../messages.js";
import type { Held, Pipeline } from "../pipeline.js";

export interface Derived<Value> {
  value: Value;
  why: Message;
}

/** What a setting may look at while it is resolved. */
export interface Fitting {
  pipeline: Pipeline;
  /** The study with the exclusions and edits in force. */
  study(): Held<"Study">;
  /** The study before them. */
  whole(): Held<"Study">;
  /** Another setting, as it is in force. */
  of<Value>(field: { fallback: Value }): Value;
  /** What `check` makes of each part of a choice. The parts that it refuses are set aside. */
  each<Part, Value>(parts: Part[], check: (part: Part) => Value): Value[];
}

export interface Flag<Choice = unknown> {
  name: string;
  /** What follows it, for the help: "COLUMN". Unset for a switch. */
  takes?: string;
  repeats?: boolean;
  /** The commands that take it. Unset: the one named as its section is, or else all. */
  commands?: string[] | "all";
  help?: string;
  /** Gets a switch as "true" or "false". Undefined leaves the setting alone. */
  read?(texts: string[], flag: string): Choice | undefined;
}

export type Control<Value> =
  | { type: "check" }
  | { type: "menu"; options: (readonly [value: Value, text: string])[] }
  | { type: "number"; min: number; max: number; step: number | "any"; empty?: string };

/** `Choice` is what is stored of the user's choice, and `Value` what is then in force. */
export interface Field<Value, Choice = Value> {
  label: string;
  help?: string;
  fallback: Value;
  /** Whether a settings file may hold this. */
  accepts(choice: unknown): choice is Choice;
  /** The value that a choice gives in this study. Throws if the study lacks what it names; undefined passes it over. */
  check?(choice: Choice, fitting: Fitting): Value | undefined;
  /** The default for this study, if it is not the fallback. */
  derive?(fitting: Fitting): Derived<Value> | undefined;
  /** What to store when the user sets `value` in the page. The functions give any setting before and after the change. */
  store?(value: Value, stored: Choice | undefined, before: Fitting["of"], after: Fitting["of"]): Choice;
  /** The page guesses it. The command and programs leave it at the fallback unless they name it. */
  guessed?: boolean;
  /** It has no effect while that setting is at its fallback, except in these commands. */
  requires?: { field: { fallback: unknown; flags?: Flag[] }; except?: string[] };
  /** The messages that this setting is the answer to. */
  mends?: Code[];
  flags?: Flag<Choice>[];
  control?: Control<Value>;
}

export type AnyField = Field<unknown, unknown>;

export const isField = (part: object): part is AnyField => "fallback" in part;

/** Whether its value can depend on the study. */
export const isFitted = (field: AnyField): boolean => field.check !== undefined || field.derive !== undefined;

/** A derived default, unless there is nothing to propose. */
export const proposed = <Value>(value: Value | null | undefined, why: Message): Derived<Value> | undefined =>
  value === null || value === undefined ? undefined : { value, why };
