// The settings file. docs/formats.md describes it. A new setting needs no new version; a changed default or meaning does.

import * as v from "valibot";
import type { Message } from "../../built/core.js";
import { FIELDS } from "../features/fields.js";
import type { FileStamp } from "../input/checksums.js";
import { say } from "../messages.js";
import type { Format } from "../saved/envelope.js";
import { checked, openEnvelope, versionOf } from "../saved/envelope.js";
import { isField } from "./field.js";
import type { Choices, Settings } from "./settings.js";

export interface SettingsFile {
  /** The files that the settings were saved with: expression, then experiment. */
  files: FileStamp[];
  settings: Choices;
  /** Every setting as it then was, for a reader, and for a migration that has to hold a default still. */
  inForce?: Settings;
}

/**
 * Version 1 did not tell choices from defaults, so its values count as chosen, but for an empty
 * subject or list of factors. Its plots allowed for nothing, and took any column's values as groups.
 */
function fromVersion1(fields: Record<string, unknown>): Record<string, unknown> {
  const { pca, pvca } = Object(fields.settings);
  if (!pca || !pvca) return fields;
  const settings = {
    ...Object(fields.settings),
    pca: {
      ...pca,
      subject: pca.subject ?? undefined,
      asMeasured: true,
      trend: pca.group ? { byColumn: [[pca.group, false]] } : undefined,
    },
    pvca: { ...pvca, factors: pvca.factors?.length === 0 ? undefined : pvca.factors },
  };
  return { ...fields, settings };
}

const SETTINGS_FORMAT: Format = {
  name: "designpca-settings",
  noun: "settings file",
  migrations: [fromVersion1],
};

function schemaOf(tree: object): v.GenericSchema {
  if (isField(tree)) return v.custom(tree.accepts);
  // Valibot takes an array for an object.
  return v.pipe(
    v.custom((value) => !Array.isArray(value)),
    v.strictObject(Object.fromEntries(Object.entries(tree).map(([name, part]) => [name, v.optional(schemaOf(part))]))),
  );
}

const schema = v.object({
  files: v.array(v.object({ name: v.string(), sha256: v.string() })),
  settings: schemaOf(FIELDS),
}) as v.GenericSchema<unknown, SettingsFile>;

export const writeSettingsFile = (saved: SettingsFile): string =>
  `${JSON.stringify({ format: SETTINGS_FORMAT.name, version: versionOf(SETTINGS_FORMAT), ...saved }, null, 2)}\n`;

export const readSettingsFile = (file: string, text: string): SettingsFile =>
  checked(file, SETTINGS_FORMAT, schema, openEnvelope(file, text, SETTINGS_FORMAT));

/** A warning if the files are not those that the settings were saved with. */
export function otherFiles(saved: FileStamp[], present: FileStamp[]): Message | null {
  const absent = saved.filter(({ sha256 }) => !present.some((file) => file.sha256 === sha256));
  return absent.length > 0
    ? say(
        "otherFiles",
        absent.map(({ name }) => name),
      )
    : null;
}
