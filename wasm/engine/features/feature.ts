// What a feature declares, beside its settings.
import type { Pipeline } from "../pipeline.js";
import type { Section } from "../present/section.js";
import type { Flag } from "../settings/field.js";
import type { SectionName, Settings } from "../settings/settings.js";

/** The settings that a step may see. A step that looks at more does not compile. */
export type Reads<Names extends SectionName> = Pick<Settings, Names>;

/** From this priority on, work is in the background. */
export const BACKGROUND = 10;

export interface QuestionOf<Seen> {
  answer(pipeline: Pipeline, settings: Seen, ...details: never[]): unknown;
  /** For the status line: "Fitting the axes". */
  label: string;
  /** Lower runs first in the page. Unset: 2. */
  priority?: number;
}

/** What to compute beyond the usual. The command passes its flags, and `everything` if it writes all results. */
export type Extras = Record<string, string | string[] | boolean | undefined>;

export interface CommandOf<Result> {
  /** For the help. */
  about: string;
  /** The features whose sections come before this one's. */
  after: string[];
  /** Flags that are no settings. They arrive as extras. */
  flags: Flag[];
  json(result: Result): object;
  files?(result: Result, extras: Extras): [path: string, text: string][];
}

export interface Feature<Names extends SectionName, Questions, Result> {
  title: string;
  /** All that its answers depend on. They are given no other settings, and are keyed by these. */
  reads: Names[];
  questions: Questions;
  /** Null if there is nothing to run. */
  compute(pipeline: Pipeline, settings: Reads<NoInfer<Names>>, extras: Extras): Result | null;
  /** It has no settings to look at, so it can tell only what ran. */
  present(result: Result): Section;
  command?: CommandOf<Result>;
}

export const feature = <
  Names extends SectionName,
  Questions extends { [Name in keyof Questions]: QuestionOf<Reads<NoInfer<Names>>> },
  Result,
>(
  declared: Feature<Names, Questions, Result>,
): Feature<Names, Questions, Result> => declared;
