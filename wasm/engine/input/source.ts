// From a file's bytes to UTF-8 text, in chunks.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.js";

/** A browser's File is one. `stream` starts again from the first byte on every call. */
export interface Source {
  name: string;
  stream(): ReadableStream<Uint8Array>;
}

type Bytes = ReadableStream<Uint8Array>;
type Transform = ReadableWritablePair<Uint8Array, Uint8Array>;

export const textSource = (name: string, text: string): Source => ({ name, stream: () => new Blob([text]).stream() });

/** Hands over each chunk until `use` returns false or throws, and then stops the stream. */
export async function readChunks(name: string, stream: Bytes, use: (chunk: Uint8Array) => boolean): Promise<void> {
  const reader = stream.getReader();
  const next = () =>
    reader.read().catch((error: Error) => {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `${name}: the file cannot be read to its end. It is damaged, or has changed since it was chosen. (${error.message || error.cause})`,
      );
    });
  try {
    for (let result = await next(); !result.done && use(result.value); result = await next());
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The stream's bytes, cut off at `most`. */
export async function readUpTo(name: string, stream: Bytes, most: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  await readChunks(name, stream, (chunk) => {
    const part = chunk.subarray(0, most - size);
    chunks.push(part);
    size += part.length;
    return size < most;
  });
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) {
    size -= chunk.length;
    bytes.set(chunk, size);
  }
  return bytes;
}

export interface Text {
  stream(): Bytes;
  /** What messages call it. */
  label: string;
  /** The workbook's worksheets, if it is one, and which this is. */
  worksheets: string[];
  worksheet?: string;
}

const magics = new WeakMap<Source, Uint8Array>();

export async function openText(source: Source, worksheet: string | null): Promise<Text> {
  const { name } = source;
  const raw = () => source.stream();
  const magic = magics.get(source) ?? (await readUpTo(name, raw(), 4));
  magics.set(source, magic);
  const begins = (...bytes: number[]) => bytes.every((byte, i) => magic[i] === byte);
  if (begins(0x50, 0x4b, 3, 4)) return (await import("./workbook.js")).openWorkbook(source, worksheet);
  if (begins(0xd0, 0xcf, 0x11, 0xe0))
    throw new InputError(`${name}: this is an old .xls or a locked workbook. Save it as .xlsx or CSV.`);

  const gzipped = begins(0x1f, 0x8b);
  const plain = gzipped ? () => raw().pipeThrough(new DecompressionStream("gzip") as Transform) : raw;
  const encoding = getBOMEncoding(gzipped ? await readUpTo(name, plain(), 4) : magic) ?? "utf-8";
  const recoded = () =>
    plain()
      .pipeThrough(new TextDecoderStream(encoding) as ReadableWritablePair<string, Uint8Array>)
      .pipeThrough(new TextEncoderStream());
  return { stream: encoding === "utf-8" ? plain : recoded, label: name, worksheets: [] };
}
