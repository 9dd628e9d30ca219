// All that the user has said: the files, the choices, and their history. Everything on show follows from `now`.

import { FIELDS } from "../../wasm/engine/features/fields.js";
import { given } from "../../wasm/engine/present/format.js";
import type { Choices } from "../../wasm/engine/settings/settings.js";
import { unset } from "../../wasm/engine/settings/settings.js";

export interface Chosen {
  expression: File | null;
  experiment: File | null;
}

export interface Work {
  files: Chosen;
  choices: Choices;
}

export interface Session {
  now: Work;
  past: Work[];
  future: Work[];
}

export const EMPTY: Session = {
  now: { files: { expression: null, experiment: null }, choices: {} },
  past: [],
  future: [],
};

const MOST_STEPS = 200;

/** A step that can be undone. */
export const stepTo = ({ now, past }: Session, next: Work): Session => ({
  now: next,
  past: now.files.expression ? [...past.slice(1 - MOST_STEPS), now] : past,
  future: [],
});

export function undone(session: Session): Session {
  const { now, past, future } = session;
  const last = past.at(-1);
  return last ? { now: last, past: past.slice(0, -1), future: [...future, now] } : session;
}

export function redone(session: Session): Session {
  const { now, past, future } = session;
  const next = future.at(-1);
  return next ? { now: next, past: [...past, now], future: future.slice(0, -1) } : session;
}

/** A browser makes a new File each time that one is picked. */
export const isSameFile = (a: File | null, b: File | null): boolean => a?.name === b?.name && a?.size === b?.size;

/**
 * The work with other files. Choices belong to an expression file: they come back with it, and
 * another file starts without them, unless it replaces one that `wasRead` says never opened.
 */
export function workWith(
  { now, past, future }: Session,
  chosen: Partial<Chosen>,
  wasRead: (file: File) => boolean,
): Work {
  const files = { ...now.files, ...chosen };
  const { expression } = now.files;
  const own = [...future, ...past, now].findLast((work) => isSameFile(work.files.expression, files.expression));
  const source = own ?? (expression && wasRead(expression) ? undefined : now);
  if (!source) return { files, choices: {} };
  const { key, sheetWorksheet, typedSheet } = FIELDS.input;
  const outdated = isSameFile(source.files.experiment, files.experiment)
    ? given("experiment" in chosen && typedSheet)
    : [key, sheetWorksheet, typedSheet];
  return { files, choices: unset(source.choices, ...outdated) };
}
