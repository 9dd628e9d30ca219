// The engine's door: give it files, then ask it for results under some settings.

import type { Core, Simulation, SimulationOptions } from "../built/core.js";
import { type CoreOptions, loadCore } from "./core.js";
import { InputError, Pending } from "./errors.js";
import { FIELDS } from "./features/fields.js";
import type { Answer, Details, Question } from "./features/index.js";
import { describe } from "./features/index.js";
import type { Files, Inspection, Reading } from "./input/files.js";
import type { Source } from "./input/source.js";
import { about, say } from "./messages.js";
import { Pipeline } from "./pipeline.js";
import type { Table } from "./present/table.js";
import { tsv } from "./present/table.js";
import { readAxesFile } from "./saved/axes-file.js";
import { savedText } from "./saved/envelope.js";
import { resolve } from "./settings/resolve.js";
import type { Choices } from "./settings/settings.js";
import { fallbacks, patched, unset } from "./settings/settings.js";

const readingOf = (choices: Choices): Reading => patched(fallbacks, { input: choices.input }).input;

/** Programs start without groups, which here stands for a wish to have them guessed. */
const leftToGuess = (choices: Choices): Choices =>
  choices.pca?.group ? choices : unset(choices, FIELDS.pca.group, FIELDS.pca.reference);

export class Analysis {
  private readonly pipeline: Pipeline;
  private axesLoaded = 0;
  /** Calls take turns, because one that reads a file frees what the others work on. */
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly core: Core,
    readonly threads: number,
  ) {
    this.pipeline = new Pipeline(core);
  }

  static async create(options?: CoreOptions): Promise<Analysis> {
    const { core, threads } = await loadCore(options);
    return new Analysis(core, threads);
  }

  /** Another analysis, with files of its own, on the same core. */
  another(): Analysis {
    return new Analysis(this.core, this.threads);
  }

  /** In either order. They are read when the first result is asked for. */
  setFiles(files: Files): void {
    this.inTurn(() => this.pipeline.files.choose(files));
  }

  /** The axes that "projection" places samples on. A refused file leaves the earlier ones in place. */
  setAxes(source: Source): Promise<void> {
    return this.inTurn(async () => {
      const file = readAxesFile(source.name, await savedText(source));
      try {
        const handle = this.core.loadAxes(file);
        this.pipeline.saved?.handle.delete();
        this.pipeline.saved = { file, name: source.name, handle, key: this.axesLoaded++ };
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(about(source.name, say("damagedAxes", error.message)))
          : error;
      }
    });
  }

  /** What can be said of the files even if reading them fails. */
  inspect(choices: Choices): Promise<Inspection> {
    return this.inTurn(() => this.pipeline.files.inspect(readingOf(choices)));
  }

  /** Like `ask`, but a long job does one step only, and throws Pending if there are more. */
  step<Name extends Question>(name: Name, choices: Choices, ...details: Details<Name>): Promise<Answer<Name>> {
    return this.inTurn(async () => {
      await this.pipeline.files.read(readingOf(choices));
      if (name === "resolve") return resolve(choices, this.pipeline);
      if (name === "fitSettings") return resolve(leftToGuess(choices), this.pipeline).settings;
      const { answer, reads } = describe(name, details);
      const { settings, unmet } = resolve(choices, this.pipeline, reads);
      if (unmet[0]) throw new InputError(unmet[0].cause);
      return answer(this.pipeline, settings, ...(details as never[]));
    }) as Promise<Answer<Name>>;
  }

  /** Results are shared with the cache: copy before changing one. */
  async ask<Name extends Question>(name: Name, choices: Choices, ...details: Details<Name>): Promise<Answer<Name>> {
    for (;;) {
      try {
        return await this.step(name, choices, ...details);
      } catch (error) {
        if (!(error instanceof Pending)) throw error;
      }
    }
  }

  tsv(table: Table): string {
    return tsv(this.core, table);
  }

  simulate(options: Partial<SimulationOptions>): Simulation {
    return this.core.simulate(options as SimulationOptions);
  }

  /** How often each step has run, and the size of the core's memory, which never shrinks. */
  usage(): { runs: Record<string, number>; memoryBytes: number } {
    return { runs: { ...this.pipeline.cache.runs }, memoryBytes: this.core.memoryBytes() };
  }

  /** Frees the data and every result. The analysis can take new files afterwards. */
  close(): Promise<void> {
    return this.inTurn(() => {
      this.pipeline.files.drop("table");
      this.pipeline.files.drop("sheet");
      this.pipeline.saved?.handle.delete();
      this.pipeline.saved = undefined;
    });
  }

  private inTurn<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }
}
