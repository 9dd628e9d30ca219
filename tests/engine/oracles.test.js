// Against R and its packages. tests/reference/oracles.R and random_designs.R made the fixtures.
import { describe, expect, test } from "vitest";
import { fitCase, gaps } from "../reference/designs.mjs";
import { dot, gap } from "../support.js";
import { analysis, fixture, load, matrixOf } from "./engine.js";

const r = JSON.parse(fixture("oracles.json"));
const complete = { values: r.values, sheet: r.sheet };
const gappy = { values: r.gappy, sheet: r.sheet };

test.each([
  ["mean", {}],
  ["control", { reference: "a", representative: "trimmed" }],
  ["median", { representative: "median", holdOut: ["c"] }],
  ["samples", { reference: "b", representative: "samples", anova: 0.05 }],
])("designed PCA agrees with the reference: %s", async (name, options) => {
  const ask = load(gappy);
  const patch = { pca: { group: "group", adjust: [], ...options } };
  const [{ scores, singularValues }, items] = [await ask("pca", patch), await ask("itemScores", patch)];
  const expected = r.pca[name];
  const turned = (axes) =>
    axes.map((axis, k) => axis.map((value) => value * Math.sign(dot(expected.sampleScores[k], scores[k]))));
  expect(gap(singularValues, expected.singular)).toBeLessThan(1e-7);
  expect(gap(turned(scores), expected.sampleScores)).toBeLessThan(1e-7);
  expect(gap(turned(items.scores), expected.itemScores)).toBeLessThan(1e-7);
});

test.each(JSON.parse(fixture("designs.json")).map((each) => [each.seed, each.kind, each]))(
  "REML is no worse than lme4 on design %i (%s)",
  async (_, __, expected) => {
    const found = gaps(await fitCase(analysis, expected), expected);
    expect(found.worse).toBeLessThan(1e-6);
    // Where R stopped on a lower peak, its shares are no standard.
    expect(found.better > 1e-6 || found.classic < 5e-4).toBe(true);
    expect(found.wholeBetter > 1e-6 || found.whole < 5e-4).toBe(true);
  },
);

describe("correction", () => {
  const keep = ["group", "age"];
  // sva stops iterating at a relative change of 1e-4.
  test.each([
    ["plain", complete, { keep: [] }],
    ["kept", complete, { keep }],
    ["gappy", gappy, { keep }],
    ["meanOnly", complete, { keep, meanOnly: true }],
    ["reference", complete, { keep, referenceBatch: "b2" }],
  ])("ComBat agrees with sva: %s", async (name, study, options) => {
    expect(
      gap(await matrixOf(load(study), { correct: { method: "combat", batch: "batch", ...options } }), r.combat[name]),
    ).toBeLessThan(1e-4);
  });

  test.each([
    ["kept", complete],
    ["gappy", gappy],
  ])("linear removal agrees with limma: %s", async (name, study) => {
    expect(
      gap(await matrixOf(load(study), { correct: { method: "linear", batch: "batch", keep } }), r.linear[name]),
    ).toBeLessThan(1e-7);
  });
});

describe("preparation", () => {
  test("counts are recognised, and agree with edgeR", async () => {
    const ask = load({ values: r.counts.values });
    expect((await ask("itemScores")).items.map(({ name }) => name)).toEqual(r.counts.expressed.map((i) => `g${i + 1}`));
    expect(gap(await matrixOf(ask), r.counts.logCpm)).toBeLessThan(1e-7);
  });

  test("quantile normalisation agrees with limma, ties and gaps included", async () => {
    expect(gap(await matrixOf(load({ values: r.tied }), { prepare: { quantile: true } }), r.quantile)).toBeLessThan(
      1e-7,
    );
  });

  test("probes are summarised by the trimmed mean, and tested as by anova(lm())", async () => {
    const ask = load({
      values: r.probes.values,
      items: r.probes.values.map((_, i) => `gene${Math.floor(i / 5)}`),
      sheet: { group: r.probes.group },
    });
    expect(gap(await matrixOf(ask, { prepare: { probes: true } }), r.probes.summary)).toBeLessThan(1e-7);
    // Just above and below each p-value, which pins it to five digits.
    for (const anova of r.probes.p
      .flatMap((p) => [p * 1.00001, p * 0.99999])
      .filter((p) => p > Math.min(...r.probes.p) && p < 1)) {
      const { items } = await ask("itemScores", { prepare: { probes: true }, pca: { group: "group", anova } });
      expect(items.map(({ name }) => name)).toEqual(r.probes.p.flatMap((p, g) => (p < anova ? [`gene${g}`] : [])));
    }
  });
});

describe("robust decompositions", () => {
  const unit = (axis) => axis.map((value) => value / Math.sqrt(dot(axis, axis)));
  const basis = ([a, b]) => [unit(a), unit(b.map((value, i) => value - dot(b, unit(a)) * unit(a)[i]))];
  /** The larger principal angle between two planes, in degrees. */
  function angle(one, other) {
    const [[a, b], [c, d]] = basis(one).map((u) => basis(other).map((v) => dot(u, v)));
    const least = Math.abs(Math.hypot(a + d, b - c) - Math.hypot(a - d, b + c)) / 2;
    return (Math.acos(Math.min(1, least)) * 180) / Math.PI;
  }
  const plane = async (values, decomposition) =>
    (await load({ values })("itemScores", { prepare: { method: "none" }, pca: { decomposition, maxAxes: 2 } })).scores;

  test.each([
    ["l1", "wild"],
    ["robpca", "strays"],
  ])("%s resists %s that turn the SVD, as R's does", async (method, data) => {
    const found = await plane(r.robust[data], method);
    expect(angle(await plane(r.robust[data], "svd"), r.robust.planted)).toBeGreaterThan(30);
    expect(angle(found, r.robust.planted)).toBeLessThan(10);
    expect(angle(found, r.robust[method])).toBeLessThan(10);
  });
});
