// The teaching sandbox: one simulated study, analysed in every way that it compares.
import { type Analysis, patched, type SimulationOptions, textSource } from "../../wasm/engine/index.js";

const choices = { pca: { group: "group" }, pvca: { factors: ["group", "batch"], interactions: false } };

export async function runSandbox(analysis: Analysis, options: Partial<SimulationOptions>) {
  const { expression, experiment, trueShares } = analysis.simulate(options);
  analysis.setFiles({
    expression: textSource("simulated data", expression),
    experiment: textSource("simulated sheet", experiment),
  });
  const { settings } = await analysis.ask("resolve", choices);
  return {
    settings,
    trueShares,
    data: await analysis.ask("data", settings),
    ordinary: await analysis.ask("pca", patched(settings, { pca: { representative: "samples", asMeasured: true } })),
    designed: await analysis.ask("pca", settings),
    heldOut: await analysis.ask("heldOut", settings),
    separation: await analysis.ask("separation", settings),
    pvca: await analysis.ask("pvca", settings),
  };
}

export type SandboxResult = Awaited<ReturnType<typeof runSandbox>>;
