// From the flags and a settings file to the settings in force.

import type { Message } from "../built/core.js";
import type { Analysis } from "../engine/analysis.js";
import { InputError } from "../engine/errors.js";
import { featureNamed } from "../engine/features/index.js";
import { say } from "../engine/messages.js";
import { given } from "../engine/present/format.js";
import { savedText } from "../engine/saved/envelope.js";
import type { AnyField } from "../engine/settings/field.js";
import { otherFiles, readSettingsFile } from "../engine/settings/file.js";
import type { Resolution } from "../engine/settings/resolve.js";
import { setAside } from "../engine/settings/resolve.js";
import type { Choices, Settings } from "../engine/settings/settings.js";
import { assemble, patched, SLOTS, slotOf, valueAt } from "../engine/settings/settings.js";
import { fileSource } from "./disk.js";
import { FLAGS, flagFor } from "./flags.js";
import type { CommandLine } from "./options.js";
import { choicesIn } from "./options.js";

/** Whether a setting can have no effect, for lack of another. */
function isIdle({ requires }: AnyField, command: string, settings: Settings): boolean {
  if (!requires || requires.except?.includes(command)) return false;
  return valueAt(settings, slotOf(requires.field)) === requires.field.fallback;
}

/** The defaults that came from the sheet, and that a flag of this command could change. */
function derivedNotes(command: string, { settings, reasons }: Resolution): Message[] {
  return SLOTS.flatMap((slot) => {
    const { field, path, section } = slot;
    const value = [valueAt(settings, slot)].flat().join(", ");
    const flag = flagFor(field, command);
    const matters = featureNamed(command).reads.includes(section) && !isIdle(field, command, settings);
    const { source, why } = reasons[path] ?? {};
    return flag && why && value && matters && source === "derived"
      ? [say("derived", `${field.label} (--${flag.name})`, value, why.text)]
      : [];
  });
}

export async function settle(
  analysis: Analysis,
  line: CommandLine,
): Promise<{ choices: Choices; settings: Settings; notes: Message[] }> {
  const { command, options } = line;
  const file = options.settings as string | undefined;
  const saved = file ? readSettingsFile(file, await savedText(fileSource(file, false))) : undefined;
  const unguessed = assemble(({ field, section }) =>
    field.guessed && section === command ? field.fallback : undefined,
  );
  const flagged = choicesIn(line);
  const choices = patched(saved?.settings ?? unguessed, flagged);
  const resolution = await analysis.ask("resolve", choices);
  const { settings, unmet } = resolution;
  const differs = saved && otherFiles(saved.files, await analysis.ask("checksums", choices));

  // What the page had set aside on these same files is set aside here too. Anything else is a mistake.
  const { reads } = featureNamed(command);
  const mistake = unmet.find(({ path }) =>
    SLOTS.some(
      (slot) =>
        slot.path === path && (valueAt(flagged, slot) !== undefined || (differs && reads.includes(slot.section))),
    ),
  );
  if (mistake) throw new InputError(mistake.cause);
  const idle = FLAGS.find(({ name, slot }) => name in options && slot && isIdle(slot.field, command, settings));
  if (idle) throw new InputError(say("idleFlag", idle.name, idle.slot?.field.requires?.field.flags?.[0]?.name ?? ""));
  return {
    choices,
    settings,
    notes: [...derivedNotes(command, resolution), ...given(differs), ...unmet.map(setAside)],
  };
}
