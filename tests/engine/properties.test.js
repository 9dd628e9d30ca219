// What must not matter, and studies at the edge of being one.
import { describe, expect, test } from "vitest";
import { Analysis, InputError } from "../../lib/engine.js";
import { dot, gap, random, repeated, simulated, someSamples, times } from "../support.js";
import { analysis, load, matrixOf } from "./engine.js";

function randomStudy(seed) {
  const { pick } = random(seed);
  const sheet = {
    A: times(22, (j) => (j < 9 ? "abc"[j % 3] : pick("abc"))),
    B: times(22, () => pick("wxyz")),
    C: times(22, () => pick("pq")),
  };
  const study = simulated(sheet, { A: 0.25, B: 0.6 }, 600, seed);
  study.values[5][3] = null;
  return { ...study, samples: times(22, (j) => `S${j + 10}`) };
}

async function everything(study, factors = ["A", "B", "C"], on = analysis) {
  const ask = load(study, on);
  const patch = { pca: { group: "A", asMeasured: true }, pvca: { factors } };
  // The third axis is only what one gap leaves, and after an adjustment it has few digits.
  const two = { pca: { group: "A", maxAxes: 2 } };
  const adjusted = [await ask("pca", two), await ask("heldOut", two)].flatMap(({ scores }) => scores);
  const [pca, pvca, separation, held] = [
    await ask("pca", patch),
    await ask("pvca", patch),
    await ask("separation", patch),
    await ask("heldOut", patch),
  ];
  const inOrder = (names, values) =>
    names
      .map((name, i) => [name, values[i]])
      .sort()
      .map(([, value]) => value);
  const terms = pvca.terms.map((term) => term.split(":").sort().join());
  return {
    shares: [
      inOrder(terms, pvca.whole.shares),
      inOrder(terms, pvca.classic.shares),
      [...pca.share],
      [separation.p, separation.accuracy],
    ],
    scores: [...pca.scores, ...held.scores, ...adjusted].map((axis) => inOrder(pca.samples, axis)),
  };
}

const mapped = (study, change) => ({
  ...study,
  values: study.values.map((row, i) => row.map((value) => value && change(value, i))),
});

describe.each([1, 2, 3])("seed %i", (seed) => {
  const study = randomStudy(seed);
  const { shuffled } = random(seed + 100);

  test.each([
    ["reordering samples", someSamples(study, shuffled(times(22, (j) => j)))],
    ["reordering items", { ...study, values: shuffled(study.values) }],
    ["reordering factors", study, ["C", "A", "B"]],
    [
      "renaming levels",
      { ...study, sheet: { ...study.sheet, A: study.sheet.A.map((level) => ({ a: "z 1", b: "Ü", c: "k" })[level]) } },
    ],
    ["adding a constant to each item", mapped(study, (value, i) => value + (i % 7))],
  ])("%s changes nothing", async (_, changed, factors) => {
    const [before, after] = [await everything(study), await everything(changed, factors)];
    expect(gap(after.shares, before.shares)).toBeLessThan(1e-6);
    expect(gap(after.scores, before.scores)).toBeLessThan(1e-9);
  });

  test.each([
    ["times 1e-8", (x) => x * 1e-8],
    ["times 1e8", (x) => x * 1e8],
    ["plus 1e6", (x) => x + 1e6],
  ])("the data %s have the same shares", async (_, change) => {
    expect(gap((await everything(mapped(study, change))).shares, (await everything(study)).shares)).toBeLessThan(1e-6);
  });

  test("shares sum to one, and axes are orthonormal", async () => {
    for (const shares of (await everything(study)).shares.slice(0, 3))
      expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 10);
    const { loadings } = JSON.parse((await load(study)("axesFile")).text).axes.frame;
    expect(
      gap(
        loadings.map((a) => loadings.map((b) => dot(a, b))),
        times(21, (i) => times(21, (j) => Number(i === j))),
      ),
    ).toBeLessThan(1e-9);
  });
});

test("the thread count changes no bit", async () => {
  const results = [];
  // Several fresh cores, because threads that start together can race.
  for (const threads of [1, 2, 5, 5, 8, 8, 8])
    results.push(await everything(randomStudy(4), undefined, await Analysis.create({ threads })));
  for (const result of results.slice(1)) expect(result).toEqual(results[0]);
});

test("a changed setting reruns only what follows it", async () => {
  const own = analysis.another();
  const ask = load(randomStudy(5), own);
  const reran = async (patch) => {
    const before = own.usage().runs;
    for (const name of ["pca", "pvca"])
      await ask(name, { pca: { group: "A", ...patch.pca }, pvca: { factors: ["A", "B"], ...patch.pvca } });
    return Object.keys(own.usage().runs)
      .filter((step) => own.usage().runs[step] !== before[step])
      .sort();
  };
  expect(await reran({})).toContain("join");
  expect(await reran({ pca: { flips: [0] } })).toEqual([]);
  expect(await reran({ pvca: { threshold: 0.8 } })).toEqual(["classic"]);
  expect(await reran({ pca: { reference: "a" } })).toEqual(["axes", "axes summary", "scores"]);
});

test("memory does not creep over twenty loads", async () => {
  const own = await Analysis.create();
  const study = simulated({ A: repeated(["a", "b"], 30) }, { A: 1 }, 8000);
  const sizes = [];
  for (let i = 0; i < 24; i++) {
    const ask = load(study, own);
    for (const name of ["pca", "pvca", "heldOut"]) await ask(name, { pca: { group: "A" }, pvca: { factors: ["A"] } });
    sizes.push(own.usage().memoryBytes);
  }
  expect(sizes[23]).toBe(sizes[3]);
});

describe("degenerate studies", () => {
  const sheet = { A: repeated(["a", "b", "c"], 2) };
  const base = simulated(sheet, { A: 1 }, 30);
  const ok = true;
  // Per study: what PCA gives, what PVCA gives, and the verdict.
  test.each([
    ["two samples", someSamples(base, [0, 2]), ok, /three samples or more/, /untestable/],
    ["one sample", someSamples(base, [0]), /two groups or more/, /three samples or more/, /untestable/],
    [
      "one group",
      { ...base, sheet: { A: repeated(["a"], 6) } },
      /two groups or more/,
      /A: it is constant/,
      /untestable/,
    ],
    ["one item", { ...base, values: base.values.slice(0, 1) }, ok, ok, /separate|notShown/],
    ["some constant items", mapped(base, (value, i) => (i < 10 ? 0.1 : value)), ok, ok],
    ["identical samples", mapped(base, (_, i) => i + 0.1), /identical/, /identical/, /notShown/],
    ["a sample with no values", { ...base, values: base.values.map((row) => row.with(1, null)) }, ok, ok],
    ["an item with no values", mapped(base, (value, i) => (i === 3 ? null : value)), ok, ok],
    ["no values at all", mapped(base, () => null), /no values/, /no values/, null],
    [
      "no residual variance",
      { ...base, values: base.values.map((row) => row.map((_, j) => row[j - (j % 2)])) },
      ok,
      ok,
    ],
  ])("%s: a right answer or a plain reason", async (_, study, pca, pvca, verdict = /^separate$/) => {
    const ask = load(study);
    const patch = { pca: { group: "A" }, pvca: { factors: ["A"], threshold: 1 } };
    const numbers = {
      pca: (result) => [...result.scores, result.share],
      pvca: (result) => [result.whole.shares, result.classic?.shares ?? []],
    };
    for (const [name, expected] of [
      ["pca", pca],
      ["pvca", pvca],
    ]) {
      if (expected === ok)
        expect(
          numbers[name](await ask(name, patch))
            .flatMap((list) => [...list])
            .filter((value) => !Number.isFinite(value)),
        ).toEqual([]);
      else await expect(ask(name, patch)).rejects.toThrow(expected);
    }
    const outcome = (name) =>
      ask(name, patch).then(
        () => "answered",
        (error) => (error instanceof InputError ? error.message : error),
      );
    const like = (expected) => expect.stringMatching(expected === ok ? /^answered$/ : expected);
    const anyValues = like(verdict ? ok : pca);
    const outcomes = {
      heldOut: like(pca),
      axesFile: like(pca),
      chance: like(pvca),
      outliers: anyValues,
      quality: anyValues,
      separation: anyValues,
    };
    // An item that does not vary is reported as unfitted.
    outcomes.perItem = like(pvca.source === "identical" ? ok : pvca);
    for (const [name, expected] of Object.entries(outcomes)) expect(await outcome(name), name).toEqual(expected);
    if (verdict) expect((await ask("separation", patch)).verdict).toMatch(verdict);
  });

  test("no residual variance gives the factor everything", async () => {
    const { whole, classic } = await load({
      ...base,
      values: base.values.map((row) => row.map((_, j) => row[j - (j % 2)])),
    })("pvca", { pvca: { factors: ["A"] } });
    expect(
      gap(
        [whole.shares, classic.shares],
        [
          [1, 0],
          [1, 0],
        ],
      ),
    ).toBeLessThan(1e-6);
  });
});

describe("correction at the edges", () => {
  const sheet = {
    group: times(9, (j) => (j % 2 ? "treated" : "control")),
    batch: repeated(["x", "y", "z"], [4, 4, 1]),
    site: repeated(["p", "q"], [4, 5]),
  };
  const study = simulated(sheet, { batch: 1 }, 40);
  study.values[0].fill(5, 0, 4);
  study.values[1].fill(null, 4, 8);

  test.each([
    ["combat", [/one sample only/, /1 item unchanged/, /no values in some batch \(1 item\)/]],
    ["linear", [/one sample only/, /no values in some batch \(1 item\)/]],
    ["reference", [/no control value in some batch \(1 item\)/, /one control only/]],
  ])("%s says what it did, and loses no value", async (method, notes) => {
    const ask = load(study);
    const patch = {
      correct: { method, batch: "batch", keep: ["group"] },
      pca: { group: "group", reference: "control" },
    };
    expect(await ask("correctionNotes", patch)).toEqual(notes.map((note) => expect.stringMatching(note)));
    expect((await matrixOf(ask, patch)).flat().filter(Number.isNaN)).toHaveLength(4);
  });

  test("centring on controls gives every batch's controls one mean", async () => {
    const rows = await matrixOf(load(study), {
      correct: { method: "reference", batch: "batch" },
      pca: { group: "group", reference: "control" },
    });
    for (const row of rows.slice(2))
      expect(gap([(row[0] + row[2]) / 2, (row[4] + row[6]) / 2], [row[8], row[8]])).toBeLessThan(1e-12);
  });

  test("a batch that is inseparable from a kept factor is refused, naming both", async () => {
    await expect(
      load(study)("pca", { correct: { method: "combat", batch: "batch", keep: ["group", "site"] } }),
    ).rejects.toThrow('"batch" is inseparable from "site":');
  });
});
