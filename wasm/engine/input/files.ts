// The two files, read into the core. Each is read again only when it or its options change.
import type { Core, Handle } from "../../built/core.js";
import { InputError } from "../errors.js";
import type { Settings } from "../settings.js";
import { openText, readChunks, readUpTo, type Source, textSource } from "./source.js";

export interface Files {
  expression: Source;
  experiment?: Source | null;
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
async function sheetWorksheet(source: Source, expression: Source, input: Settings["input"]): Promise<string | null> {
  if (input.sheetWorksheet !== null || source.name !== expression.name) return input.sheetWorksheet;
  const { worksheets } = await openText(source, null);
  return worksheets.find((name) => name !== (input.worksheet ?? worksheets[0])) ?? null;
}

export class InputFiles {
  table?: Read<"Table">;
  sheet?: Read<"Sheet">;
  /** The files in their roles, whichever way round they came. */
  roles?: Files;
  private given?: Files;

  /** `beforeChange` must drop whatever was made from the files. */
  constructor(
    private readonly core: Core,
    private readonly beforeChange: () => void,
  ) {}

  choose(files: Files): void {
    this.given = files;
    this.roles = undefined;
  }

  async read(input: Settings["input"]): Promise<void> {
    this.roles ??= await this.assignRoles(input);
    const { expression, experiment } = this.roles;
    // The sheet comes first: it is small, so a fault in it is reported at once.
    const typed = input.typedSheet === null ? null : textSource("the typed sheet", input.typedSheet);
    const source = typed ?? experiment ?? (input.sheetWorksheet === null ? null : expression);
    const sheetOptions = JSON.stringify([input.sheetWorksheet, input.typedSheet, input.worksheet]);
    if (source ? this.sheet?.options !== sheetOptions || (!typed && this.sheet.source !== source) : this.sheet) {
      this.drop("sheet");
      if (source)
        this.sheet = await this.readSheet(source, await sheetWorksheet(source, expression, input), sheetOptions);
    }
    const options = JSON.stringify([input.worksheet, input.decimal]);
    if (this.table?.source !== expression || this.table.options !== options) {
      this.drop("table");
      this.table = await this.readTable(expression, input, options);
    }
  }

  async inspect(input: Settings["input"]): Promise<Inspection> {
    this.roles ??= await this.assignRoles(input);
    const worksheetsOf = async (source?: Source | null) => (source ? (await openText(source, null)).worksheets : []);
    const [worksheets, sheetWorksheets] = await Promise.all([
      worksheetsOf(this.roles.expression),
      worksheetsOf(this.roles.experiment ?? this.roles.expression),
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

  private async assignRoles(input: Settings["input"]): Promise<Files> {
    if (!this.given) throw new InputError("Choose an expression file.");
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

  private async readTable(source: Source, input: Settings["input"], options: string): Promise<Read<"Table">> {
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
