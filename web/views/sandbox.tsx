// A simulated study to play with, beside its known truth.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { separationFinding, separationTone } from "../../wasm/engine/features/pca/findings.js";
import { patched } from "../../wasm/engine/settings/settings.js";
import { comparisonFigure } from "../features/variance/figures.js";
import type { Figure } from "../figures/figure.js";
import { BLUE, GREY, ORANGE } from "../figures/palette.js";
import { fittedFigure, heldOutFigure } from "../figures/scores.js";
import { type SandboxResult, useSandbox } from "../state/answers.js";
import { Slider } from "./parts/controls.js";
import { current, part, useDerived } from "./parts/current.js";
import { Fault, Finding, Layout } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";

function figuresOf({ data, ordinary, designed, heldOut, pvca, trueShares, ...result }: SandboxResult): Figure[] {
  const settings = patched(result.settings, { display: { shape: "batch" } });
  const scene = { data, pca: designed, settings };
  const terms = ["group", "batch", "residual"];
  const inOrder = (shares?: Float64Array) => terms.map((term) => shares?.[pvca.terms.indexOf(term)] ?? 0);
  return [
    fittedFigure({ data, pca: ordinary, settings }, "Ordinary PCA", "ordinary-scores"),
    fittedFigure(scene, "Designed PCA"),
    comparisonFigure("True shares, and their estimates", "true-shares", terms, [
      ["truth", [...trueShares], GREY],
      ["whole matrix", inOrder(pvca.whole.shares), BLUE],
      ["classic PVCA", inOrder(pvca.classic?.shares), ORANGE],
    ]),
    heldOutFigure(scene, heldOut, "Designed PCA, held out"),
  ];
}

export function Sandbox(): JSX.Element {
  const [options, setOptions] = useState({ effect: 0.2, noise: 1, batch: 0.4, replicates: 6, seed: 1, shuffle: 0 });
  const set = (change: Partial<typeof options>) => setOptions({ ...options, ...change });
  const sandbox = useSandbox(options);
  const figures = useDerived([sandbox], [], figuresOf);
  const result = current(sandbox);
  const panel = (
    <>
      <Slider
        label="Group effect"
        help="How far the four groups lie apart, as a standard deviation in each of 2,000 genes."
        min={0}
        max={1}
        step={0.02}
        value={options.effect}
        onChange={(effect) => set({ effect })}
      />
      <Slider
        label="Noise"
        help="How much replicates differ."
        min={0.2}
        max={3}
        step={0.1}
        value={options.noise}
        onChange={(noise) => set({ noise })}
      />
      <Slider
        label="Batch effect"
        help="How far the three batches lie apart."
        min={0}
        max={1.5}
        step={0.05}
        value={options.batch}
        onChange={(batch) => set({ batch })}
      />
      <Slider
        label="Replicates"
        help="Samples per group."
        min={2}
        max={15}
        step={1}
        value={options.replicates}
        onChange={(replicates) => set({ replicates })}
      />
      <div class="field">
        <button type="button" class="primary" onClick={() => set({ shuffle: options.shuffle + 1 })}>
          Shuffle the labels
        </button>
        {options.shuffle > 0 && (
          <button type="button" onClick={() => set({ shuffle: 0 })}>
            Put the labels back
          </button>
        )}
        <small>The fitted groups still separate, though the labels now mean nothing.</small>
      </div>
      <button type="button" onClick={() => set({ seed: options.seed + 1 })}>
        Draw a new study
      </button>
    </>
  );
  const lead = `Simulated data${options.shuffle > 0 ? ", with shuffled labels" : ""}. `;
  return (
    <Layout panel={panel}>
      {sandbox.error ? (
        <Fault cause={sandbox.error} />
      ) : (
        <Finding
          text={result && lead + separationFinding(result.separation)}
          waiting="Simulating…"
          tone={result && separationTone(result.separation)}
        />
      )}
      <div class="cards">
        {[0, 1, 2, 3].map((k) => (
          <Plot key={k} figure={part(figures, (all) => all[k])} waiting="Simulating…" />
        ))}
      </div>
    </Layout>
  );
}
