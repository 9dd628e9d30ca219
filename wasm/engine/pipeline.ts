// What every feature's steps share. Each step is cached on its options and the step before, so a
// changed setting reruns only what follows it.

import type { Core, Handle, JoinOptions, StudySummary } from "../built/core.js";
import type { Step } from "./cache.js";
import { Cache } from "./cache.js";
import { InputError, Pending } from "./errors.js";
import { InputFiles } from "./input/files.js";
import { say } from "./messages.js";
import type { AxesFile } from "./saved/axes-file.js";

export type Held<Kind> = Step<Handle<Kind>>;

export class Pipeline {
  readonly cache = new Cache();
  readonly files: InputFiles;
  saved?: { file: AxesFile; name: string; handle: Handle<"SavedAxes">; key: number };

  constructor(readonly core: Core) {
    this.files = new InputFiles(core, () => this.cache.clear());
  }

  joined({ samplesIn, key, exclude, types }: JoinOptions): Held<"Study"> {
    const options = { samplesIn, key, exclude, types };
    const { table, sheet } = this.files;
    if (!table) throw new InputError(say("noExpressionFile"));
    return this.cache.step("join", [options], () => this.core.join(table.handle, sheet?.handle ?? null, options), 3);
  }

  summary(study: Held<"Study">): StudySummary {
    return this.cache.step("summary", [study.key], () => this.core.describe(study.value), 6).value;
  }

  space(study: Held<"Study">): Held<"SampleSpace"> {
    return this.cache.step("space", [study.key], () => this.core.sampleSpace(study.value));
  }

  /** Advances a job by one step. Throws Pending until it has its result. */
  job<Job, Result>(
    name: string,
    inputs: unknown[],
    start: () => Job,
    advance: (job: Job) => number,
    finish: (job: Job) => Result,
  ): Step<Result> {
    const job = this.cache.step(name, inputs, start);
    const progress = advance(job.value);
    if (progress < 1) throw new Pending(progress);
    return this.cache.step(`${name} result`, [job.key], () => finish(job.value));
  }
}
