// The settings in force. The engine resolves them whenever the files or the choices change.
import { batch, computed, signal } from "@preact/signals";
import type { Message } from "../../wasm/engine/index.js";
import type { Inspection } from "../../wasm/engine/input/files.js";
import { given } from "../../wasm/engine/present/format.js";
import { isFitted } from "../../wasm/engine/settings/field.js";
import type { Resolution } from "../../wasm/engine/settings/resolve.js";
import type { Choices, Settings, SettingsPatch, Slot } from "../../wasm/engine/settings/settings.js";
import { assemble, fallbacks, patched, valueAt, withValues } from "../../wasm/engine/settings/settings.js";
import type { Sent } from "../worker/worker.js";
import { choices, files, replaceChoices, session } from "./choices.js";
import type { Finished, Task } from "./scheduler.js";
import { schedule, unschedule } from "./scheduler.js";
import type { Chosen } from "./session.js";
import { workWith } from "./session.js";

const ids = new WeakMap<File, number>();
let nextId = 0;
export function idOf(file: File | null): number {
  if (file && !ids.has(file)) ids.set(file, nextId++);
  return (file && ids.get(file)) ?? -1;
}

/** The files as the worker takes them. Every question carries its own, so none is answered of others. */
export const numbered = ({ expression, experiment }: Chosen): Sent =>
  given(expression, expression && experiment).map((file) => ({ id: idOf(file), file }));

/** Changes whenever a data file does, but not when the two change places. */
export const fileKey = computed(() => String(Object.values(files.value).map(idOf).sort()));

/** Other settings, such as a threshold or the axes on show, are in force as they are chosen. */
const needsEngine = ({ field, section }: Slot): boolean => section === "input" || isFitted(field);

const wanted = computed(() =>
  JSON.stringify([fileKey.value, assemble((slot) => (needsEngine(slot) ? valueAt(choices.value, slot) : undefined))]),
);

interface Resolved {
  key: string;
  files: string;
  /** After a failure, the last one for these files. */
  resolution?: Resolution;
  refusal?: Message;
  inspection: Inspection | null;
}

const resolved = signal<Resolved | null>(null);
const ofTheseFiles = computed(() => (resolved.value?.files === fileKey.value ? resolved.value : null));
const isAnswered = computed(() => resolved.value?.key === wanted.value);

export const resolution = computed(() => ofTheseFiles.value?.resolution);
export const inspection = computed(() => ofTheseFiles.value?.inspection);
/** Why the files cannot be read under the present choices. */
export const failure = computed(() => (isAnswered.value ? resolved.value?.refusal : undefined));
/** Results are asked for, and shown as current, only while this holds. */
export const settled = computed(() => isAnswered.value && !failure.value && resolution.value !== undefined);

/** What the user has just set. The controls show it until the engine has answered. */
const awaited = signal<{ key: string; values: Choices }>({ key: "", values: {} });
const pending = computed(
  (): Choices => (!isAnswered.value && awaited.value.key === wanted.value ? awaited.value.values : {}),
);

export const settings = computed(() => {
  const known = patched(resolution.value?.settings ?? fallbacks, pending.value as SettingsPatch);
  const direct = patched(fallbacks, choices.value as SettingsPatch);
  return assemble<Settings>((slot) => valueAt(isFitted(slot.field) ? known : direct, slot));
});

/** Stores what the user has set, and nothing else. */
export function change(values: SettingsPatch): void {
  batch(() => {
    const earlier = pending.value;
    replaceChoices(withValues(choices.value, values, settings.value));
    awaited.value = { key: wanted.value, values: patched(earlier, values) };
  });
}

const read = new WeakSet<File>();
export const wasRead = (file: File): boolean => read.has(file);

function accept(key: string, outcome: Finished<Resolution>, found: Inspection | null): void {
  const { expression, experiment } = files.value;
  const answer =
    "refusal" in outcome ? { refusal: outcome.refusal, resolution: resolution.value } : { resolution: outcome.value };
  resolved.value = { key, files: fileKey.value, inspection: found, ...answer };
  if (found?.swapped)
    session.value = {
      ...session.value,
      now: workWith(session.value, { expression: experiment, experiment: expression }, wasRead),
    };
  if ("value" in outcome && files.value.expression) read.add(files.value.expression);
}

let task: Task | undefined;
let reading: File | null = null;

function ask(key: string): void {
  const { files: chosen, choices: stored } = session.peek().now;
  if (task) unschedule(task, chosen.expression !== reading);
  reading = chosen.expression;
  let found: Inspection | null = null;
  task = {
    priority: 0,
    label: reading && !resolution.peek() ? "Reading the files" : "",
    async call(api) {
      if (!chosen.expression) return api.close();
      const { outcome, inspection: seen } = await api.open(numbered(chosen), stored);
      found = seen;
      return outcome;
    },
    finish: (outcome) =>
      chosen.expression && key === wanted.peek() && batch(() => accept(key, outcome as Finished<Resolution>, found)),
  };
  schedule(task);
}

wanted.subscribe(ask);
