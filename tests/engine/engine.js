// The built engine, on the real .wasm.
import { readFileSync } from "node:fs";
import { Analysis, defaultSettings, patched, textSource } from "../../lib/engine.js";
import { parseTsv, texts } from "../support.js";

export const analysis = await Analysis.create();

export const settingsOf = (patch = {}) => patched(defaultSettings, patch);

/** Loads a study, and returns a function that asks about it. */
export function load(study, on = analysis) {
  const { expression, experiment } = texts(study);
  on.setFiles({
    expression: textSource("x.tsv", expression),
    experiment: experiment && textSource("s.tsv", experiment),
  });
  return (name, patch, ...details) => on.ask(name, settingsOf(patch), ...details);
}

/** The prepared and corrected values, by item. */
export async function matrixOf(ask, patch) {
  const [, ...rows] = parseTsv(await (await ask("matrixFile", patch)).blob.text());
  return rows.map(([, ...cells]) => cells.map(Number));
}

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
