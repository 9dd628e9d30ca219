// Axes files and settings files, in and out, and telling dropped files apart.

import { batch, effect, untracked } from "@preact/signals";
import { InputError } from "../../wasm/engine/errors.js";
import type { FileStamp } from "../../wasm/engine/input/checksums.js";
import { say } from "../../wasm/engine/messages.js";
import { AXES_FORMAT } from "../../wasm/engine/saved/axes-file.js";
import { savedText } from "../../wasm/engine/saved/envelope.js";
import type { SettingsFile } from "../../wasm/engine/settings/file.js";
import { otherFiles, readSettingsFile, writeSettingsFile } from "../../wasm/engine/settings/file.js";
import { patched } from "../../wasm/engine/settings/settings.js";
import type { Snapshot } from "./answers.js";
import { fetchAnswer, snapshot } from "./answers.js";
import { choices, files, replaceChoices, savedChoices } from "./choices.js";
import { download } from "./downloads.js";
import { axesFile, chooseFiles, waitingSettings } from "./files.js";
import { notice, reportFailure, view } from "./place.js";
import { request } from "./scheduler.js";
import { failure, numbered } from "./settings.js";

export async function loadAxes(file: File): Promise<void> {
  await request("Reading the axes", (api) => api.setAxes(file));
  axesFile.value = file;
  view.value = "classify";
  if (!files.value.expression)
    notice.value = { text: `${file.name} is loaded. Now choose the samples to place on it.`, isError: false };
}

export async function saveAxes(): Promise<void> {
  const { text, holdsSingleSamples } = await fetchAnswer("axesFile");
  if (!holdsSingleSamples || confirm(`${say("singleSamples").text} Save it?`))
    download("designpca-axes.json", new Blob([text]));
}

export const settingsText = async ({ ask, choices, settings }: Snapshot): Promise<string> =>
  writeSettingsFile({ files: await ask("checksums"), settings: choices, inForce: settings });

export async function saveSettings(): Promise<void> {
  const work = await snapshot();
  download("designpca-settings.json", new Blob([await settingsText(work)]));
  savedChoices.value = work.choices;
}

async function restore(name: string, saved: SettingsFile): Promise<void> {
  const chosen = files.value;
  batch(() => {
    waitingSettings.value = null;
    replaceChoices(patched(saved.settings, {}));
    savedChoices.value = choices.value;
  });
  const present = await request("Taking checksums", (api) =>
    api.step("checksums", numbered(chosen), saved.settings, []),
  );
  const text = otherFiles(saved.files, present as FileStamp[])?.text ?? `Restored the settings in ${name}.`;
  if (files.value.expression) notice.value = { text, isError: false };
}

effect(() => {
  const waiting = waitingSettings.value;
  const { expression, experiment } = files.value;
  if (waiting && expression && (experiment || waiting.saved.files.length < 2))
    untracked(() => restore(waiting.name, waiting.saved).catch(reportFailure));
});

/** If its data files are not chosen yet, the settings wait for them. */
export async function loadSettings(file: File): Promise<void> {
  waitingSettings.value = { name: file.name, saved: readSettingsFile(file.name, await savedText(file)) };
}

/** A lone data file replaces an unreadable expression file, fills the empty place, or replaces the file nearer its size. */
function placeLoneFile(file: File, at: number): void {
  const { expression, experiment } = files.value;
  const gap = (other: File) => Math.abs(Math.log((file.size + 1) / (other.size + 1)));
  const isAtFault = (other: File | null) => other !== null && failure.value?.place.file.startsWith(other.name);
  const bySize = expression && (experiment ? gap(experiment) < gap(expression) : gap(expression) > 0.7);
  const isSheet = !isAtFault(expression) && bySize;
  chooseFiles(isSheet ? { experiment: file } : { expression: file }, at);
}

export async function takeDroppedFiles(dropped: File[], at: number): Promise<void> {
  const starts = await Promise.all(dropped.map((file) => file.slice(0, 200).text()));
  const isSaved = (i: number) => /^\s*\{/.test(starts[i] ?? "") || /\.json$/i.test(dropped[i]?.name ?? "");
  const [first, second, third] = dropped.filter((_, i) => !isSaved(i)).sort((a, b) => b.size - a.size);
  if (third) throw new InputError(say("tooManyFiles"));
  if (first && second) chooseFiles({ expression: first, experiment: second }, at);
  else if (first) placeLoneFile(first, at);
  for (const [i, file] of dropped.entries())
    if (isSaved(i)) await (starts[i]?.includes(AXES_FORMAT.name) ? loadAxes(file) : loadSettings(file));
}
