// The engine's answers, as the views want them. Each is keyed by the files and the settings that
// it depends on, so a view can always tell whether what it holds is current.

import { type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BACKGROUND } from "../../wasm/engine/features/feature.js";
import type { Answer, Details, Question } from "../../wasm/engine/features/index.js";
import { describe } from "../../wasm/engine/features/index.js";
import type { Message, Settings, SimulationOptions } from "../../wasm/engine/index.js";
import { hasCode } from "../../wasm/engine/messages.js";
import type { Resolution } from "../../wasm/engine/settings/resolve.js";
import type { Choices } from "../../wasm/engine/settings/settings.js";
import type { Api, Outcome } from "../worker/client.js";
import type { SandboxResult } from "../worker/sandbox.js";
import { files, session } from "./choices.js";
import { axesFile } from "./files.js";
import { request, schedule, type Task, unschedule } from "./scheduler.js";
import { fileKey, idOf, numbered, settings, settled } from "./settings.js";

export type { SandboxResult };

export interface Shown<Value> {
  /** The last value that came. It is current only if `fresh`. */
  value?: Value;
  fresh: boolean;
  error?: Message;
}

interface Entry {
  result: Signal<{ value?: unknown; error?: Message } | null>;
  task: Task;
  /** Each user's priority. */
  users: number[];
}

const entries = new Map<string, Entry>();
const KEPT = 30;

function entryFor(key: string, label: string, call: (api: Api) => Promise<Outcome<unknown>>): Entry {
  const result: Entry["result"] = signal(null);
  const finish: Task["finish"] = (outcome) => {
    result.value = "refusal" in outcome ? { error: outcome.refusal } : outcome;
    if ("refusal" in outcome && hasCode(outcome.refusal, "engineStopped", "outOfMemory")) failed.add(entry);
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

export interface QueryOptions {
  /** Instead of those in force. */
  settings?: Settings;
  priority?: number;
  /** False: do not ask, for now. */
  when?: boolean;
}

export function useAnswer<Name extends Question>(
  name: Name,
  options: QueryOptions = {},
  ...details: Details<Name>
): Shown<Answer<Name>> {
  const now = options.settings ?? settings.value;
  const sent = numbered(files.value);
  const { label, reads, priority = 2 } = describe(name, details);
  const key = JSON.stringify([
    fileKey.value,
    idOf(axesFile.value),
    name,
    details,
    now.input,
    reads.map((section) => now[section]),
  ]);
  const wanted = (settled.value || reads.length === 0) && sent.length > 0 && options.when !== false;
  const entry = wanted ? entryFor(key, label, (api) => api.step(name, sent, now, details)) : null;
  return useEntry(entry, options.priority ?? priority, fileKey.value);
}

export function useSandbox(options: Partial<SimulationOptions>): Shown<SandboxResult> {
  const entry = entryFor(JSON.stringify(options), "Simulating", (api) => api.sandbox(options));
  return useEntry(entry, 2, "sandbox");
}

export interface Snapshot {
  choices: Choices;
  settings: Settings;
  ask<Name extends Question>(name: Name, ...details: Details<Name>): Promise<Answer<Name>>;
}

/** The present work, for a download. Its answers stay of this work, whatever the user changes meanwhile. */
export async function snapshot(): Promise<Snapshot> {
  const { files: chosen, choices } = session.value.now;
  const call = (name: Question, label: string, under: Choices, details: unknown[]) =>
    request(label, (api) => api.step(name, numbered(chosen), under, details));
  const { settings: inForce } = (await call("resolve", "", choices, [])) as Resolution;
  const ask = (name: Question, ...details: unknown[]) => call(name, describe(name, details).label, inForce, details);
  return { choices, settings: inForce, ask: ask as Snapshot["ask"] };
}

export const fetchAnswer: Snapshot["ask"] = async (name, ...details) => (await snapshot()).ask(name, ...details);

/** Runs a small study through the engine, so that the browser has compiled it well before it is needed. */
export async function warmUp(isIdle: () => boolean): Promise<void> {
  for (let round = 0; round < 10 && isIdle(); round++) await request("", (api) => api.warmUp(round), 2 * BACKGROUND);
}
