// What every feature's steps share. Each step is cached on its options and the step before, so a
// changed setting reruns only what follows it.
import type {
  Comparison,
  ComparisonOptions,
  Core,
  Design,
  Edits,
  Handle,
  JoinOptions,
  PlannedComparison,
  RoleChoice,
  StudySummary,
  TermTest,
  TestOptions,
} from "../built/core.js";
import type { Step } from "./cache.js";
import { Cache } from "./cache.js";
import { InputError, Pending } from "./errors.js";
import { InputFiles } from "./input/files.js";
import { say } from "./messages.js";
import type { AxesFile } from "./saved/axes-file.js";

export type Held<Kind> = Step<Handle<Kind>>;

export type Joining = Omit<JoinOptions, "edits"> & Edits;

/** How long a run of small steps goes on before it lets other work in, in milliseconds. */
const SLICE = 50;
/** Enough for every column of the widest sheet. */
const MANY = 2500;

export class Pipeline {
  readonly cache = new Cache();
  readonly files: InputFiles;
  saved?: { file: AxesFile; name: string; handle: Handle<"SavedAxes">; key: number };

  constructor(readonly core: Core) {
    this.files = new InputFiles(core, () => this.cache.clear());
  }

  joined({ samplesIn, key, exclude, marks, renamings, orders, types, technical, only }: Joining): Held<"Study"> {
    const options = { samplesIn, key, exclude, edits: { marks, renamings, orders, types, technical, only } };
    const { table, sheet } = this.files;
    if (!table) throw new InputError(say("noExpressionFile"));
    return this.cache.step("join", [options], () => this.core.join(table.handle, sheet?.handle ?? null, options), 3);
  }

  summary(study: Held<"Study">): StudySummary {
    return this.cache.step("summary", [study.key], () => this.core.describe(study.value), 6).value;
  }

  design(study: Held<"Study">, roles: RoleChoice[]): Held<"Design"> & Design {
    const step = this.cache.step("design", [study.key, roles], () => this.core.proposeDesign(study.value, roles));
    return { ...step, ...this.cache.step("roles", [step.key], () => this.core.describeDesign(step.value)).value };
  }

  plan(study: Held<"Study">, roles: RoleChoice[], wanted: Partial<ComparisonOptions>): PlannedComparison {
    const { key, value } = this.design(study, roles);
    const options = { term: "", beyond: false, trend: null, unitChosen: false, unit: null, ...wanted };
    return this.cache.step("plan", [key, options], () => this.core.planComparison(study.value, value, options), MANY)
      .value;
  }

  test(study: Held<"Study">, { term, adjust, unit, trend, holdOut }: Comparison, options: TestOptions): TermTest {
    const comparison = { term, adjust, unit, trend, holdOut };
    const make = () => this.core.testTerm(study.value, this.space(study).value, comparison, options);
    return this.cache.step("test", [study.key, comparison, options], make, MANY).value;
  }

  /** `work` for each part, whose steps must be cached. Throws Pending now and then, to give way. */
  inSlices<Part, Value>(parts: Part[], work: (part: Part) => Value): Value[] {
    let spent = 0;
    return parts.map((part, done) => {
      if (spent > SLICE) throw new Pending(done / parts.length);
      const [start, before] = [performance.now(), this.cache.made];
      const value = work(part);
      if (this.cache.made > before) spent += performance.now() - start;
      return value;
    });
  }

  space(study: Held<"Study">): Held<"SampleSpace"> {
    return this.cache.step("space", [study.key], () => this.core.sampleSpace(study.value), 3);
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
