// Files on disk, with the system's errors put in the user's terms.
import { createReadStream, mkdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { InputError } from "../engine/errors.js";
import { readUpTo, type Source } from "../engine/input/source.js";

const refusal = (path: string, doing: string, error: unknown) =>
  new InputError(
    `${path}: cannot be ${doing}: ${/^\w+: ([^,]+)/.exec((error as Error).message)?.[1] ?? (error as Error).message}.`,
  );

const identity = (path: string): string | undefined => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
};
const MOST_PIPED_BYTES = 2 ** 29;

/** A pipe can be read only once, and a source is read again from its start. */
function replayed(path: string, pipe: Source["stream"]): Source["stream"] {
  let bytes: Promise<Uint8Array> | undefined;
  const start = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
    bytes ??= readUpTo(path, pipe(), MOST_PIPED_BYTES);
    const all = await bytes;
    if (all.length === MOST_PIPED_BYTES)
      throw new InputError(`${path}: piped input is past the limit of 512 megabytes. Name a file instead.`);
    for (let at = 0; at < all.length; at += 2 ** 20) controller.enqueue(all.subarray(at, at + 2 ** 20));
    controller.close();
  };
  return () => new ReadableStream({ start });
}

const inputs = new Set<string | undefined>();

/** `isData`: never to be written over. */
export function fileSource(path: string, isData = true): Source {
  try {
    if (isData) inputs.add(identity(path));
    const stream = () =>
      Readable.toWeb(createReadStream(path, { highWaterMark: 2 ** 20 }), {
        strategy: { highWaterMark: 2 },
      }) as ReadableStream<Uint8Array>;
    return { name: path, stream: statSync(path).isFile() ? stream : replayed(path, stream) };
  } catch (error) {
    throw refusal(path, "read", error);
  }
}

export async function save(path: string, content: string | Blob): Promise<void> {
  try {
    const existing = identity(path);
    if (existing && inputs.has(existing)) throw new Error("it is one of the input files");
    mkdirSync(dirname(path), { recursive: true });
    await writeFile(
      path,
      typeof content === "string" ? content : (content.stream() as unknown as AsyncIterable<Uint8Array>),
    );
  } catch (error) {
    throw refusal(path, "written", error);
  }
}
