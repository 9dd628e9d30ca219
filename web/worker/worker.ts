// The engine, off the page's thread.
import { expose } from "comlink";
import {
  Analysis,
  type Files,
  InputError,
  Interrupted,
  Pending,
  type Question,
  type Settings,
  type SimulationOptions,
  type Source,
} from "../../wasm/engine/index.js";
import type { Table } from "../../wasm/engine/output/tables.js";
import { fileSource } from "./file-source.js";
import { GovernedWorker } from "./governed.js";
import { runSandbox } from "./sandbox.js";
import { warmUp } from "./warm-up.js";

// Emscripten starts its threads with `new Worker`.
globalThis.Worker = GovernedWorker;

export type Outcome<Value> =
  | { kind: "value"; value: Value }
  | { kind: "pending"; progress: number | null }
  /** `input` faults are the user's to fix; after any other, the worker is not to be trusted. */
  | { kind: "fault"; input: boolean; message: string };

/** A file, and a number that is the same each time that file is sent. */
export type Numbered = { id: number; file: File };

let analysis: Analysis;
let sandbox: Analysis;
let sources = new Map<number, Source>();
let onRead: (share: number) => void;

async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { kind: "value", value: await work() };
  } catch (error) {
    if (error instanceof Pending) return { kind: "pending", progress: error.progress };
    if (error instanceof Interrupted) return { kind: "pending", progress: null };
    return { kind: "fault", input: error instanceof InputError, message: (error as Error).message };
  }
}

const api = {
  /** While `stop[0]` is set, computations give way. It needs shared memory. `lock` is held for life. */
  async start(stop: Int32Array | null, lock: string, reportRead: (share: number) => void) {
    onRead = reportRead;
    if (navigator.locks)
      await new Promise((held) => navigator.locks.request(lock, () => new Promise(() => held(true))));
    analysis = await Analysis.create({ observe: () => stop !== null && Atomics.load(stop, 0) !== 0 });
    sandbox = analysis.another();
  },

  setFiles(expression: Numbered | null, experiment: Numbered | null) {
    // The same source object for the same file lets the engine keep what it has read.
    sources = new Map(
      [expression, experiment].flatMap((each) =>
        each ? [[each.id, sources.get(each.id) ?? fileSource(each.file, onRead)]] : [],
      ),
    );
    const files = { expression: sources.get(expression?.id ?? -1), experiment: sources.get(experiment?.id ?? -1) };
    return files.expression ? analysis.setFiles(files as Files) : analysis.close();
  },

  setAxes: (file: File) => attempt(() => analysis.setAxes(file)),
  /** Reads the files. With `fit`, the outcome is the settings, adapted to them. */
  async open(settings: Settings, fit: boolean) {
    const outcome = await attempt<unknown>(() => analysis.step(fit ? "fitSettings" : "sheetCells", settings));
    const inspection = await analysis.inspect(settings).catch(() => null);
    return { outcome, inspection };
  },
  step: (name: Question, settings: Settings, details: unknown[]) =>
    attempt<unknown>(() => analysis.step(name, settings, ...(details as []))),
  tsv: (table: Table) => attempt(() => analysis.tsv(table)),
  simulate: (options: Partial<SimulationOptions>) => attempt(() => analysis.simulate(options)),
  sandbox: (options: Partial<SimulationOptions>) => attempt(() => runSandbox(sandbox, options)),
  warmUp: (round: number) => attempt(() => warmUp(sandbox, round)),
  usage: () => ({ ...analysis.usage(), threads: analysis.threads }),
};

export type WorkerApi = typeof api;
expose(api);
// For tests and for a look in the browser's tools.
Object.assign(globalThis, { usage: api.usage });
