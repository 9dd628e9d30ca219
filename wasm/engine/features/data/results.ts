// What was read, and how it was prepared.
import type {
  Column,
  ItemLabels,
  Matrix,
  Message,
  PreparedSummary,
  SamplesIn,
  TextColumn,
} from "../../../built/core.js";
import { say, textsOf } from "../../messages.js";
import type { Held, Pipeline } from "../../pipeline.js";
import type { Reads } from "../feature.js";
import { sheetEdits } from "./edits.js";

export type DataSettings = Reads<"input" | "prepare">;

export function prepared(pipeline: Pipeline, { input, prepare }: DataSettings): Held<"Prepared"> {
  const joined = pipeline.joined(input);
  return pipeline.cache.step("prepare", [joined.key, prepare], () => pipeline.core.prepare(joined.value, prepare), 1);
}

export function uncorrected(pipeline: Pipeline, settings: DataSettings): Held<"Study"> {
  const { key, value } = prepared(pipeline, settings);
  return pipeline.cache.step("study", [key], () => pipeline.core.preparedStudy(value), 1);
}

export interface DataResult extends PreparedSummary {
  expressionName: string;
  experimentName: string | null;
  itemsRead: number;
  items: number;
  samples: string[];
  columns: Column[];
  /** Every decision that reading and joining took, as data and as sentences. */
  messages: Message[];
  notes: string[];
  /** What the user changed in the sheet and in its columns' types. */
  edits: Message[];
  /** The first rows as they were read, before preparation. */
  preview: { items: string[]; samples: string[]; values: Matrix };
  unitVariance: boolean;
  probes: boolean;
}

/** Which worksheets were read, where there was a choice. */
export const fileNotes = ({ files }: Pipeline): Message[] =>
  [files.table, files.sheet].flatMap((read) =>
    read && read.worksheets.length > 1
      ? [say("worksheetRead", read.worksheet ?? "", read.source.name, read.worksheets.length)]
      : [],
  );

export function readData(pipeline: Pipeline, settings: DataSettings): DataResult {
  const { core, files } = pipeline;
  const { typedSheet, types, marks, renamings, only } = settings.input;
  const read = pipeline.summary(pipeline.joined(settings.input));
  const { items, samples, columns, notes, unitVariance, probes } = pipeline.summary(uncorrected(pipeline, settings));
  const messages = [...fileNotes(pipeline), ...notes];
  return {
    ...core.describePrepared(prepared(pipeline, settings).value),
    expressionName: files.table?.source.name ?? "",
    experimentName: files.sheet?.source.name ?? null,
    itemsRead: read.items,
    preview: { items: read.firstItems, samples: read.samples.slice(0, 8), values: read.firstValues.slice(0, 8) },
    messages,
    notes: textsOf(messages),
    edits: [
      ...(typedSheet !== null && files.sheet ? sheetEdits(files.original, core.sheetColumns(files.sheet.handle)) : []),
      ...marks.map(({ column, level, samples: marked }) => say("marked", column, level, marked)),
      ...renamings.map(({ column, level, to }) => say("levelRenamed", column, level, to)),
      ...only.map(({ column, levels }) => say("subset", column, levels)),
      ...types.map(({ column, type }) => say("retyped", column, type)),
    ],
    items,
    samples,
    columns,
    unitVariance,
    probes,
  };
}

/** A crossing, as a column like the sheet's. */
export const crossing = (pipeline: Pipeline, settings: DataSettings, term: string): Column =>
  pipeline.core.termColumn(uncorrected(pipeline, settings).value, term);

export const withColumn = (data: DataResult, column?: Column): DataResult =>
  !column || data.columns.some(({ name }) => name === column.name)
    ? data
    : { ...data, columns: [...data.columns, column] };

/** The sheet to edit in the page: the present one, or just the samples' names. */
export function sheetCells({ core, files }: Pipeline, samplesIn: SamplesIn): TextColumn[] {
  if (files.sheet) return core.sheetColumns(files.sheet.handle);
  return [{ name: "sample", cells: files.table ? core.tableSamples(files.table.handle, samplesIn) : [] }];
}

/** An item, by its place in the prepared study. */
export interface ItemLabel {
  index: number;
  name: string;
  /** Its gene symbol, or else its first annotation. */
  note: string;
}

export function itemLabels(pipeline: Pipeline, settings: DataSettings): ItemLabels {
  const study = uncorrected(pipeline, settings);
  return pipeline.cache.step("labels", [study.key], () => pipeline.core.itemLabels(study.value), 1).value;
}

export function labeller(pipeline: Pipeline, settings: DataSettings): (index: number) => ItemLabel {
  const { names, notes } = itemLabels(pipeline, settings);
  return (index) => ({ index, name: names[index] ?? "", note: notes[index]?.slice(0, 80) ?? "" });
}

/** The rows of the `count` largest values, largest first. */
export function largest(values: Float64Array, count: number): number[] {
  const known = values.filter((value) => !Number.isNaN(value)).sort();
  const least = known[Math.max(0, known.length - count)] ?? 0;
  const rows: number[] = [];
  for (const [row, value] of values.entries()) if (value >= least) rows.push(row);
  return rows.sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0)).slice(0, count);
}
