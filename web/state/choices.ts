// The session, and the ways to change its choices.

import { batch, computed, signal } from "@preact/signals";
import type { Choices } from "../../wasm/engine/settings/settings.js";
import { unset } from "../../wasm/engine/settings/settings.js";
import { notice } from "./place.js";
import { resume } from "./scheduler.js";
import type { Session } from "./session.js";
import { EMPTY, redone, stepTo, undone } from "./session.js";

export const session = signal<Session>(EMPTY);
export const files = computed(() => session.value.now.files);
export const choices = computed(() => session.value.now.choices);
export const canUndo = computed(() => session.value.past.length > 0);
export const canRedo = computed(() => session.value.future.length > 0);

/** The choices as they were when last saved, loaded or given by an example. */
export const savedChoices = signal<Choices>({});
export const unsaved = computed(
  () => JSON.stringify(choices.value) !== JSON.stringify(savedChoices.value) && Object.keys(choices.value).length > 0,
);
addEventListener("beforeunload", (event) => {
  if (unsaved.value) event.preventDefault();
});

export function replaceChoices(next: Choices): void {
  if (JSON.stringify(next) !== JSON.stringify(choices.value))
    session.value = stepTo(session.value, { files: files.value, choices: next });
  resume();
}

/** Leaves these settings to their defaults again. */
export const forget = (...fields: object[]): void => replaceChoices(unset(choices.value, ...fields));

function travel(move: (from: Session) => Session): void {
  batch(() => {
    session.value = move(session.value);
    notice.value = null;
  });
  resume();
}

export const undo = (): void => travel(undone);
export const redo = (): void => travel(redone);
