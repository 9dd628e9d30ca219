// Files as streams of bytes.

import { InputError } from "../errors.js";
import { about, say } from "../messages.js";

/** A browser's File is one. `stream` starts again from the first byte on every call. */
export interface Source {
  name: string;
  stream(): ReadableStream<Uint8Array>;
}

type Bytes = ReadableStream<Uint8Array>;

export const textSource = (name: string, text: string): Source => ({ name, stream: () => new Blob([text]).stream() });

/** Hands over each chunk until `use` returns false or throws, and then stops the stream. */
export async function readChunks(name: string, stream: Bytes, use: (chunk: Uint8Array) => boolean): Promise<void> {
  const reader = stream.getReader();
  const next = () =>
    reader.read().catch((error: Error) => {
      if (error instanceof InputError) throw error;
      throw new InputError(about(name, say("unreadable", String(error.message || error.cause))));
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
