// What the saved formats share: JSON with a format's name, a version, and checked content.

import * as v from "valibot";
import { InputError } from "../errors.js";
import type { Source } from "../input/source.js";
import { readUpTo } from "../input/source.js";
import { about, say } from "../messages.js";

export interface Format {
  name: string;
  /** For messages: "axes file". */
  noun: string;
  /** The first turns a file of version 1 into one of version 2, and so on. */
  migrations: ((fields: Record<string, unknown>) => Record<string, unknown>)[];
}

export const versionOf = ({ migrations }: Format): number => migrations.length + 1;

const MOST_MEGABYTES = 256;

/** The text of an axes or settings file. */
export async function savedText(source: Source): Promise<string> {
  const bytes = await readUpTo(source.name, source.stream(), MOST_MEGABYTES * 2 ** 20);
  if (bytes.length === MOST_MEGABYTES * 2 ** 20)
    throw new InputError(about(source.name, say("savedTooLarge", MOST_MEGABYTES)));
  return new TextDecoder().decode(bytes);
}

/** The file's fields, as the present version has them. */
export function openEnvelope(file: string, text: string, format: Format): Record<string, unknown> {
  let fields: Record<string, unknown> | null;
  try {
    fields = JSON.parse(text);
  } catch {
    if (text.slice(0, 200).includes(format.name)) throw new InputError(about(file, say("brokenJson", format.noun)));
    fields = null;
  }
  if (fields?.format !== format.name) throw new InputError(about(file, say("foreignFile", format.noun)));
  const { version } = fields;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw new InputError(about(file, say("invalidPart", format.noun, "version")));
  if (version > versionOf(format))
    throw new InputError(about(file, say("newerFile", format.noun, version, versionOf(format))));
  return format.migrations.slice(version - 1).reduce((older, migrate) => migrate(older), fields);
}

export function checked<Value>(
  file: string,
  format: Format,
  schema: v.GenericSchema<unknown, Value>,
  value: unknown,
): Value {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(about(file, say("invalidPart", format.noun, v.getDotPath(result.issues[0]) ?? "content")));
}
