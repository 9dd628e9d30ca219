// Text for a terminal.
import { cellText, type Table } from "../engine/output/tables.js";

/** A name from a file must not steer the terminal. */
export const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

const notes: string[] = [];

/** Notes wait for the result, so that a refusal is the only message. */
export function note(...lines: string[]): void {
  notes.push(...lines);
}

export function printNotes(): void {
  for (const line of notes) console.error(plain(line));
}

const MOST_ROWS = 40;

export function tableText({ columns, rows }: Table, mostColumns = 12): string {
  const lines = [columns, ...rows.slice(0, MOST_ROWS)].map((cells) =>
    cells.slice(0, mostColumns).map((cell) => plain(cellText(cell))),
  );
  const widths = columns.map((_, j) => Math.max(...lines.map((cells) => cells[j]?.length ?? 0)));
  const pad = (cell: string, j: number) =>
    typeof rows[0]?.[j] === "number" ? cell.padStart(widths[j] ?? 0) : cell.padEnd(widths[j] ?? 0);
  const text = lines.map((cells) => cells.map(pad).join("  ").trimEnd());
  if (rows.length > MOST_ROWS) text.push(`... and ${rows.length - MOST_ROWS} more rows; --out FOLDER writes them all.`);
  return text.join("\n");
}
