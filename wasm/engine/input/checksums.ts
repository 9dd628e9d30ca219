import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { InputFiles } from "./files.js";
import type { Source } from "./source.js";
import { readChunks } from "./source.js";

export interface FileStamp {
  name: string;
  sha256: string;
}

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
export function stamps({ roles }: InputFiles): Promise<FileStamp[]> {
  return Promise.all([roles?.expression, roles?.experiment].flatMap((source) => (source ? [stamp(source)] : [])));
}
