// The command line, as choices.

import { parseArgs } from "node:util";
import { InputError } from "../engine/errors.js";
import type { Extras } from "../engine/features/feature.js";
import { say } from "../engine/messages.js";
import { readOneOf } from "../engine/settings/kinds.js";
import type { Choices } from "../engine/settings/settings.js";
import { assemble } from "../engine/settings/settings.js";
import { COMMANDS, FLAGS } from "./flags.js";

export interface CommandLine {
  /** Empty to serve the page. */
  command: string;
  paths: string[];
  options: Extras;
}

const options = Object.fromEntries([
  ...FLAGS.toReversed().map(({ name, takes, repeats }) => [
    name,
    { type: takes ? "string" : "boolean", multiple: repeats === true },
  ]),
  ["help", { type: "boolean", short: "h" }],
  ["version", { type: "boolean" }],
]);

export function readCommandLine(args: string[]): CommandLine {
  const { values, positionals, tokens } = parseArgs({
    args,
    options,
    strict: false,
    allowNegative: true,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    const takesValue = options[name]?.type === "string";
    if (!(name in options) || (takesValue && rawName !== `--${name}`))
      throw new InputError(say("unknownFlag", rawName));
    if (takesValue && (value === undefined || (!inlineValue && value.startsWith("--"))))
      throw new InputError(say("flagNeedsValue", rawName));
    if (!takesValue && value !== undefined) throw new InputError(say("flagTakesNoValue", rawName));
  }
  const [name, ...paths] = positionals;
  if (values.help || values.version) return { command: "", paths, options: values as Extras };
  const command = name === undefined ? "" : readOneOf(name, "The command", COMMANDS);
  const stray = Object.keys(values).find(
    (option) => !FLAGS.some((flag) => flag.name === option && flag.commands.includes(command)),
  );
  if (stray) throw new InputError(say("strayFlag", stray, command));
  if (command && (paths.length < 1 || paths.length > 2)) throw new InputError(say("fileCount", command));
  return { command, paths, options: values as Extras };
}

/** What the flags choose. Of two that set one field, the later in its declaration wins. */
export const choicesIn = ({ command, options: values }: CommandLine): Choices =>
  assemble((slot) =>
    FLAGS.filter((flag) => flag.slot === slot && flag.commands.includes(command) && flag.name in values)
      .map(({ name, read }) => read?.([values[name]].flat().map(String), `--${name}`))
      .findLast((choice) => choice !== undefined),
  );
