import { type Analysis, defaultSettings, textSource } from "../../wasm/engine/index.js";

let study: { expression: string; experiment: string } | undefined;

/** A browser compiles WebAssembly well only once it has run for a while, so this runs the main path. */
export async function warmUp(analysis: Analysis, round: number): Promise<void> {
  study ??= analysis.simulate({ replicates: 15 });
  // Two more factors, other ones each time, take the solver down all its paths.
  const sheet = study.experiment
    .trim()
    .split("\n")
    .map((line, i) => (i === 0 ? `${line}\ta\tb` : `${line}\t${(i * i) % (3 + (round % 4))}\t${(i % 7) % 3}`));
  analysis.setFiles({ expression: textSource("x", study.expression), experiment: textSource("s", sheet.join("\n")) });
  const settings = await analysis.ask("fitSettings", defaultSettings);
  for (const name of ["ordination", "ranking", "pca", "pvca", "separation"] as const)
    await analysis.ask(name, settings);
  await analysis.close();
}
