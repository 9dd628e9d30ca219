// The axes file. docs/formats.md describes it; a change to this schema needs a new version.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import * as v from "valibot";
import type { SavedAxes } from "../../built/core.js";
import { InputError } from "../errors.js";
import { about, say } from "../messages.js";
import { checked, openEnvelope, versionOf } from "./envelope.js";

export interface AxesFile extends SavedAxes {
  /** The column that held the groups. */
  group: string | null;
  correction: { method: string; batch: string; keep: string[] } | null;
}

// Not annotated as a Format, whose module would bring Valibot into the package's types.
export const AXES_FORMAT = { name: "designpca-axes", noun: "axes file", migrations: [] };

const number = v.pipe(v.number(), v.finite());
const names = v.array(v.string());
const name = v.nullable(v.string());

const vector = v.pipe(
  v.custom<number[]>(
    (value) => Array.isArray(value) && value.every((x) => typeof x === "number" && Math.abs(x) < 1e100),
  ),
  v.transform((values): Float64Array => Float64Array.from(values)),
);
const matrix = v.array(vector);

const schema: v.GenericSchema<unknown, AxesFile> = v.object({
  items: names,
  preparation: v.object({
    method: v.picklist(["none", "counts", "intensities", "proteomics", "logged", "clinical", "konishi"]),
    input: v.picklist(["logarithmic", "raw", "other"]),
    items: names,
    floor: number,
    offset: number,
    counts: v.nullable(
      v.object({ pooled: vector, meanLibrary: number, shift: number, centre: vector, slopes: vector }),
    ),
    quantiles: vector,
    medianCentre: v.boolean(),
    probes: v.boolean(),
    kept: names,
  }),
  frame: v.object({ centre: vector, scale: vector, loadings: matrix }),
  singularValues: vector,
  share: vector,
  landmarks: v.object({
    groups: names,
    fitted: matrix,
    heldOut: matrix,
    spread: matrix,
    radius: vector,
    offAxisLimit: number,
  }),
  reference: name,
  holdsSingleSamples: v.boolean(),
  group: name,
  correction: v.nullable(v.object({ method: v.string(), batch: v.string(), keep: names })),
});

const digest = (json: string): string => bytesToHex(sha256(new TextEncoder().encode(json)));

export function writeAxesFile(axes: AxesFile): string {
  const json = JSON.stringify(axes, (_, value) => (value instanceof Float64Array ? Array.from(value) : value));
  return `{"format":"${AXES_FORMAT.name}","version":${versionOf(AXES_FORMAT)},"sha256":"${digest(json)}","axes":${json}}\n`;
}

export function readAxesFile(file: string, text: string): AxesFile {
  const fields = openEnvelope(file, text, AXES_FORMAT);
  const axes = checked(file, AXES_FORMAT, schema, fields.axes);
  if (fields.sha256 !== undefined && fields.sha256 !== digest(JSON.stringify(fields.axes)))
    throw new InputError(about(file, say("wrongChecksum", AXES_FORMAT.noun)));
  return axes;
}
