// The settings, with their history, and what is selected. All views share them.
import { computed, signal } from "@preact/signals";
import { defaultSettings, patched, type Settings, type SettingsPatch } from "../../wasm/engine/settings.js";

import { notice } from "./place.js";
import { resume } from "./scheduler.js";

export const settings = signal<Settings>(defaultSettings);
export const selectedSamples = signal<string[]>([]);
export const selectedItems = signal<string[]>([]);

const past = signal<Settings[]>([]);
const future = signal<Settings[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Whether the user has changed something since the settings were last saved or loaded. */
export const unsaved = signal(false);
addEventListener("beforeunload", (event) => {
  if (unsaved.value) event.preventDefault();
});

/** Whether the latest change was the user's own, and no flip: only then are axes kept from turning. */
export const holdAxesSteady = signal(false);

/** A step that can be undone. */
export function replaceSettings(next: Settings): void {
  holdAxesSteady.value = false;
  past.value = [...past.value.slice(-199), settings.value];
  future.value = [];
  settings.value = next;
  resume();
}

export function change(patch: SettingsPatch): void {
  const next = patched(settings.value, patch);
  if (JSON.stringify(next) === JSON.stringify(settings.value)) return;
  replaceSettings(next);
  holdAxesSteady.value = patch.pca?.flips === undefined;
  unsaved.value = true;
}

function travel(from: typeof past, to: typeof past): void {
  const target = from.value.at(-1);
  if (!target) return;
  holdAxesSteady.value = false;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, settings.value];
  settings.value = target;
  notice.value = null;
  resume();
  unsaved.value = true;
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export function forgetHistory(): void {
  past.value = [];
  future.value = [];
}

export function resetSettings(): void {
  replaceSettings(defaultSettings);
  forgetHistory();
  selectedSamples.value = [];
  selectedItems.value = [];
  unsaved.value = false;
}

export const toggled = <Value>(list: Value[], value: Value): Value[] =>
  list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
