// Text for a terminal.

import type { Section } from "../engine/present/section.js";
import type { Table } from "../engine/present/table.js";
import { cellText } from "../engine/present/table.js";

/** A name from a file must not steer the terminal. */
export const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

const MOST_ROWS = 40;
const MOST_COLUMNS = 10;

function tableText({ columns, rows }: Table): string {
  const lines = [columns, ...rows.slice(0, MOST_ROWS)].map((cells) =>
    cells.slice(0, MOST_COLUMNS).map((cell) => plain(cellText(cell))),
  );
  const widths = columns.map((_, j) => Math.max(...lines.map((cells) => cells[j]?.length ?? 0)));
  const pad = (cell: string, j: number) =>
    typeof rows[0]?.[j] === "number" ? cell.padStart(widths[j] ?? 0) : cell.padEnd(widths[j] ?? 0);
  const text = lines.map((cells) => cells.map(pad).join("  ").trimEnd());
  if (rows.length > MOST_ROWS) text.push(`... and ${rows.length - MOST_ROWS} more rows; --out FOLDER writes them all.`);
  return text.join("\n");
}

export const sectionText = ({ findings, summary }: Section): string =>
  [
    ...findings.map(plain),
    ...summary.map((table) => (table.title ? `${plain(table.title)}:\n` : "") + tableText(table)),
  ].join("\n\n");
