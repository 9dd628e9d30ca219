// What was read, and the design's own properties.
import type {
  Column,
  ColumnPair,
  Defaults,
  Matrix,
  Outliers,
  PreparedSummary,
  Quality,
  TextColumn,
} from "../../built/core.js";
import type { Pipeline } from "../pipeline.js";
import type { Settings } from "../settings.js";

export interface DataResult extends PreparedSummary {
  expressionName: string;
  experimentName: string | null;
  itemsRead: number;
  items: number;
  samples: string[];
  columns: Column[];
  /** Per column: the level that is plainly a control. */
  controls: (string | null)[];
  defaults: Defaults;
  /** Every decision that reading and joining took. */
  notes: string[];
  /** The first rows as they were read, before preparation. */
  preview: { items: string[]; samples: string[]; values: Matrix };
  unitVariance: boolean;
  probes: boolean;
}

/** Which worksheets were read, where there was a choice. */
export const fileNotes = ({ files }: Pipeline): string[] =>
  [files.table, files.sheet].flatMap((read) =>
    read && read.worksheets.length > 1
      ? [`Read the worksheet "${read.worksheet}" of ${read.source.name}, which has ${read.worksheets.length}.`]
      : [],
  );

export function data(pipeline: Pipeline, settings: Settings): DataResult {
  const read = pipeline.summary(pipeline.joined(settings));
  const { items, samples, columns, controls, defaults, notes, unitVariance, probes } = pipeline.summary(
    pipeline.uncorrected(settings),
  );
  const { table, sheet } = pipeline.files;
  return {
    ...pipeline.core.describePrepared(pipeline.prepared(settings).value),
    expressionName: table?.source.name ?? "",
    experimentName: sheet?.source.name ?? null,
    itemsRead: read.items,
    preview: { items: read.firstItems, samples: read.samples.slice(0, 8), values: read.firstValues.slice(0, 8) },
    notes: [...fileNotes(pipeline), ...notes],
    ...{ items, samples, columns, controls, defaults, unitVariance, probes },
  };
}

/** What correction did with the items and batches that need a word. */
export function correctionNotes(pipeline: Pipeline, settings: Settings): string[] {
  const { notes } = pipeline.summary(pipeline.study(settings));
  const { method, batch } = settings.correct;
  const sameColumn = method !== "none" && batch?.toLowerCase() === settings.pca.group?.toLowerCase();
  return [
    ...notes.slice(pipeline.summary(pipeline.uncorrected(settings)).notes.length),
    ...(sameColumn ? [`The groups are the levels of ${batch}, so the correction removed their differences.`] : []),
  ];
}

/** The sheet to edit in the page: the present one, or just the samples' names. */
export function sheetCells({ core, files }: Pipeline, settings: Settings): TextColumn[] {
  if (files.sheet) return core.sheetColumns(files.sheet.handle);
  return [
    { name: "sample", cells: files.table ? core.tableSamples(files.table.handle, settings.input.samplesIn) : [] },
  ];
}

export const design = (pipeline: Pipeline, settings: Settings): ColumnPair[] =>
  pipeline.core.relateColumns(pipeline.uncorrected(settings).value);

export const crossTable = (pipeline: Pipeline, settings: Settings, first: string, second: string): Matrix =>
  pipeline.core.crossTable(pipeline.uncorrected(settings).value, first, second);

export function outliers(pipeline: Pipeline, settings: Settings): Outliers {
  const study = pipeline.study(settings);
  return pipeline.core.findOutliers(study.value, pipeline.space(study).value, settings.pca.group);
}

export function quality(pipeline: Pipeline, settings: Settings): Quality {
  const study = pipeline.study(settings);
  const components = pipeline.components(settings);
  const columns = [settings.pca.group, settings.correct.batch] as const;
  const make = () =>
    pipeline.core.sampleQuality(study.value, pipeline.space(study).value, components.value, ...columns);
  return pipeline.cache.step("quality", [components.key, columns], make).value;
}
