// Files on disk, with the system's errors put in the user's terms.

import { createReadStream, mkdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../engine/errors.js";
import { readUpTo, type Source } from "../engine/input/source.js";
import { about, say } from "../engine/messages.js";

function refusal(path: string, code: "cannotRead" | "cannotWrite", error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new InputError(about(path, say(code, getSystemErrorMap().get(errno)?.[1] ?? message)));
}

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
      throw new InputError(about(path, say("pipeTooLarge", MOST_PIPED_BYTES / 2 ** 20)));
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
    throw refusal(path, "cannotRead", error);
  }
}

export async function save(path: string, content: string | Blob): Promise<void> {
  try {
    const existing = identity(path);
    if (existing && inputs.has(existing)) throw new InputError(about(path, say("overwritesInput")));
    mkdirSync(dirname(path), { recursive: true });
    await writeFile(
      path,
      typeof content === "string" ? content : (content.stream() as unknown as AsyncIterable<Uint8Array>),
    );
  } catch (error) {
    throw refusal(path, "cannotWrite", error);
  }
}
