// Loads the WebAssembly core and turns its faults into exceptions.
import type { Core, Message } from "../built/core.js";
import { InputError, Interrupted } from "./errors.js";
import { say } from "./messages.js";

export interface CoreOptions {
  /** Default: every core, where threads can run. With 1, the single-threaded build is loaded. */
  threads?: number;
  /** Called during long computations with the share done of the current loop, or NaN. True interrupts. */
  observe?: (done: number) => boolean;
}

type Outcome = { value: unknown; fault?: undefined } | { fault: string; message: string; cause?: Message };
type Module = Record<string, (...args: unknown[]) => Outcome>;

const MOST_THREADS = 16;

/** Threads need shared memory, and a thread that is allowed to wait for them: not a page's main one. */
function availableThreads(): number {
  // Node's threads inherit --input-type, and then cannot load a file.
  if (globalThis.process?.versions?.node)
    return process.execArgv.some((flag) => flag.startsWith("--input-type"))
      ? 1
      : process.getBuiltinModule("node:os").availableParallelism();
  return globalThis.crossOriginIsolated && !("document" in globalThis) ? navigator.hardwareConcurrency : 1;
}

function unwrap(outcome: Outcome): unknown {
  if (outcome.fault === undefined) return outcome.value;
  if (outcome.fault === "interrupted") throw new Interrupted();
  if (outcome.fault === "memory") throw new InputError(say("outOfMemory"));
  throw outcome.cause ? new InputError(outcome.cause) : new Error(outcome.message);
}

export async function loadCore(options: CoreOptions = {}): Promise<{ core: Core; threads: number }> {
  const threads = Math.min(options.threads ?? availableThreads(), MOST_THREADS);
  const { default: create } =
    threads > 1 ? await import("../built/core-threads.js") : await import("../built/core-single.js");
  const module = (await create({ helpers: threads - 1, observe: options.observe ?? (() => false) })) as Module;
  const functions = Object.keys(module).map((name) => [
    name,
    (...args: unknown[]) => unwrap(module[name]?.(...args) as Outcome),
  ]);
  const core = Object.fromEntries(functions) as Core;
  return { core, threads: core.start(threads) };
}
