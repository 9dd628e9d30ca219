// The engine's door: give it files, then ask it for results under some settings.
import type { Core, Simulation, SimulationOptions } from "../built/core.js";
import { type CoreOptions, loadCore } from "./core.js";
import { InputError, Pending } from "./errors.js";
import type { Files, Inspection } from "./input/files.js";
import { readUpTo, type Source } from "./input/source.js";
import { AXES_FORMAT, readAxesFile } from "./output/axes-file.js";
import { damaged } from "./output/envelope.js";
import type { Table } from "./output/tables.js";
import { Pipeline } from "./pipeline.js";
import { correctionNotes, crossTable, data, design, outliers, quality, sheetCells } from "./results/data.js";
import { checksums, matrixFile, tsv } from "./results/files.js";
import { fitSettings } from "./results/fit-settings.js";
import { findItems, itemPoints, itemScores, profiles, topItems } from "./results/items.js";
import { heldOut, pca, separation } from "./results/pca.js";
import { axesFile, projection } from "./results/projection.js";
import { chance, perItem, pvca, thresholdCurve } from "./results/variance.js";
import type { Settings } from "./settings.js";

const questions = {
  ...{ data, fitSettings, sheetCells, design, crossTable, outliers, quality, correctionNotes },
  ...{ pca, heldOut, separation, itemScores, itemPoints, topItems, findItems, profiles },
  ...{ pvca, chance, thresholdCurve, perItem },
  ...{ axesFile, projection, matrixFile, checksums },
};

export type { Inspection };
export type Question = keyof typeof questions;
export type Answer<Name extends Question> = Awaited<ReturnType<(typeof questions)[Name]>>;
export type Details<Name extends Question> =
  Parameters<(typeof questions)[Name]> extends [unknown, unknown, ...infer Rest] ? Rest : [];

const MOST_SAVED_BYTES = 2 ** 28;

/** The text of an axes or settings file. */
export async function savedText(source: Source): Promise<string> {
  const bytes = await readUpTo(source.name, source.stream(), MOST_SAVED_BYTES);
  if (bytes.length === MOST_SAVED_BYTES)
    throw new InputError(`${source.name}: the file is past the limit of 256 megabytes.`);
  return new TextDecoder().decode(bytes);
}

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
        throw error instanceof InputError ? damaged(source.name, AXES_FORMAT, error.message) : error;
      }
    });
  }

  /** What can be said of the files even if reading them fails. */
  inspect(settings: Settings): Promise<Inspection> {
    return this.inTurn(() => this.pipeline.files.inspect(settings.input));
  }

  /** Like `ask`, but a long job does one step only, and throws Pending if there are more. */
  step<Name extends Question>(name: Name, settings: Settings, ...details: Details<Name>): Promise<Answer<Name>> {
    const question = questions[name] as (pipeline: Pipeline, settings: Settings, ...details: unknown[]) => unknown;
    return this.inTurn(async () => {
      await this.pipeline.files.read(settings.input);
      return question(this.pipeline, settings, ...details);
    }) as Promise<Answer<Name>>;
  }

  /** Results are shared with the cache: copy before changing one. */
  async ask<Name extends Question>(name: Name, settings: Settings, ...details: Details<Name>): Promise<Answer<Name>> {
    for (;;) {
      try {
        return await this.step(name, settings, ...details);
      } catch (error) {
        if (!(error instanceof Pending)) throw error;
      }
    }
  }

  tsv(table: Table): string {
    return tsv(this.pipeline, table);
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
