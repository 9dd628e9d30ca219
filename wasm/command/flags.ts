// Every flag, from the declarations of the settings and the features.

import type { Message } from "../built/core.js";
import { FEATURES, featureNamed } from "../engine/features/index.js";
import { hasCode } from "../engine/messages.js";
import { given } from "../engine/present/format.js";
import type { Flag } from "../engine/settings/field.js";
import type { Slot } from "../engine/settings/settings.js";
import { SLOTS } from "../engine/settings/settings.js";

export const COMMANDS = Object.keys(FEATURES).filter((name) => featureNamed(name).command);

const RUNNING: Flag[] = [
  { name: "json", help: "Prints JSON instead of a table." },
  { name: "out", takes: "FOLDER", help: "Writes every table, the settings and a methods paragraph." },
  { name: "settings", takes: "FILE", help: "Starts from a settings file." },
  { name: "save-settings", takes: "FILE", help: "Saves the settings." },
  { name: "save-matrix", takes: "FILE", help: "Saves the prepared and corrected matrix." },
  { name: "threads", takes: "N", help: "How many threads to use." },
];

export interface Offered extends Flag {
  /** "" stands for serving the page. */
  commands: string[];
  /** The setting that it chooses. */
  slot?: Slot;
}

function offer(slot: Slot, flag: Flag): Offered {
  const usual = COMMANDS.includes(slot.section) ? [slot.section] : COMMANDS;
  const commands = flag.commands === "all" ? COMMANDS : (flag.commands ?? usual);
  const { label, help } = slot.field;
  return { help: given(`${label}.`, help).join(" "), ...flag, commands, slot };
}

export const FLAGS: Offered[] = [
  { name: "port", takes: "N", commands: [""] },
  ...RUNNING.map((flag) => ({ ...flag, commands: COMMANDS })),
  ...SLOTS.flatMap((slot) => slot.field.flags?.map((flag) => offer(slot, flag)) ?? []),
  ...COMMANDS.flatMap((name) => featureNamed(name).command?.flags.map((flag) => ({ ...flag, commands: [name] })) ?? []),
];

/** The flag that sets a field in this command. */
export const flagFor = (field: object, command: string): Offered | undefined =>
  FLAGS.findLast(({ slot, commands }) => slot?.field === field && commands.includes(command));

/** A message's text, with the flag that is the answer to it. */
export function withFlag(message: Message, command: string): string {
  const field = SLOTS.find((slot) => hasCode(message, ...(slot.field.mends ?? [])))?.field;
  const name = hasCode(message, "noAxesFile") ? "axes" : field && flagFor(field, command)?.name;
  return name ? `${message.text} (--${name})` : message.text;
}
