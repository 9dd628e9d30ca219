// read -> join -> prepare -> correct -> (axes | variance). Each step is cached on its options and
// the step before, so a changed setting reruns only what follows it.
import type { AxesOptions, Core, CorrectOptions, Handle } from "../built/core.js";
import { Cache, type Step } from "./cache.js";
import { InputError, Pending } from "./errors.js";
import { InputFiles } from "./input/files.js";
import type { AxesFile } from "./output/axes-file.js";
import type { Settings } from "./settings.js";

type Held<Kind> = Step<Handle<Kind>>;

/** `controls` says which samples Konishi's remedy centres on, unless the correction names its own. */
export function correctOptions(
  settings: Settings,
  controls: { group: string | null; reference: string | null } = settings.pca,
): CorrectOptions | null {
  const { method, batch, keep, meanOnly, referenceBatch, group, control } = settings.correct;
  if (method === "none") return null;
  if (batch === null) throw new InputError("Correction needs the column that holds the batches (--batch).");
  const shared = { method, batch, referenceBatch };
  return method === "reference"
    ? {
        ...shared,
        keep: [],
        meanOnly: false,
        group: group ?? controls.group,
        control: group === null ? controls.reference : control,
      }
    : { ...shared, keep, meanOnly: meanOnly && method === "combat", group: null, control: null };
}

export function axesOptions(settings: Settings): AxesOptions {
  const { subject: _subject, flips: _flips, ...options } = settings.pca;
  return options;
}

export class Pipeline {
  readonly cache = new Cache();
  readonly files: InputFiles;
  saved?: { file: AxesFile; name: string; handle: Handle<"SavedAxes">; key: number };

  constructor(readonly core: Core) {
    this.files = new InputFiles(core, () => this.cache.clear());
  }

  joined(settings: Settings): Held<"Study"> {
    const { samplesIn, key, exclude, types } = settings.input;
    const options = { samplesIn, key, exclude, types };
    const { table, sheet } = this.files;
    if (!table) throw new InputError("Choose an expression file.");
    return this.cache.step("join", [options], () => this.core.join(table.handle, sheet?.handle ?? null, options));
  }

  prepared(settings: Settings): Held<"Prepared"> {
    const joined = this.joined(settings);
    return this.cache.step(
      "prepare",
      [joined.key, settings.prepare],
      () => this.core.prepare(joined.value, settings.prepare),
      1,
    );
  }

  uncorrected(settings: Settings): Held<"Study"> {
    const prepared = this.prepared(settings);
    return this.cache.step("study", [prepared.key], () => this.core.preparedStudy(prepared.value), 1);
  }

  corrected(study: Held<"Study">, options: CorrectOptions | null): Held<"Study"> {
    return options
      ? this.cache.step("correct", [study.key, options], () => this.core.correct(study.value, options))
      : study;
  }

  study(settings: Settings): Held<"Study"> {
    return this.corrected(this.uncorrected(settings), correctOptions(settings));
  }

  summary(study: Held<"Study">) {
    return this.cache.step("summary", [study.key], () => this.core.describe(study.value), 4).value;
  }

  labels(settings: Settings) {
    const study = this.uncorrected(settings);
    return this.cache.step("labels", [study.key], () => this.core.itemLabels(study.value), 1).value;
  }

  space(study: Held<"Study">): Held<"SampleSpace"> {
    return this.cache.step("space", [study.key], () => this.core.sampleSpace(study.value));
  }

  components(settings: Settings): Held<"Components"> {
    const space = this.space(this.study(settings));
    const { form } = settings.pvca;
    return this.cache.step("components", [space.key, form], () => this.core.principalComponents(space.value, form));
  }

  model(settings: Settings): Held<"Model"> {
    const study = this.uncorrected(settings);
    const { factors, interactions, without } = settings.pvca;
    const options = { factors, interactions, without };
    return this.cache.step("model", [study.key, options], () => this.core.buildModel(study.value, options));
  }

  axes(settings: Settings): Held<"Axes"> {
    const study = this.study(settings);
    const options = axesOptions(settings);
    return this.cache.step("axes", [study.key, options], () => this.core.fitAxes(study.value, options), 3);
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
