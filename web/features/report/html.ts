// HTML in which everything that is put in is text, unless it is Html itself.

import type { Table } from "../../../wasm/engine/present/table.js";
import { cellText } from "../../../wasm/engine/present/table.js";

export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | null | undefined | Part[];

function written(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(written).join("");
  return part === 0 || part ? String(part).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`) : "";
}

export const html = (strings: TemplateStringsArray, ...parts: Part[]): Html =>
  new Html(strings.map((text, i) => text + written(parts[i])).join(""));

export const list = (lines: string[]): Html => html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

const MOST_ROWS = 1000;
const MOST_COLUMNS = 16;

export function table({ columns, rows }: Table): Html {
  const cut = rows.length > MOST_ROWS || columns.length > MOST_COLUMNS;
  const body = rows
    .slice(0, MOST_ROWS)
    .map((cells) => html`<tr>${cells.slice(0, MOST_COLUMNS).map((cell) => html`<td>${cellText(cell)}</td>`)}</tr>`);
  return html`<div class="scroll"><table><thead><tr>${columns.slice(0, MOST_COLUMNS).map((heading) => html`<th>${heading}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>${
    cut && html`<p>This is the start of a table of ${rows.length} rows and ${columns.length} columns.</p>`
  }`;
}

export const page = (title: string, body: Html): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2430; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #d5dbe2 }
figure { margin: 1.5rem 0; break-inside: avoid } svg { max-width: 100%; height: auto }
figcaption, summary, li { font-size: 0.9rem } .scroll, pre { overflow-x: auto }
table { border-collapse: collapse; font-size: 0.8rem } th, td { padding: 0.15rem 0.6rem; text-align: left; border-bottom: 1px solid #e9edf1 }
</style></head><body><main><h1>${title}</h1>${body}</main></body></html>
`.source;
