// The page's end of the worker. A call never hangs: if the worker dies, it ends with a fault.
import { proxy, type Remote, wrap } from "comlink";
import { GovernedWorker } from "./governed.js";
import type { Outcome, Sent, WorkerApi } from "./worker.js";
import url from "./worker.js?worker&url";

export type { Outcome, Sent };
export type Api = Remote<WorkerApi>;

export class Engine {
  alive = true;
  private readonly worker = new GovernedWorker(url, { name: "engine" });
  private readonly api = wrap<WorkerApi>(this.worker);
  private readonly stop = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : null;
  private readonly ready: Promise<void>;
  private readonly calls = new Set<(outcome: Outcome<never>) => void>();

  /** `restore` gives it what an earlier worker had. */
  constructor(onRead: (share: number) => void, restore: (api: Api) => Promise<void>) {
    const lock = `designpca worker ${Math.random()}`;
    this.worker.addEventListener("error", (event) => this.end(event.message || "it could not be loaded"));
    this.ready = this.api.start(this.stop, lock, proxy(onRead)).then(() => restore(this.api));
    // A worker that is killed sends no event, but its lock comes free.
    this.ready.then(
      () => navigator.locks?.request(lock, () => this.end("it was closed")),
      (error: Error) => this.end(error.message),
    );
  }

  call<Value>(work: (api: Api) => Promise<Outcome<Value>>): Promise<Outcome<Value>> {
    if (this.stop) Atomics.store(this.stop, 0, 0);
    return new Promise((resolve) => {
      this.calls.add(resolve);
      this.ready
        .then(() => work(this.api))
        .then((outcome) => (outcome.kind === "crashed" ? this.end(outcome.why) : resolve(outcome)))
        .catch((error: Error) => this.end(error.message))
        .finally(() => this.calls.delete(resolve));
    });
  }

  /** Asks the running call to give way. Without shared memory, it runs to the end of its step. */
  interrupt(): void {
    if (this.stop) Atomics.store(this.stop, 0, 1);
  }

  end(message: string): void {
    this.alive = false;
    this.worker.terminate();
    for (const resolve of this.calls) resolve({ kind: "crashed", why: message });
  }
}
