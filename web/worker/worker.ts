// The engine, off the page's thread.

import { expose } from "comlink";
import type { Message } from "../../wasm/engine/index.js";
import {
  Analysis,
  InputError,
  Interrupted,
  Pending,
  type Question,
  type SimulationOptions,
  type Source,
} from "../../wasm/engine/index.js";
import type { Table } from "../../wasm/engine/present/table.js";
import type { Choices } from "../../wasm/engine/settings/settings.js";
import { fileSource } from "./file-source.js";
import { GovernedWorker } from "./governed.js";
import { runSandbox } from "./sandbox.js";
import { warmUp } from "./warm-up.js";

// Emscripten starts its threads with `new Worker`.
globalThis.Worker = GovernedWorker;

export type Outcome<Value> =
  | { kind: "value"; value: Value }
  | { kind: "pending"; progress: number | null }
  | { kind: "refused"; refusal: Message }
  /** The worker is no longer to be trusted. */
  | { kind: "crashed"; why: string };

/** The expression file and perhaps the sheet, each with a number that is the same each time it is sent. */
export type Sent = { id: number; file: File }[];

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
    if (error instanceof InputError) return { kind: "refused", refusal: error.detail };
    return { kind: "crashed", why: (error as Error).message };
  }
}

/** The same source for the same file lets the engine keep what it has read. */
function use(files: Sent): void {
  if (String(files.map(({ id }) => id)) === String([...sources.keys()])) return;
  sources = new Map(files.map(({ id, file }) => [id, sources.get(id) ?? fileSource(file, onRead)]));
  const [expression, experiment] = sources.values();
  if (expression) analysis.setFiles({ expression, experiment });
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

  close() {
    use([]);
    return attempt(() => analysis.close());
  },
  setAxes: (file: File) => attempt(() => analysis.setAxes(file)),
  /** Reads the files, and resolves the choices for them. */
  async open(files: Sent, choices: Choices) {
    use(files);
    const outcome = await attempt(() => analysis.step("resolve", choices));
    return { outcome, inspection: await analysis.inspect(choices).catch(() => null) };
  },
  step(name: Question, files: Sent, choices: Choices, details: unknown[]) {
    use(files);
    return attempt<unknown>(() => analysis.step(name, choices, ...(details as [])));
  },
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
