// From a file's bytes to UTF-8 text, in chunks.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.js";
import { about, say } from "../messages.js";
import type { Source, Text } from "./source.js";
import { readUpTo } from "./source.js";

type Transform = ReadableWritablePair<Uint8Array, Uint8Array>;

const magics = new WeakMap<Source, Uint8Array>();

export async function openText(source: Source, worksheet: string | null): Promise<Text> {
  const { name } = source;
  const raw = () => source.stream();
  const magic = magics.get(source) ?? (await readUpTo(name, raw(), 4));
  magics.set(source, magic);
  const begins = (...bytes: number[]) => bytes.every((byte, i) => magic[i] === byte);
  if (begins(0x50, 0x4b, 3, 4)) return (await import("./workbook.js")).openWorkbook(source, worksheet);
  if (begins(0xd0, 0xcf, 0x11, 0xe0)) throw new InputError(about(name, say("oldWorkbook")));

  const gzipped = begins(0x1f, 0x8b);
  const plain = gzipped ? () => raw().pipeThrough(new DecompressionStream("gzip") as Transform) : raw;
  const encoding = getBOMEncoding(gzipped ? await readUpTo(name, plain(), 4) : magic) ?? "utf-8";
  const recoded = () =>
    plain()
      .pipeThrough(new TextDecoderStream(encoding) as ReadableWritablePair<string, Uint8Array>)
      .pipeThrough(new TextEncoderStream());
  return { stream: encoding === "utf-8" ? plain : recoded, label: name, worksheets: [] };
}
