// Choosing files, and starting over.

import { batch, signal } from "@preact/signals";
import type { SettingsFile } from "../../wasm/engine/settings/file.js";
import { choices, files, replaceChoices, session, undo, unsaved } from "./choices.js";
import { example, notice, view } from "./place.js";
import { onNewWorker, resume } from "./scheduler.js";
import { editingSheet, resetPerStudy } from "./selection.js";
import type { Chosen, Work } from "./session.js";
import { EMPTY, isSameFile, stepTo, workWith } from "./session.js";
import { wasRead } from "./settings.js";
import { startTiming } from "./timing.js";

export const axesFile = signal<File | null>(null);
/** A settings file that came before the data that it is for. */
export const waitingSettings = signal<{ name: string; saved: SettingsFile } | null>(null);

onNewWorker(async (api) => {
  const axes = axesFile.peek();
  if (axes) await api.setAxes(axes);
});

let touched = false;
for (const event of ["pointerdown", "keydown", "dragenter", "drop", "change"])
  addEventListener(event, () => (touched = true), { once: true, capture: true });
/** Whether a reload would lose nothing, not even an open file dialog. */
export const isUntouched = (): boolean =>
  !touched &&
  !waitingSettings.peek() &&
  !axesFile.peek() &&
  (example.peek() !== null || !Object.values(files.peek()).some(Boolean));

function leaveStudy(): void {
  resetPerStudy();
  if (files.value.expression && !axesFile.value) view.value = null;
}

function aboutWhatWasLeft(before: Work, next: Work, isOther: boolean): typeof notice.value {
  const isEmpty = ({ choices: stored }: Work) => Object.keys(stored).length === 0;
  if (isOther && isEmpty(next) && !isEmpty(before))
    return {
      text: "This is another expression file, so it starts with the default settings.",
      isError: false,
      action: { label: "Use my earlier choices", run: () => replaceChoices(before.choices) },
    };
  if (!isOther && before.choices.input?.typedSheet && !next.choices.input?.typedSheet)
    return {
      text: "The file has replaced the sheet that you edited.",
      isError: false,
      action: { label: "Bring my sheet back", run: undo },
    };
  return null;
}

/** Only the roles that are named change. `at` is when the user acted. */
export function chooseFiles(chosen: Partial<Chosen>, at = performance.now()): void {
  batch(() => {
    if (example.value !== null) closeStudy();
    const before = session.value.now;
    const next = workWith(session.value, chosen, wasRead);
    const isOther = !isSameFile(before.files.expression, next.files.expression);
    if (isOther) leaveStudy();
    editingSheet.value = false;
    session.value = stepTo(session.value, next);
    notice.value = aboutWhatWasLeft(before, next, isOther);
    startTiming(next.files.expression && next.files.experiment ? at : null);
  });
  resume();
}

/** Reads the same files from their first byte. Returns one that has changed on disk, which a browser will not read again. */
export async function readAgain(): Promise<keyof Chosen | undefined> {
  const now = files.value;
  const roles = ["expression", "experiment"] as const;
  const gone = await Promise.all(
    roles.map((role) =>
      now[role]
        ?.slice(0, 1)
        .arrayBuffer()
        .then(
          () => false,
          () => true,
        ),
    ),
  );
  if (gone.includes(true)) return roles[gone.indexOf(true)];
  const renewed = (file: File | null) => file && new File([file], file.name);
  if (files.value === now)
    session.value = {
      ...session.value,
      now: {
        files: { expression: renewed(now.expression), experiment: renewed(now.experiment) },
        choices: choices.value,
      },
    };
  resume();
}

function closeStudy(): void {
  leaveStudy();
  session.value = EMPTY;
  example.value = null;
  notice.value = null;
  startTiming(null);
}

export function startOver(): void {
  batch(() => {
    axesFile.value = null;
    waitingSettings.value = null;
    closeStudy();
  });
  resume();
}

export const mayDiscard = (): boolean =>
  !unsaved.value || example.value !== null || confirm("Your settings have not been saved. Discard them?");
