// The engine's answers, as the views want them. Each is keyed by the files and the settings that
// it depends on, so a view can always tell whether what it holds is current.
import { type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Answer, Details, Question, Settings, SimulationOptions } from "../../wasm/engine/index.js";
import { type PcaResult, steadyFlips } from "../../wasm/engine/results/pca.js";
import { patched } from "../../wasm/engine/settings.js";
import type { Api, Outcome } from "../worker/client.js";
import type { SandboxResult } from "../worker/sandbox.js";
import { axesFile, files, idOf, opening } from "./files.js";
import { BACKGROUND, request, schedule, type Task, unschedule } from "./scheduler.js";
import { holdAxesSteady, settings as shared } from "./settings.js";

export type { SandboxResult };

export interface Shown<Value> {
  /** The last value that came. It is current only if `fresh`. */
  value?: Value;
  fresh: boolean;
  error?: string;
}

type Kind = "design" | "pca" | "pvca" | "all";
const QUESTIONS: { [Name in Question]?: [label: string, depends: Kind, priority?: number] } = {
  data: ["Preparing the data", "design", 1],
  sheetCells: ["", "design"],
  design: ["Checking the design", "design"],
  crossTable: ["Checking the design", "design"],
  pca: ["Fitting the axes", "pca"],
  pvca: ["Fitting variance components", "pvca"],
  outliers: ["Looking for outliers", "all", 3],
  quality: ["Checking the samples", "all", 4],
  correctionNotes: ["Correcting", "pvca", 1],
  projection: ["Placing the samples", "all", 1],
  heldOut: ["Holding samples out", "pca", BACKGROUND],
  separation: ["Shuffling the labels", "pca", BACKGROUND + 2],
  perItem: ["Fitting each item", "pvca", BACKGROUND],
  thresholdCurve: ["Fitting more components", "pvca", BACKGROUND],
  chance: ["Shuffling the sheet", "pvca", BACKGROUND + 3],
  checksums: ["Taking checksums", "design"],
  matrixFile: ["Writing the matrix", "all"],
  axesFile: ["Saving the axes", "all"],
};

function relevant(kind: Kind, { input, prepare, correct, pca, pvca, project, seed }: Settings): unknown[] {
  const corrected = [
    correct.method === "none" ? correct.batch : correct,
    correct.method === "reference" && [pca.group, pca.reference],
    seed,
  ];
  return [
    input,
    prepare,
    { design: [], pca: [corrected, pca], pvca: [corrected, pvca], all: [corrected, pca, pvca, project] }[kind],
  ];
}

interface Entry {
  result: Signal<{ value?: unknown; error?: string } | null>;
  task: Task;
  /** Each user's priority. */
  users: number[];
}

const entries = new Map<string, Entry>();
const KEPT = 30;

function entryFor(
  key: string,
  label: string,
  call: (api: Api) => Promise<Outcome<unknown>>,
  accept?: (value: unknown) => boolean,
): Entry {
  const result: Entry["result"] = signal(null);
  const finish: Task["finish"] = (outcome) => {
    if (outcome.kind === "fault") result.value = { error: outcome.message };
    else if (accept?.(outcome.value) ?? true) result.value = { value: outcome.value };
    if (outcome.kind === "fault" && !outcome.input) failed.add(entry);
  };
  const entry = entries.get(key) ?? { result, users: [], task: { priority: 0, label, call, finish } };
  entries.delete(key);
  entries.set(key, entry);
  for (const [old, { users }] of [...entries].slice(0, -KEPT)) if (users.length === 0) entries.delete(old);
  return entry;
}

const failed = new Set<Entry>();

/** Asks again for whatever failed through no fault of the input. */
export function retry(): void {
  for (const entry of failed) {
    entry.result.value = null;
    update(entry);
  }
  failed.clear();
}

function update(entry: Entry): void {
  entry.task.priority = Math.min(...entry.users);
  if (entry.users.length === 0) unschedule(entry.task);
  else if (!entry.result.peek()) schedule(entry.task);
}

/** `scope`: a value from another scope is never shown, not even dimmed. */
function useEntry<Value>(entry: Entry | null, priority: number, scope: string): Shown<Value> {
  useLayoutEffect(() => {
    if (!entry) return;
    entry.users.push(priority);
    update(entry);
    return () => {
      entry.users.splice(entry.users.indexOf(priority), 1);
      update(entry);
    };
  }, [entry, priority]);
  const last = useRef<{ value: Value; scope: string } | null>(null);
  const result = entry?.result.value;
  if (result?.error !== undefined || last.current?.scope !== scope) last.current = null;
  if (result && "value" in result) last.current = { value: result.value as Value, scope };
  return { value: last.current?.value, fresh: Boolean(result && "value" in result), error: result?.error };
}

let shownAxes: PcaResult | undefined;

/** If the new axes would turn the plot over, flips them in the settings instead of showing them. */
function keptSteady(settings: Settings, result: PcaResult): boolean {
  const { flips } = settings.pca;
  const current = JSON.stringify(relevant("pca", shared.peek())) === JSON.stringify(relevant("pca", settings));
  const steady = shownAxes && current && holdAxesSteady.peek() ? steadyFlips(shownAxes, result, flips) : flips;
  if (String(steady) === String(flips.toSorted((a, b) => a - b))) return true;
  holdAxesSteady.value = false;
  shared.value = patched(shared.peek(), { pca: { flips: steady } });
  return false;
}

export interface Wish {
  settings?: Settings;
  priority?: number;
  /** False: do not ask, for now. */
  when?: boolean;
}

export function useAnswer<Name extends Question>(
  name: Name,
  wish: Wish = {},
  ...details: Details<Name>
): Shown<Answer<Name>> {
  const settings = wish.settings ?? shared.value;
  const [label, depends, priority = 2] = QUESTIONS[name] ?? ["Working", "pca"];
  const scope = String([fileKey(), name === "projection" && idOf(axesFile.value)]);
  const key = JSON.stringify([scope, name, details, relevant(depends, settings)]);
  const accept = name === "pca" ? (value: unknown) => keptSteady(settings, value as PcaResult) : undefined;
  const wanted = opening.value.state === "open" && wish.when !== false;
  const entry = wanted ? entryFor(key, label, (api) => api.step(name, settings, details), accept) : null;
  const shown = useEntry<Answer<Name>>(entry, wish.priority ?? priority, scope);
  if (name === "pca" && shown.fresh && !wish.settings) shownAxes = shown.value as PcaResult;
  return shown;
}

export function useSandbox(options: Partial<SimulationOptions>): Shown<SandboxResult> {
  const entry = entryFor(JSON.stringify(options), "Simulating", (api) => api.sandbox(options));
  return useEntry(entry, 2, "sandbox");
}

/** Changes whenever a data file does. */
export const fileKey = (): string => String(Object.values(files.value).map(idOf).sort());

/** One answer, for a download. It is refused if the files change before it comes. */
export async function fetchAnswer<Name extends Question>(
  name: Name,
  settings: Settings,
  ...details: Details<Name>
): Promise<Answer<Name>> {
  const before = fileKey();
  const value = await request(QUESTIONS[name]?.[0] ?? "Working", (api) => api.step(name, settings, details));
  if (fileKey() !== before) throw new Error("The files changed meanwhile, so nothing was saved.");
  return value as Answer<Name>;
}

/** Runs a small study through the engine, so that the browser has compiled it well before it is needed. */
export async function warmUp(isIdle: () => boolean): Promise<void> {
  for (let round = 0; round < 10 && isIdle(); round++) await request("", (api) => api.warmUp(round), 2 * BACKGROUND);
}
