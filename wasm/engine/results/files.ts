// Results that are whole files, or are about the input files.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { readChunks, type Source } from "../input/source.js";
import type { FileStamp } from "../output/settings-file.js";
import type { Table } from "../output/tables.js";
import type { Pipeline } from "../pipeline.js";
import type { Settings } from "../settings.js";

const digests = new WeakMap<Source, string>();

async function stamp(source: Source): Promise<FileStamp> {
  if (!digests.has(source)) {
    const hash = sha256.create();
    await readChunks(source.name, source.stream(), (chunk) => Boolean(hash.update(chunk)));
    digests.set(source, bytesToHex(hash.digest()));
  }
  return { name: source.name.replace(/^.*[/\\]/, ""), sha256: digests.get(source) ?? "" };
}

/** The expression file, then the experiment file if there is one. */
export function checksums({ files: { roles } }: Pipeline): Promise<FileStamp[]> {
  return Promise.all([roles?.expression, roles?.experiment].flatMap((source) => (source ? [stamp(source)] : [])));
}

/** The prepared and corrected matrix, as tab-delimited text. */
export function matrixFile(pipeline: Pipeline, settings: Settings): { name: string; scale: string; blob: Blob } {
  const { core } = pipeline;
  const study = pipeline.study(settings).value;
  const { scale } = core.describePrepared(pipeline.prepared(settings).value);
  const { method } = settings.correct;
  const parts = Array.from(
    { length: core.matrixParts(study) },
    (_, part) => new Blob([core.writeMatrix(study, part) as BlobPart]),
  );
  const name = `${method === "none" ? "prepared" : `corrected-${method}`}-${scale.replace("the file's", "input").replace(/\W+/g, "-")}.tsv`;
  return { name, scale, blob: new Blob([BYTE_ORDER_MARK, ...parts]) };
}

/** Without it, Excel takes UTF-8 for the system's own encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

/** A table as tab-delimited text that opens safely in a spreadsheet. */
export function tsv({ core }: Pick<Pipeline, "core">, { columns, rows }: Table): string {
  const lines = [columns, ...rows];
  const safe = core.safeCells(lines.flatMap((cells) => cells.filter((cell) => typeof cell === "string"))).values();
  const text = (cell: string | number) =>
    typeof cell === "string" ? safe.next().value : Number.isNaN(cell) ? "NA" : cell;
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.map(text).join("\t")}\n`).join("");
}
