// A worksheet as tab-delimited text, so that one reader serves every form.

import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../errors.js";
import { about, say } from "../messages.js";
import { readUpTo, type Source, type Text } from "./source.js";

const MEGABYTE = 2 ** 20;
const MOST_BYTES = 256 * MEGABYTE;
const MOST_CELLS = 20_000_000;

type Worksheet = { sheet: string; data: unknown[][] };
const workbooks = new WeakMap<Source, Promise<Worksheet[]>>();

/** Rows times columns up to the last cell with a value: the parser fills that whole rectangle. */
function spannedCells(xml: string): number {
  let rows = 0;
  let columns = 0;
  for (const [, letters = "", row] of xml.matchAll(/<(?:\w+:)?(?:c|row) (?:[^>]{0,200} )?r=["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    let column = 0;
    for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
    columns = Math.max(columns, column);
  }
  return rows * Math.max(columns, 1);
}

async function parse(source: Source): Promise<Worksheet[]> {
  const tooLarge = (limit: number, unit: string) =>
    new InputError(about(source.name, say("workbookTooLarge", limit, unit)));
  const bytes = await readUpTo(source.name, source.stream(), MOST_BYTES);
  let size = 0;
  try {
    // No part is inflated past the size that it states, so the stated sizes bound the memory.
    const parts = unzipSync(bytes, {
      filter({ name, originalSize }) {
        size += originalSize;
        if (size > MOST_BYTES || bytes.length === MOST_BYTES) throw tooLarge(MOST_BYTES / MEGABYTE, "megabyte");
        return /\.(xml|rels)$/.test(name);
      },
    });
    const cells = Object.values(parts).reduce((sum, part) => sum + spannedCells(new TextDecoder().decode(part)), 0);
    if (cells > MOST_CELLS) throw tooLarge(MOST_CELLS, "cell");
    return await readWorkbook(new Blob([zipSync(parts, { level: 0 })]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(about(source.name, say("notWorkbook")));
  }
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  return typeof cell === "string" ? `"${cell.replace(/[\t\r\n]+/g, " ").replaceAll('"', '""')}"` : String(cell ?? "");
}

export async function openWorkbook(source: Source, worksheet: string | null): Promise<Text> {
  const parsed = workbooks.get(source) ?? parse(source);
  workbooks.set(source, parsed);
  // Largest first, which puts the values before a sample sheet, and that before any notes.
  const cells = ({ data }: Worksheet) => data.length * (data[0]?.length ?? 0);
  const sheets = (await parsed).filter(cells).sort((a, b) => cells(b) - cells(a));
  const worksheets = sheets.map(({ sheet }) => sheet);
  const chosen = worksheet === null ? sheets[0] : sheets.find(({ sheet }) => sheet === worksheet);
  if (sheets.length === 0) throw new InputError(about(source.name, say("emptyWorkbook")));
  if (!chosen) throw new InputError(about(source.name, say("noWorksheet", worksheet ?? "", worksheets)));
  const stream = () => {
    let row = 0;
    return new ReadableStream<Uint8Array>({
      pull(controller) {
        const rows = chosen.data.slice(row, row + 200);
        row += rows.length;
        if (rows.length === 0) controller.close();
        else
          controller.enqueue(
            new TextEncoder().encode(rows.map((cells) => `${cells.map(cellText).join("\t")}\n`).join("")),
          );
      },
    });
  };
  const label =
    sheets.length > 1 ? `${source.name} (worksheet "${chosen.sheet}", one of ${sheets.length})` : source.name;
  return { stream, label, worksheets, worksheet: chosen.sheet };
}
