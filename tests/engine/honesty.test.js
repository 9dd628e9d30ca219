// The separation test under the null hypothesis, and classification.
import { expect, test } from "vitest";
import { textSource } from "../../lib/engine.js";
import { repeated, simulated, someSamples, times } from "../support.js";
import { analysis, load } from "./engine.js";

const STUDIES = 200;

async function nullStudies(sheet, effects, items, patch) {
  const results = [];
  for (let seed = 1; seed <= STUDIES; seed++)
    results.push(await load(simulated(sheet, effects, items, seed))("separation", patch));
  const mean = (pick) => results.reduce((sum, result) => sum + pick(result), 0) / STUDIES;
  const found = {
    positives: mean(({ p }) => p < 0.05),
    accuracy: mean(({ accuracy }) => accuracy),
    chance: mean(({ chance }) => chance),
  };
  if (process.env.SHOW_RATES) console.log(JSON.stringify(patch), found);
  return found;
}

test.each([
  ["balanced", [5, 5, 5, 5], null],
  ["unbalanced", [3, 4, 6, 11], null],
  ["balanced", [5, 5, 5, 5], 0.05],
  ["unbalanced", [3, 4, 6, 11], 0.05],
])("%s noise (%j, ANOVA %s) is not taken for groups", async (_, sizes, anova) => {
  const { positives, accuracy } = await nullStudies({ group: repeated(["a", "b", "c", "d"], sizes) }, {}, 1000, {
    pca: { group: "group", anova },
  });
  expect(positives).toBeLessThanOrEqual(0.09);
  expect(Math.abs(accuracy - 0.25)).toBeLessThan(0.05);
});

const confounded = { group: repeated(["a", "b", "a", "b"], [10, 2, 2, 10]), batch: repeated(["x", "y"], 12) };

test("confounded batches pass for groups neither in the test nor in the accuracy", async () => {
  const { positives, accuracy } = await nullStudies(confounded, { batch: 0.7 }, 500, { pca: { group: "group" } });
  expect(Math.abs(accuracy - 0.5)).toBeLessThan(0.05);
  expect(positives).toBeLessThanOrEqual(0.09);
});

test.each([
  ["allowing for the batch", { pca: { group: "group" } }],
  ["ComBat", { pca: { group: "group", asMeasured: true }, correct: { method: "combat" } }],
  ["linear removal", { pca: { group: "group", asMeasured: true }, correct: { method: "linear" } }],
])("groups that %s invents in the fitted scores are gone from the held-out ones", async (_, patch) => {
  const explained = (scores) => {
    const mean = (group) => scores.filter((_, j) => confounded.group[j] === group).reduce((a, b) => a + b) / 12;
    const centre = (mean("a") + mean("b")) / 2;
    return (6 * (mean("a") - mean("b")) ** 2) / scores.reduce((sum, score) => sum + (score - centre) ** 2, 0);
  };
  const found = { fitted: 0, held: 0 };
  for (let seed = 1; seed <= 20; seed++) {
    const ask = load(simulated(confounded, { batch: 0.7 }, 2000, seed));
    found.fitted += explained((await ask("pca", patch)).scores[0]) / 20;
    found.held += explained((await ask("heldOut", patch)).scores[0]) / 20;
  }
  expect(found.fitted).toBeGreaterThan(0.8);
  // Independent noise gives 1 / 23, and this design inflates that 1.8 times.
  expect(found.held).toBeLessThan(0.2);
});

test("a correction does not change the test, and a real effect is found under the batch", async () => {
  const ask = load(simulated(confounded, { batch: 0.7, group: 0.5 }, 2000));
  const plain = await ask("separation", { pca: { group: "group" } });
  const corrected = await ask("separation", { pca: { group: "group", adjust: [] }, correct: { method: "combat" } });
  expect([plain.verdict, plain.accuracy, corrected.p]).toEqual(["separate", 1, plain.p]);
});

test("repeated measures pass for groups only if their unit is switched off", async () => {
  const sheet = {
    group: repeated(["a", "b"], 18),
    beast: repeated(
      times(12, (i) => `p${i}`),
      3,
    ),
  };
  const positives = async (pca) => (await nullStudies(sheet, { beast: 1 }, 200, { pca })).positives;
  expect(await positives({ group: "group", subject: null })).toBeGreaterThan(0.5);
  expect(await positives({ group: "group" })).toBeLessThanOrEqual(0.09);
});

test("a paired design is tested within its subjects", async () => {
  const sheet = {
    group: times(20, (i) => (i % 2 ? "after" : "before")),
    person: repeated(
      times(10, (i) => `p${i}`),
      2,
    ),
  };
  expect(
    (
      await load(simulated(sheet, { person: 0.5, group: 0.5 }, 300))("separation", {
        pca: { group: "group", subject: "person" },
      })
    ).p,
  ).toBeLessThan(0.02);
});

test("chance marks are passed by a real effect only", async () => {
  const ask = load(
    simulated({ group: repeated(["a", "b", "c"], 8), batch: times(24, (i) => `b${i % 4}`) }, { group: 0.4 }, 500),
  );
  const patch = { pvca: { factors: ["group", "batch"], interactions: false } };
  const [{ whole }, chance] = [await ask("pvca", patch), await ask("chance", patch)];
  expect(whole.shares[0]).toBeGreaterThan(3 * chance.whole[0]);
  expect(whole.shares[1]).toBeLessThan(chance.whole[1]);
});

test("with a weak signal, new samples land nearer the origin and still get their group; strangers get none", async () => {
  const study = simulated({ group: repeated(["a", "b", "c", "d"], 35) }, { group: 0.2 }, 5000);
  const isTraining = (j) => j % 35 < 5;
  const patch = { pca: { group: "group" } };
  const ask = load(someSamples(study, times(140, (j) => j).filter(isTraining)));
  const fitted = await ask("pca", patch);
  await analysis.setAxes(textSource("axes.json", (await ask("axesFile", patch)).text));

  const fresh = someSamples(
    study,
    times(140, (j) => j).filter((j) => !isTraining(j)),
  );
  const placed = await load(fresh)("projection");
  const size = (scores) =>
    Math.sqrt(scores.flatMap((axis) => [...axis]).reduce((sum, value) => sum + value ** 2, 0) / scores[0].length);
  expect(size(placed.scores) / size(fitted.scores)).toBeLessThan(0.4);
  expect(placed.nearestGroup.filter((group, j) => group === fresh.sheet.group[j]).length / 120).toBeGreaterThan(0.9);
  expect((await load(simulated({ kind: ["x", "x", "x"] }, { kind: 2 }, 5000, 9))("projection")).nearestGroup).toEqual([
    null,
    null,
    null,
  ]);
});

test("a planted outlier is flagged, and excluding it is recorded", async () => {
  const study = simulated({ group: repeated(["a", "b"], 6) }, { group: 2 }, 300);
  for (const [i, row] of study.values.entries()) row[3] += i % 2 ? 3 : -3;
  const ask = load(study);
  expect((await ask("outliers", { pca: { group: "group" } })).flagged).toEqual([3]);
  expect((await ask("outliers", { pca: { group: "group" }, input: { exclude: ["S4"] } })).flagged).toEqual([]);
  expect((await ask("data", { input: { exclude: ["S4"] } })).notes).toContain('Excluded by choice: "S4".');
});
