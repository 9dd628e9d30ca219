// The settings file. docs/formats.md describes it; a change to this schema needs a new version.
import * as v from "valibot";
import type { Settings } from "../settings.js";
import { checked, type Format, name, names, number, openEnvelope, preparation } from "./envelope.js";

export interface FileStamp {
  name: string;
  sha256: string;
}

export interface SettingsFile {
  /** The files that the settings were saved with: expression, then experiment. */
  files: FileStamp[];
  settings: Settings;
}

const SETTINGS_FORMAT: Format = { name: "designpca-settings", noun: "settings file", version: 1 };

const whole = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(2 ** 31 - 1));
const share = v.pipe(number, v.minValue(0), v.maxValue(1));

const schema: v.GenericSchema<unknown, SettingsFile> = v.object({
  files: v.array(v.object({ name: v.string(), sha256: v.string() })),
  settings: v.strictObject({
    input: v.strictObject({
      samplesIn: v.picklist(["automatic", "columns", "rows"]),
      key: name,
      exclude: names,
      types: v.array(v.strictObject({ column: v.string(), type: v.picklist(["factor", "covariate", "identifier"]) })),
      decimal: v.picklist(["automatic", "point", "comma"]),
      worksheet: name,
      sheetWorksheet: name,
      typedSheet: name,
    }),
    prepare: v.strictObject({
      method: preparation,
      quantile: v.boolean(),
      medianCentre: v.boolean(),
      probes: v.nullable(v.boolean()),
      maxMissing: v.nullable(share),
      mostVariable: v.nullable(whole(1)),
    }),
    correct: v.strictObject({
      method: v.picklist(["none", "combat", "linear", "reference"]),
      batch: name,
      keep: names,
      meanOnly: v.boolean(),
      referenceBatch: name,
      group: name,
      control: name,
    }),
    pca: v.strictObject({
      group: name,
      reference: name,
      representative: v.picklist(["mean", "trimmed", "median", "samples"]),
      holdOut: names,
      bySamples: names,
      anova: v.nullable(share),
      unitVariance: v.nullable(v.boolean()),
      decomposition: v.picklist(["svd", "l1", "robpca"]),
      maxAxes: v.nullable(whole(1)),
      subject: name,
      flips: v.array(whole(0)),
    }),
    pvca: v.strictObject({
      factors: names,
      interactions: v.boolean(),
      without: names,
      threshold: share,
      form: v.picklist(["correlation", "covariance"]),
    }),
    project: v.strictObject({ group: name, reference: name, checkScale: v.boolean() }),
    display: v.strictObject({
      colour: name,
      shape: name,
      x: whole(0),
      y: whole(0),
      hulls: v.boolean(),
      labels: v.boolean(),
    }),
    seed: whole(0),
  }),
});

export const writeSettingsFile = (saved: SettingsFile): string =>
  `${JSON.stringify({ format: SETTINGS_FORMAT.name, version: SETTINGS_FORMAT.version, ...saved }, null, 2)}\n`;

export const readSettingsFile = (file: string, text: string): SettingsFile =>
  checked(file, SETTINGS_FORMAT, schema, openEnvelope(file, text, SETTINGS_FORMAT));

/** A sentence if the files are not those that the settings were saved with. */
export function otherFiles(saved: FileStamp[], present: FileStamp[]): string | null {
  const absent = saved.filter(({ sha256 }) => !present.some((file) => file.sha256 === sha256));
  return absent.length > 0
    ? `These settings were saved with a different ${absent.map((file) => file.name).join(" and ")}, so the numbers may differ.`
    : null;
}
