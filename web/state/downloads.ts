import type { Table } from "../../wasm/engine/present/table.js";
import { request } from "./scheduler.js";

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadTable(table: Table): Promise<void> {
  download(`${table.name}.tsv`, new Blob([await request("Writing the table", (api) => api.tsv(table))]));
}
