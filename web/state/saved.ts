// Axes files and settings files, in and out, and telling dropped files apart.
import { batch } from "@preact/signals";
import { InputError } from "../../wasm/engine/errors.js";
import { AXES_FORMAT } from "../../wasm/engine/output/axes-file.js";
import { SINGLE_SAMPLE_WARNING } from "../../wasm/engine/output/findings.js";
import {
  type FileStamp,
  otherFiles,
  readSettingsFile,
  type SettingsFile,
  writeSettingsFile,
} from "../../wasm/engine/output/settings-file.js";
import { fetchAnswer } from "./answers.js";
import { download } from "./downloads.js";
import { axesFile, chooseFiles, files, open, opening } from "./files.js";
import { notice, view } from "./place.js";
import { request } from "./scheduler.js";
import { replaceSettings, settings, unsaved } from "./settings.js";

export async function loadAxes(file: File): Promise<void> {
  await request("Reading the axes", (api) => api.setAxes(file));
  axesFile.value = file;
  view.value = "Classify";
  if (!files.value.expression)
    notice.value = { text: `${file.name} is loaded. Now choose the samples to place on it.`, isError: false };
}

export async function saveAxes(): Promise<void> {
  const { text, holdsSingleSamples } = await fetchAnswer("axesFile", settings.value);
  if (!holdsSingleSamples || confirm(`${SINGLE_SAMPLE_WARNING} Save it?`))
    download("designpca-axes.json", new Blob([text]));
}

export async function saveSettings(): Promise<void> {
  const saved = settings.value;
  download(
    "designpca-settings.json",
    new Blob([writeSettingsFile({ files: await fetchAnswer("checksums", saved), settings: saved })]),
  );
  if (settings.value === saved) unsaved.value = false;
}

async function restore(name: string, saved: SettingsFile): Promise<void> {
  batch(() => {
    replaceSettings(saved.settings);
    unsaved.value = false;
    open(false);
  });
  const present: FileStamp[] = await fetchAnswer("checksums", saved.settings);
  notice.value = { text: otherFiles(saved.files, present) ?? `Restored the settings in ${name}.`, isError: false };
}

let stopWaiting: (() => void) | undefined;

/** If its data files are not chosen yet, the settings wait for them. */
export async function loadSettings(file: File): Promise<void> {
  if (file.size > 2 ** 26) throw new InputError(`${file.name}: this is too large to be a settings file.`);
  const saved = readSettingsFile(file.name, await file.text());
  const complete = () =>
    files.peek().expression !== null && (saved.files.length < 2 || files.peek().experiment !== null);
  stopWaiting?.();
  if (!complete()) {
    notice.value = {
      text: `${file.name} is loaded. Now choose ${saved.files.map(({ name }) => name).join(" and ")}.`,
      isError: false,
    };
    await new Promise<void>((resolve) => {
      stopWaiting = opening.subscribe(() => complete() && resolve());
    });
    stopWaiting?.();
  }
  await restore(file.name, saved);
}

/** A lone data file replaces an unreadable expression file, fills the empty place, or replaces the file nearer its size. */
function placeLoneFile(file: File, at: number): void {
  const { expression, experiment } = files.value;
  const gap = (other: File) => Math.abs(Math.log((file.size + 1) / (other.size + 1)));
  const state = opening.value;
  const isAtFault = (other: File | null) =>
    state.state === "failed" && other !== null && state.message.startsWith(other.name);
  const bySize = expression && (experiment ? gap(experiment) < gap(expression) : gap(expression) > 0.7);
  const isSheet = !isAtFault(expression) && bySize;
  chooseFiles(isSheet ? { experiment: file } : { expression: file }, at);
}

export async function takeDroppedFiles(dropped: File[], at: number): Promise<void> {
  const starts = await Promise.all(dropped.map((file) => file.slice(0, 200).text()));
  const isSaved = (i: number) => /^\s*\{/.test(starts[i] ?? "") || /\.json$/i.test(dropped[i]?.name ?? "");
  const [first, second, third] = dropped.filter((_, i) => !isSaved(i)).sort((a, b) => b.size - a.size);
  if (third) throw new InputError("Drop one expression file and one sample sheet at a time.");
  if (first && second) chooseFiles({ expression: first, experiment: second }, at);
  else if (first) placeLoneFile(first, at);
  for (const [i, file] of dropped.entries())
    if (isSaved(i)) await (starts[i]?.includes(AXES_FORMAT.name) ? loadAxes(file) : loadSettings(file));
}
