// The two files, read into the core. Each is read again only when it or its options change.

import type { Core, Decimal, Handle, TextColumn } from "../../built/core.js";
import { InputError } from "../errors.js";
import { say } from "../messages.js";
import { readChunks, readUpTo, type Source, textSource } from "./source.js";
import { openText } from "./text.js";

export interface Files {
  expression: Source;
  experiment?: Source | null;
}

/** The settings that decide how the files' text is got. */
export interface Reading {
  decimal: Decimal;
  worksheet: string | null;
  sheetWorksheet: string | null;
  typedSheet: string | null;
}

export interface Inspection {
  /** Whether the file given as the experiment is the expression file. */
  swapped: boolean;
  worksheets: string[];
  sheetWorksheets: string[];
  /** The one that the sheet was read from. */
  sheetWorksheet?: string;
  /** The headings of the sheet, if it has been read. */
  sheetColumns: string[];
}

/** A file as the core holds it. */
export interface Read<Kind> {
  source: Source;
  options: string;
  handle: Handle<Kind>;
  worksheets: string[];
  /** The one that was read. */
  worksheet?: string;
}

const START_BYTES = 2 ** 16;
/** One byte past the core's limit, so that the core refuses it. */
const SHEET_BYTES = 2 ** 25 + 1;

/** Where a worksheet does not exist, reading the file in its role says so. */
async function startOf(source: Source, worksheets: (string | null)[]): Promise<Uint8Array> {
  const first = await openText(source, null);
  const chosen = worksheets.find((name) => name && first.worksheets.includes(name));
  return readUpTo(source.name, (chosen ? await openText(source, chosen) : first).stream(), START_BYTES);
}

/** One workbook in both roles has its sheet on another worksheet than its values. */
async function sheetWorksheet(source: Source, expression: Source, input: Reading): Promise<string | null> {
  if (input.sheetWorksheet !== null || source.name !== expression.name) return input.sheetWorksheet;
  const { worksheets } = await openText(source, null);
  return worksheets.find((name) => name !== (input.worksheet ?? worksheets[0])) ?? null;
}

export class InputFiles {
  table?: Read<"Table">;
  sheet?: Read<"Sheet">;
  /** The files in their roles, whichever way round they came. */
  roles?: Files;
  /** The sheet as its file has it, while a typed one stands in its place. */
  original?: TextColumn[];
  /** From each heading of that file to the typed sheet's, where they differ. */
  renamed = new Map<string, string>();
  private given?: Files;
  private sheetFile?: Source;
  private rolesOptions = "";

  /** `beforeChange` must drop whatever was made from the files. */
  constructor(
    private readonly core: Core,
    private readonly beforeChange: () => void,
  ) {}

  choose(files: Files): void {
    this.given = files;
    this.roles = undefined;
  }

  async read(input: Reading): Promise<void> {
    const { expression, experiment } = await this.rolesUnder(input);
    // The sheet comes first: it is small, so a fault in it is reported at once.
    const file = experiment ?? (input.sheetWorksheet === null ? undefined : expression);
    const worksheet = file ? await sheetWorksheet(file, expression, input) : null;
    const sheetOptions = JSON.stringify([worksheet, input.typedSheet]);
    const wanted = file !== undefined || input.typedSheet !== null;
    if (wanted ? this.sheet?.options !== sheetOptions || this.sheetFile !== file : this.sheet) {
      this.drop("sheet");
      this.sheetFile = file;
      this.original = input.typedSheet !== null && file ? await this.cellsOf(file, worksheet) : undefined;
      const source = input.typedSheet === null ? file : textSource("the typed sheet", input.typedSheet);
      if (source) this.sheet = await this.readSheet(source, worksheet, sheetOptions);
      const typed = this.original && this.sheet ? this.core.sheetColumns(this.sheet.handle) : [];
      const headings = typed.map(({ name }, j): [string, string] => [this.original?.[j]?.name ?? name, name]);
      this.renamed = new Map(headings.filter(([from, to]) => from !== to));
    }
    const options = JSON.stringify([input.worksheet, input.decimal]);
    if (this.table?.source !== expression || this.table.options !== options) {
      this.drop("table");
      this.table = await this.readTable(expression, input, options);
    }
  }

  async inspect(input: Reading): Promise<Inspection> {
    const { expression, experiment } = await this.rolesUnder(input);
    const worksheetsOf = async (source?: Source | null) => (source ? (await openText(source, null)).worksheets : []);
    const [worksheets, sheetWorksheets] = await Promise.all([
      worksheetsOf(expression),
      worksheetsOf(experiment ?? expression),
    ]);
    const sheetColumns = this.sheet ? this.core.sheetColumns(this.sheet.handle).map(({ name }) => name) : [];
    return {
      swapped: this.roles !== this.given,
      worksheets,
      sheetWorksheets,
      sheetWorksheet: this.sheet?.worksheet,
      sheetColumns,
    };
  }

  drop(which: "table" | "sheet"): void {
    this.beforeChange();
    this[which]?.handle.delete();
    this[which] = undefined;
  }

  private async rolesUnder(input: Reading): Promise<Files> {
    const options = JSON.stringify([input.worksheet, input.sheetWorksheet]);
    if (!this.roles || this.rolesOptions !== options) this.roles = await this.assignRoles(input);
    this.rolesOptions = options;
    return this.roles;
  }

  /** Nothing if the file cannot be read, which need not stop a typed sheet. */
  private async cellsOf(source: Source, worksheet: string | null): Promise<TextColumn[] | undefined> {
    try {
      const { handle } = await this.readSheet(source, worksheet, "");
      const columns = this.core.sheetColumns(handle);
      handle.delete();
      return columns;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  private async assignRoles(input: Reading): Promise<Files> {
    if (!this.given) throw new InputError(say("noExpressionFile"));
    const { expression, experiment } = this.given;
    if (!experiment || experiment === expression) return this.given;
    const [first, second] = await Promise.all([
      startOf(expression, [input.worksheet]),
      startOf(experiment, [input.sheetWorksheet]),
    ]);
    return this.core.looksMoreLikeMatrix(second, first)
      ? { expression: experiment, experiment: expression }
      : this.given;
  }

  private async readSheet(source: Source, worksheet: string | null, options: string): Promise<Read<"Sheet">> {
    const { stream, label, ...book } = await openText(source, worksheet);
    return {
      source,
      options,
      ...book,
      handle: this.core.readSheet(label, await readUpTo(label, stream(), SHEET_BYTES)),
    };
  }

  private async readTable(source: Source, input: Reading, options: string): Promise<Read<"Table">> {
    const { stream, label, ...book } = await openText(source, input.worksheet);
    const reader = this.core.openTable(label, { decimal: input.decimal });
    try {
      await readChunks(label, stream(), (chunk) => this.core.feedTable(reader, chunk));
      return { source, options, ...book, handle: this.core.finishTable(reader) };
    } finally {
      reader.delete();
    }
  }
}
