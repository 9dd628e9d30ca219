// The teaching sandbox: one simulated study, analysed in every way that it compares.
import {
  type Analysis,
  defaultSettings,
  patched,
  type SimulationOptions,
  textSource,
} from "../../wasm/engine/index.js";

const settings = patched(defaultSettings, {
  pca: { group: "group" },
  pvca: { factors: ["group", "batch"], interactions: false },
});

function load(analysis: Analysis, options: Partial<SimulationOptions>): Float64Array {
  const { expression, experiment, trueShares } = analysis.simulate(options);
  analysis.setFiles({
    expression: textSource("simulated data", expression),
    experiment: textSource("simulated sheet", experiment),
  });
  return trueShares;
}

export async function runSandbox(analysis: Analysis, options: Partial<SimulationOptions>) {
  return {
    settings,
    trueShares: load(analysis, options),
    data: await analysis.ask("data", settings),
    ordinary: await analysis.ask("pca", patched(settings, { pca: { representative: "samples" } })),
    designed: await analysis.ask("pca", settings),
    heldOut: await analysis.ask("heldOut", settings),
    separation: await analysis.ask("separation", settings),
    pvca: await analysis.ask("pvca", settings),
  };
}

export type SandboxResult = Awaited<ReturnType<typeof runSandbox>>;

/** A browser compiles WebAssembly well only once it has run for a while, so this runs the main path. */
export async function warmUp(analysis: Analysis): Promise<void> {
  load(analysis, { replicates: 18 });
  await analysis.ask("pca", settings);
  await analysis.ask("pvca", patched(settings, { pvca: { interactions: true } }));
  await analysis.close();
}
