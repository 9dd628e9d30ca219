// Runs the engine's work one call at a time, most urgent first. Less urgent work gives way, and
// resumes later from its last finished step.

import { signal } from "@preact/signals";
import { InputError } from "../../wasm/engine/errors.js";
import { BACKGROUND } from "../../wasm/engine/features/feature.js";
import type { Message } from "../../wasm/engine/index.js";
import { say } from "../../wasm/engine/messages.js";
import { type Api, Engine, type Outcome } from "../worker/client.js";

import { nextTask } from "./next-task.js";

export type Finished<Value> = { value: Value } | { refusal: Message };

export interface Task {
  /** Lower runs first. */
  priority: number;
  /** For the status line: "Fitting the axes". Empty for work that nobody waits for. */
  label: string;
  call(api: Api): Promise<Outcome<unknown>>;
  finish(outcome: Finished<unknown>): void;
}

export const activity = signal<{ label: string; progress: number | null; background: boolean } | null>(null);
export const cancelled = signal(false);

const tasks = new Set<Task>();
const crashed = new WeakSet<Task>();
const progressOf = new WeakMap<Task, number>();
let running: Task | undefined;
let engine: Engine | undefined;
let restore: (api: Api) => Promise<void> = async () => {};

/** Says how to give a new worker what the last one had. */
export function onNewWorker(work: (api: Api) => Promise<void>): void {
  restore = work;
}

function show(task: Task, progress: number | null): void {
  activity.value = task.label ? { label: task.label, progress, background: task.priority >= BACKGROUND } : null;
}

/** Starts a worker, unless one is alive. */
export function liveEngine(): Engine {
  if (!engine?.alive)
    engine = new Engine(
      (share) => running && show(running, share),
      (api) => restore(api),
    );
  return engine;
}

function deliver(task: Task, outcome: Exclude<Outcome<unknown>, { kind: "pending" }>): void {
  const finish = () =>
    task.finish(outcome.kind === "crashed" ? { refusal: say("engineStopped", outcome.why) } : outcome);
  // Work that is waited for starts before the page shows this result. Background work starts after
  // the page has asked for what follows from it.
  if (task.priority > 0 && [...tasks].some(({ priority }) => priority < BACKGROUND)) nextTask().then(finish);
  else finish();
}

async function work(): Promise<void> {
  while (!running && !cancelled.peek() && tasks.size > 0) {
    const task = [...tasks].reduce((best, each) => (each.priority < best.priority ? each : best));
    running = task;
    show(task, progressOf.get(task) ?? null);
    const outcome = await liveEngine().call(task.call);
    running = undefined;
    if (!tasks.has(task) || (cancelled.peek() && outcome.kind !== "value")) continue;
    if (outcome.kind === "pending") {
      if (outcome.progress !== null) progressOf.set(task, outcome.progress);
    } else if (outcome.kind === "crashed" && !crashed.has(task)) {
      // One more try, in a new worker: the fault may have been another task's, or the browser's.
      crashed.add(task);
    } else {
      tasks.delete(task);
      crashed.delete(task);
      deliver(task, outcome);
    }
  }
  if (!running) activity.value = null;
}

export function schedule(task: Task): void {
  tasks.add(task);

  if (running && running.priority > task.priority && running.priority > 0) engine?.interrupt();
  queueMicrotask(work);
}

/** `interrupt`: also stop it if it is running. */
export function unschedule(task: Task, interrupt = true): void {
  tasks.delete(task);
  if (running === task && interrupt) engine?.interrupt();
}

/** Runs one call to its end. Rejects with a message for the user. */
export function request<Value>(
  label: string,
  call: (api: Api) => Promise<Outcome<Value>>,
  priority = 1,
): Promise<Value> {
  if (priority < BACKGROUND) resume();
  return new Promise((resolve, reject) =>
    schedule({
      priority,
      label,
      call,
      finish: (outcome) =>
        "value" in outcome ? resolve(outcome.value as Value) : reject(new InputError(outcome.refusal)),
    }),
  );
}

/** Stops all work until `resume`, which a new file, setting or download calls too. */
export function cancel(): void {
  cancelled.value = true;
  engine?.interrupt();
  // A step that does not give way at once is ended with its worker.
  const task = running;
  setTimeout(() => cancelled.peek() && task && running === task && engine?.end("cancelled"), 200);
}

export function resume(): void {
  cancelled.value = false;
  queueMicrotask(work);
}
