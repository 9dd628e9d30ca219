// Files on disk, with the system's errors put in the user's terms.
import { createReadStream, mkdirSync, readFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { InputError } from "../engine/errors.js";
import type { Source } from "../engine/input/source.js";

const refusal = (path: string, doing: string, error: unknown) =>
  new InputError(
    `${path}: cannot be ${doing}: ${/^\w+: ([^,]+)/.exec((error as Error).message)?.[1] ?? (error as Error).message}.`,
  );

const identity = (path: string): string | undefined => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
};
const inputs = new Set<string | undefined>();

/** `isData`: never to be written over. */
export function fileSource(path: string, isData = true): Source {
  try {
    if (isData) inputs.add(identity(path));
    // A pipe can be read only once, and a source is read again from its start.
    const blob = statSync(path).isFile() ? undefined : new Blob([readFileSync(path)]);
    const stream = () =>
      blob?.stream() ??
      (Readable.toWeb(createReadStream(path, { highWaterMark: 2 ** 20 }), {
        strategy: { highWaterMark: 2 },
      }) as ReadableStream<Uint8Array>);
    return { name: path, stream };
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
