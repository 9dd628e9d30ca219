// The chosen files, and opening them: reading, and fitting the settings to what they hold.
import { batch, signal } from "@preact/signals";
import type { Inspection } from "../../wasm/engine/analysis.js";
import { patched, type Settings, type SettingsPatch } from "../../wasm/engine/settings.js";
import type { Api } from "../worker/client.js";
import { editingSheet, example, notice } from "./place.js";
import { onNewWorker, request, resume, schedule, type Task, unschedule } from "./scheduler.js";
import {
  change,
  forgetHistory,
  holdAxesSteady,
  resetSettings,
  selectedSamples,
  settings,
  unsaved,
} from "./settings.js";
import { startTiming } from "./timing.js";

export interface Chosen {
  expression: File | null;
  experiment: File | null;
}

export const files = signal<Chosen>({ expression: null, experiment: null });
export const axesFile = signal<File | null>(null);
export const inspection = signal<Inspection | null>(null);
/** Results are asked for, and shown, only while this is "open". */
export const opening = signal<{ state: "none" | "reading" | "open" } | { state: "failed"; message: string }>({
  state: "none",
});

let touched = false;
addEventListener("pointerdown", () => (touched = true), { once: true });
addEventListener("keydown", () => (touched = true), { once: true });
/** Whether a reload would lose nothing, not even an open file dialog. */
export const isUntouched = (): boolean =>
  !touched && (example.peek() !== null || !Object.values(files.peek()).some(Boolean));

const ids = new WeakMap<File, number>();
let nextId = 0;
export function idOf(file: File | null): number {
  if (file && !ids.has(file)) ids.set(file, nextId++);
  return (file && ids.get(file)) ?? -1;
}

function send(api: Api): Promise<void> {
  const numbered = (file: File | null) => file && { id: idOf(file), file };
  return api.setFiles(numbered(files.peek().expression), numbered(files.peek().experiment));
}

onNewWorker(async (api) => {
  await send(api);
  const axes = axesFile.peek();
  if (axes) await api.setAxes(axes);
});

/** Takes settings that were fitted to the files, and says what they lost. */
function adopt(fitted: Settings): void {
  const { correct, input, pca } = settings.value;
  const lost = [
    correct.method !== fitted.correct.method && `the correction for ${correct.batch}`,
    correct.method === fitted.correct.method &&
      correct.referenceBatch !== fitted.correct.referenceBatch &&
      `the reference batch ${correct.referenceBatch}`,
    pca.group === fitted.pca.group && pca.reference !== fitted.pca.reference && `the centring on ${pca.reference}`,
    input.exclude.length > fitted.input.exclude.length && "some exclusions",
  ].filter(Boolean);
  if (lost.length > 0)
    notice.value = {
      text: `Switched off, because the study no longer has what it needs: ${lost.join("; ")}.`,
      isError: false,
    };
  if (JSON.stringify(fitted) === JSON.stringify(settings.value)) return;
  settings.value = fitted;
}

let task: Task | undefined;

/** `fit`: adapt the settings to the files. `abandon`: what is being read now is no longer wanted. */
export function open(fit = true, abandon = false): void {
  if (task) unschedule(task, abandon);
  const given = settings.peek();
  const wanted = files.peek().expression !== null;
  opening.value = { state: wanted ? "reading" : "none" };
  let found: Inspection | null = null;
  task = {
    priority: 0,
    label: wanted ? "Reading the files" : "",
    async call(api) {
      await send(api);
      if (!wanted) return { kind: "value", value: null };
      const opened = await api.open(given, fit);
      found = opened.inspection;
      return opened.outcome;
    },
    finish: (outcome) =>
      batch(() => {
        inspection.value = found;
        const { expression, experiment } = files.value;
        if (found?.swapped) files.value = { expression: experiment, experiment: expression };
        if (outcome.kind === "fault") {
          opening.value = { state: "failed", message: outcome.message };
        } else if (settings.value !== given && wanted) {
          open(fit);
        } else if (wanted) {
          holdAxesSteady.value = false;
          if (fit) adopt(outcome.value as Settings);
          opening.value = { state: "open" };
        }
      }),
  };
  schedule(task);
  resume();
}

/** Changes how the files are read, which may change the columns that the other settings name. */
export function changeReading(input: SettingsPatch["input"]): void {
  batch(() => {
    change({ input });
    open();
  });
}

/** Excludes samples or retypes columns, which may take away a level or a factor that the other settings name. */
export function changeStudy(input: SettingsPatch["input"]): void {
  change({ input });
  const refit = async (): Promise<void> => {
    const given = settings.peek();
    const fitted = await request("", (api) => api.step("fitSettings", given, [false]), 0);
    if (opening.peek().state !== "open") return;
    return settings.peek() === given ? adopt(fitted as Settings) : refit();
  };
  // The views report a study that cannot be made.
  refit().catch(() => {});
}

export function exclude(samples: string[]): void {
  changeStudy({ exclude: [...new Set([...settings.value.input.exclude, ...samples])] });
  selectedSamples.value = selectedSamples.value.filter((name) => !samples.includes(name));
}

/** Only the roles that are named change. `at` is when the user acted. */
export function chooseFiles(chosen: Partial<Chosen>, at = performance.now()): void {
  batch(() => {
    const axes = axesFile.value;
    if (example.value !== null) startOver();
    axesFile.value = axes;
    const before = files.value;
    files.value = { ...before, ...chosen };
    notice.value = null;
    selectedSamples.value = [];
    const input: SettingsPatch["input"] = {
      ...("expression" in chosen ? { worksheet: null, decimal: "automatic", samplesIn: "automatic" } : {}),
      ...("experiment" in chosen ? { sheetWorksheet: null, key: null, typedSheet: null } : {}),
    };
    // Earlier settings were for other files, so they cannot be gone back to.
    forgetHistory();
    settings.value = patched(settings.value, { input });
    editingSheet.value = false;
    startTiming(files.value.expression && files.value.experiment ? at : null);
    open(true, before.expression !== files.value.expression);
  });
}

export function startOver(): void {
  batch(() => {
    files.value = { expression: null, experiment: null };
    axesFile.value = null;
    example.value = null;
    notice.value = null;
    resetSettings();
    startTiming(null);
    open(true, true);
  });
}

export const mayDiscard = (): boolean =>
  !unsaved.value || example.value !== null || confirm("Your settings have not been saved. Discard them?");
