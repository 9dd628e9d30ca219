// What the saved formats share: JSON with a format's name, a version, and checked content.
import * as v from "valibot";
import { InputError } from "../errors.js";

export interface Format {
  name: string;
  /** For messages: "axes file". */
  noun: string;
  version: number;
}

export const damaged = (file: string, { noun }: Format, why: string): InputError =>
  new InputError(`${file}: this ${noun} is damaged: ${why}`);

/** The file's fields, if it is of this format and no newer than this program. */
export function openEnvelope(file: string, text: string, format: Format): Record<string, unknown> {
  let fields: Record<string, unknown> | null;
  try {
    fields = JSON.parse(text);
  } catch {
    if (text.slice(0, 200).includes(format.name)) throw damaged(file, format, "it is cut short, or is not valid JSON.");
    fields = null;
  }
  if (fields?.format !== format.name) throw new InputError(`${file}: this is not a DesignPCA ${format.noun}.`);
  const { version } = fields;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw damaged(file, format, "it has no valid version.");
  if (version > format.version)
    throw new InputError(
      `${file}: this ${format.noun} is of version ${version}, from a newer DesignPCA. This one reads version ${format.version}; update it.`,
    );
  return fields;
}

export function checked<Value>(
  file: string,
  format: Format,
  schema: v.GenericSchema<unknown, Value>,
  value: unknown,
): Value {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(file, format, `"${v.getDotPath(result.issues[0]) ?? "content"}" is missing or is not valid.`);
}

export const number = v.pipe(v.number(), v.finite());
export const names = v.array(v.string());
export const name = v.nullable(v.string());
export const preparation = v.picklist([
  "automatic",
  "none",
  "counts",
  "intensities",
  "proteomics",
  "logged",
  "clinical",
  "konishi",
]);
