// Ordinary designs with a known truth, under the page's defaults.
import { expect, test } from "vitest";
import { nothing, shares, something } from "../scoreboard/designs.mjs";
import { simulator, toText } from "../scoreboard/simulate.mjs";
import { analysis } from "./engine.js";

async function meanOver(runs, make, measure) {
  let total = 0;
  for (let seed = 0; seed < runs; seed++) {
    const study = make(simulator(seed));
    const { expression, experiment } = toText(study);
    analysis.setFiles({ expression: new File([expression], "x.tsv"), experiment: new File([experiment], "s.tsv") });
    total += await measure(study);
  }
  return total / runs;
}

async function differs({ sheet }) {
  const { verdict, comparison } = await analysis.ask("separation", {});
  expect(comparison.term).toBe(Object.keys(sheet)[0]);
  return Number(verdict === "separate");
}

// A test at the 5% level passes this about 199 times in 200.
test.each(Object.entries(nothing))("no false alarm: %s", async (_, make) =>
  expect(await meanOver(100, make, differs)).toBeLessThanOrEqual(0.115),
);

test.each(Object.entries(something))("found: %s", async (_, make) =>
  expect(await meanOver(50, make, differs)).toBeGreaterThanOrEqual(0.9),
);

test.each(Object.entries(shares))("true share: %s", async (_, make) => {
  const error = async ({ sheet, truth }) => {
    const { terms, whole } = await analysis.ask("pvca", { pvca: { factors: Object.keys(sheet) } });
    return whole.shares[terms.indexOf(Object.keys(sheet)[0])] - truth;
  };
  expect(Math.abs(await meanOver(10, make, error))).toBeLessThanOrEqual(0.015);
});
