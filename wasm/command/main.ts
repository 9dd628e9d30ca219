#!/usr/bin/env node
import { join } from "node:path";
import type { Message } from "../built/core.js";
import { Analysis } from "../engine/analysis.js";
import { InputError } from "../engine/errors.js";
import type { Extras } from "../engine/features/feature.js";
import type { FeatureName } from "../engine/features/index.js";
import { featureNamed } from "../engine/features/index.js";
import { say } from "../engine/messages.js";
import type { Section } from "../engine/present/section.js";
import { methods, VERSION } from "../engine/present/section.js";
import { writeSettingsFile } from "../engine/settings/file.js";
import { readWhole } from "../engine/settings/kinds.js";
import type { Choices, Settings } from "../engine/settings/settings.js";
import { fileSource, save } from "./disk.js";
import { withFlag } from "./flags.js";
import { HELP } from "./help.js";
import type { CommandLine } from "./options.js";
import { readCommandLine } from "./options.js";
import { plain, sectionText } from "./print.js";
import { settle } from "./settle.js";

/** Returns what is to be said about the files. */
async function writeFiles(
  analysis: Analysis,
  options: Extras,
  choices: Choices,
  settings: Settings,
  sections: Section[],
): Promise<Message[]> {
  const { out, "save-matrix": matrix, "save-settings": settingsPath } = options as Record<string, string | undefined>;
  const notes: Message[] = [];
  const saveSettings = async (path: string) =>
    save(
      path,
      writeSettingsFile({ files: await analysis.ask("checksums", settings), settings: choices, inForce: settings }),
    );
  const saveMatrix = async (path: (name: string) => string) => {
    const { name, scale, blob } = await analysis.ask("matrixFile", settings);
    await save(path(name), blob);
    notes.push(say("matrixScale", path(name), scale));
  };
  if (settingsPath) await saveSettings(settingsPath);
  if (matrix) await saveMatrix(() => matrix);
  if (!out) return notes;
  for (const table of sections.flatMap((section) => section.tables()))
    await save(join(out, `${table.name}.tsv`), analysis.tsv(table));
  await saveSettings(join(out, "settings.json"));
  const { paragraph, citations } = methods(sections);
  await save(join(out, "methods.txt"), `${[paragraph, ...citations].join("\n\n")}\n`);
  if (settings.correct.method !== "none" && !options.axes) await saveMatrix((name) => join(out, name));
  return notes;
}

const wholeFlag = (options: Extras, name: string, least: number, most: number): number | undefined =>
  options[name] === undefined ? undefined : readWhole(String(options[name]), `--${name}`, least, most);

async function analyse(line: CommandLine): Promise<void> {
  const { command, paths, options } = line;
  const [expression, experiment] = paths.map((path) => fileSource(path));
  const analysis = await Analysis.create({ threads: wholeFlag(options, "threads", 1, 16) });
  if (expression) analysis.setFiles({ expression, experiment });
  if (options.axes) await analysis.setAxes(fileSource(String(options.axes)));
  const { choices, settings, notes } = await settle(analysis, line);

  const own = featureNamed(command);
  const extras = { ...options, everything: Boolean(options.json || options.out) };
  const compute = (name: string) => analysis.ask("result", settings, name as FeatureName, extras);
  const earlier: Section[] = [];
  for (const name of own.command?.after ?? []) {
    const found = await compute(name);
    if (found) earlier.push(featureNamed(name).present(found));
  }
  const result = await compute(command);
  const section = own.present(result);
  for (const [path, text] of own.command?.files?.(result, extras) ?? []) await save(path, text);
  const written = await writeFiles(analysis, options, choices, settings, [...earlier, section]);

  // Notes wait for the result, so that a refusal is the only message.
  const texts = (messages: Message[]) => messages.map((message) => withFlag(message, command));
  const told = earlier.flatMap((each) => [...each.findings, ...texts(each.notes)]);
  for (const note of [...told, ...texts([...section.notes, ...written, ...notes])]) console.error(plain(note));
  console.log(options.json ? JSON.stringify(own.command?.json(result)) : sectionText(section));
}

async function main(): Promise<void> {
  let command = "";
  try {
    const line = readCommandLine(process.argv.slice(2));
    command = line.command;
    if (line.options.help || line.options.version) console.log(line.options.help ? HELP : VERSION);
    else if (command) await analyse(line);
    else await (await import("./serve.js")).serve(wholeFlag(line.options, "port", 0, 65535));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(plain(withFlag(error.detail, command)));
    process.exitCode = 2;
  }
}

main();
