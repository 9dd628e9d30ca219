// What is picked, and which tabs are open. All views share it, and a new study starts without it.
import type { Signal } from "@preact/signals";
import { signal } from "@preact/signals";

const resets: (() => void)[] = [];

/** A signal that goes back to `initial` with each new study. */
export function perStudy<Value>(initial: Value): Signal<Value> {
  const state = signal(initial);
  resets.push(() => (state.value = initial));
  return state;
}

export function resetPerStudy(): void {
  for (const reset of resets) reset();
}

export const selectedSamples = perStudy<string[]>([]);
export const selectedItems = perStudy<string[]>([]);
export const editingSheet = perStudy(false);

export const toggled = <Value>(list: Value[], value: Value): Value[] =>
  list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
