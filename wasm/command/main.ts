#!/usr/bin/env node
import { join } from "node:path";
import { Analysis, savedText } from "../engine/analysis.js";
import { InputError } from "../engine/errors.js";
import { methods, VERSION } from "../engine/output/methods.js";
import { otherFiles, readSettingsFile, writeSettingsFile } from "../engine/output/settings-file.js";
import { defaultSettings, patched, type Settings } from "../engine/settings.js";
import { analyses, type Output } from "./analyses.js";
import { fileSource, save } from "./disk.js";
import { HELP } from "./help.js";
import { type Command, type Options, readCommandLine, settingsPatch, whole } from "./options.js";
import { note, plain, printNotes } from "./print.js";

async function chooseSettings(analysis: Analysis, command: Command, options: Options): Promise<Settings> {
  const saved = options.settings
    ? readSettingsFile(options.settings, await savedText(fileSource(options.settings, false)))
    : undefined;
  const settings = patched(saved?.settings ?? defaultSettings, settingsPatch(command, options));
  const idle = ["keep", "mean-only", "reference-batch", ...(command === "design" ? [] : ["batch"])].find(
    (option) => option in options,
  );
  if (idle && settings.correct.method === "none") throw new InputError(`--${idle} does nothing without --correct.`);
  if (saved) {
    const warning = otherFiles(saved.files, await analysis.ask("checksums", settings));
    if (warning) note(warning);
    return settings;
  }
  if (command === "project") return settings;
  const { defaults } = await analysis.ask("data", settings);
  if (command === "design")
    return patched(settings, {
      pca: { group: options.group ?? defaults.group },
      correct: { batch: options.batch ?? defaults.batch },
    });
  if (command === "pvca" && options.factors === undefined) {
    if (defaults.factors.length > 0) note(`Factors: ${defaults.factors.join(", ")}. Choose others with --factors.`);
    return patched(settings, { pvca: { factors: defaults.factors } });
  }
  // Repeated measures taken for independent samples would give too small a p-value.
  if (
    command === "pca" &&
    options.subject === undefined &&
    options.group !== undefined &&
    defaults.subject &&
    defaults.subject !== options.group
  ) {
    note(
      `The samples of each "${defaults.subject}" stay together in folds and shuffles. Choose another column with --subject.`,
    );
    return patched(settings, { pca: { subject: defaults.subject } });
  }
  return settings;
}

async function writeFiles(analysis: Analysis, settings: Settings, options: Options, output: Output): Promise<void> {
  const settingsText = async () => writeSettingsFile({ files: await analysis.ask("checksums", settings), settings });
  const writeMatrix = async (path: (name: string) => string) => {
    const { name, scale, blob } = await analysis.ask("matrixFile", settings);
    await save(path(name), blob);
    note(`${path(name)} holds values in ${scale}.`);
  };
  const { out, "save-matrix": matrix } = options;
  if (options["save-settings"]) await save(options["save-settings"], await settingsText());
  if (matrix) await writeMatrix(() => matrix);
  if (!out) return;
  for (const table of await output.tables()) await save(join(out, `${table.name}.tsv`), analysis.tsv(table));
  await save(join(out, "settings.json"), await settingsText());
  if (!output.run) return;
  const { paragraph, citations } = methods(output.run);
  await save(join(out, "methods.txt"), `${[paragraph, ...citations].join("\n\n")}\n`);
  if (settings.correct.method !== "none") await writeMatrix((name) => join(out, name));
}

async function main(): Promise<void> {
  const { command, paths, options } = readCommandLine(process.argv.slice(2));
  if (options.help || options.version) return console.log(options.help ? HELP : VERSION);
  if (!command) return (await import("./serve.js")).serve(whole("port", options.port, 0, 65535));
  const [expression, experiment] = paths.map((path) => fileSource(path));
  const analysis = await Analysis.create({ threads: whole("threads", options.threads, 1, 16) });
  if (expression) analysis.setFiles({ expression, experiment });
  const settings = await chooseSettings(analysis, command, options);
  const output = await analyses[command](analysis, settings, options);
  await writeFiles(analysis, settings, options, output);
  printNotes();
  console.log(options.json ? JSON.stringify(await output.json()) : output.text().join("\n\n"));
}

main().catch((error) => {
  if (!(error instanceof InputError)) throw error;
  console.error(plain(error.message));
  process.exitCode = 2;
});
