// node tests/reference/compare.mjs [FIRST LAST]
// Compares the engine's REML optimum with lme4's on seeded random designs. Needs R and a build.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { Analysis } from "../../lib/engine.js";
import { fitCase, gaps } from "./designs.mjs";

const [first = "1", last = "300"] = process.argv.slice(2);
const file = `build/designs-${first}-${last}.json`;
if (!existsSync(file))
  execFileSync("Rscript", ["tests/reference/random_designs.R", first, last, file], { stdio: "inherit" });

const analysis = await Analysis.create();
const totals = {
  designs: 0,
  otherTerms: 0,
  fits: 0,
  evaluations: 0,
  unconverged: 0,
  higherPeak: 0,
  higherWholePeak: 0,
  sharesDiffer: 0,
  failed: 0,
};
// How far lme4's own criterion is from the exact one at its optimum.
let roundingInR = 0;
let worst = Number.NEGATIVE_INFINITY;
for (const expected of JSON.parse(readFileSync(file, "utf8"))) {
  const result = await fitCase(analysis, expected);
  const gap = gaps(result, expected);
  const report = (total, what) => {
    totals[total] += 1;
    console.log(`seed ${expected.seed} (${expected.kind}): ${what}`);
  };
  totals.designs += 1;
  roundingInR = Math.max(roundingInR, ...expected.criteria.map((value, k) => Math.abs(value - expected.reported[k])));
  if (!gap) {
    report("otherTerms", `R keeps ${Object.keys(expected.classic)}; the engine ${result.terms}`);
    continue;
  }
  totals.fits += result.classic.components;
  totals.evaluations += result.classic.evaluations;
  worst = Math.max(worst, gap.worse);
  if (result.classic.unconverged.length > 0 || !result.whole.converged) report("unconverged", "did not converge");
  if (!(gap.worse <= 1e-6)) report("failed", `the criterion is worse than lme4's by ${gap.worse}`);
  else if (gap.better > 1e-6) totals.higherPeak += 1;
  else if (gap.classic > 5e-4) report("sharesDiffer", `the same criterion, but shares differ by ${gap.classic}`);
  if (gap.wholeBetter > 1e-6) totals.higherWholePeak += 1;
  else if (gap.whole > 5e-4) report("sharesDiffer", `whole-matrix shares differ by ${gap.whole}`);
}
console.log({ ...totals, worst, roundingInR });
process.exitCode = totals.failed > 0 ? 1 : 0;
