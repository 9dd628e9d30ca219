// One design behind every answer. tests/reference/design_oracles.R made the fixture.
import { describe, expect, test } from "vitest";
import { FEATURES } from "../../lib/engine.js";
import { dot, gap, random, repeated, simulated, times } from "../support.js";
import { analysis, fixture, load } from "./engine.js";

const r = JSON.parse(fixture("design.json"));
const [complete, gappy] = [r.values, r.gappy].map((values) => ({ values, sheet: r.sheet }));
const blocks = (prefix, count, size) => times(count * size, (j) => prefix + Math.floor(j / size));
const cycle = (levels, length) => times(length, (j) => levels[j % levels.length]);

function asker(study) {
  load(study);
  return (name, choices = {}, ...details) => analysis.ask(name, choices, ...details);
}
const findingOf = async (ask, name, choices) => FEATURES[name].present(await ask("result", choices, name, {})).findings;

describe("against design.R", () => {
  const pvca = { factors: ["group", "batch", "age"], interactions: false };

  test.each([
    ["values", complete],
    ["gappy", gappy],
  ])("shares of the data's own variance: %s", async (name, study) =>
    expect(gap((await load(study)("pvca", { pvca })).whole.shares, r.shares[name])).toBeLessThan(1e-4),
  );

  test("each item's shares, gaps and a slope included", async () => {
    const { shares } = await load(gappy)("perItem", { pvca });
    expect(
      gap(
        r.itemShares.map((_, i) => shares.map((term) => term[i + 3])),
        r.itemShares,
      ),
    ).toBeLessThan(1e-3);
  });

  test.each([
    ["adjusted", { ...gappy, values: r.gappy.slice(3) }, { group: "group" }],
    ["interaction", complete, { group: "group:sex", beyond: true }],
    ["lacking", gappy, { group: "group", reference: "a", asMeasured: true }],
  ])("a term's picture: %s", async (name, study, pca) => {
    const { scores, singularValues, itemCount } = await load(study)("pca", { pca });
    const turned = r[name].scores.map((axis, k) => scores[k].map((score) => score * Math.sign(dot(axis, scores[k]))));
    expect(itemCount).toBe(r[name].items);
    expect(gap([singularValues.slice(0, 2), turned], [r[name].singular, r[name].scores])).toBeLessThan(1e-7);
  });

  test("the tests' p-values, to within the differences of the two methods", async () => {
    const { tests } = await load(complete)("termTests");
    for (const [term, p] of Object.entries(r.p))
      expect(Math.abs(Math.log2(tests.find((each) => each.term === term).p / p)), term).toBeLessThan(1);
  });
});

describe("roles", () => {
  const diet = repeated(["lean", "rich"], 12);
  const when = cycle(["early", "late"], 24);
  const day = (j) => `2024-0${1 + (j % 9)}-${10 + Math.floor(j / 2)}`;
  const rolesOf = async (sheet, choices) => asker(simulated({ diet, ...sheet }, {}, 20))("roles", choices);

  test.each([
    ["box", blocks("k", 6, 4), "unit"],
    ["batch", blocks("", 6, 4), "unit"],
    ["SUBJID", times(24, (j) => 1001 + 7 * Math.floor(j / 2)), "unit"],
    ["who", cycle(blocks("w", 12, 1), 24), "unit"],
    ["batch", cycle(["a", "b", "c"], 24), "allowed"],
    ["age", times(24, (j) => 20 + ((j * 7) % 31)), "allowed"],
    ["taken", times(24, day), "allowed"],
    ["subtype", blocks("t", 4, 6), "studied"],
    ["label", diet.map((level) => `${level} food`), "ignored"],
    ["no", times(24, (j) => j + 1), "ignored"],
  ])("%s = %j is %s", async (name, cells, role) => {
    const { columns } = await rolesOf({ [name]: cells });
    expect(columns.at(-1)).toMatchObject({ column: name, role });
  });

  test("a column that spells out two others is no unit", async () => {
    const { comparison } = await rolesOf({ when, combo: diet.map((level, j) => level + when[j]) });
    expect(comparison).toMatchObject({ term: "diet", adjust: ["when"], unit: null });
  });

  test("the sentence states the design, and a role can be changed", async () => {
    const ask = asker(
      simulated(
        { diet, batch: cycle(["a", "b"], 24), cage: blocks("c", 8, 3), age: times(24, (j) => 20 + ((j * 7) % 31)) },
        {},
        20,
      ),
    );
    expect(await findingOf(ask, "design")).toContain(
      "Comparing diet, allowing for batch and age, with cage as the unit.",
    );
    const roles = [
      { column: "cage", role: "ignored" },
      { column: "age", role: "ignored" },
    ];
    expect(await findingOf(ask, "design", { design: { roles } })).toContain("Comparing diet, allowing for batch.");
  });

  test("columns are allowed for as far as the degrees of freedom go, technical ones first", async () => {
    const { normal } = random(3);
    const many = Object.fromEntries(times(80, (k) => [`v${k}`, times(24, () => normal().toFixed(2))]));
    const { comparison, leftOut } = await rolesOf({ ...many, plate: cycle(["a", "b", "c"], 24) });
    expect(comparison.adjust).toContain("plate");
    expect(comparison.adjust.length).toBeLessThan(12);
    expect(leftOut.filter(({ why }) => why.code === "leftForDf")).toHaveLength(81 - comparison.adjust.length);
    expect(await analysis.ask("design", {})).toHaveLength((82 * 81) / 2);
  });

  test("a column that one group lacks is left out, and does not confound it", async () => {
    const { leftOut } = await rolesOf({ size: times(24, (j) => (j < 12 ? "" : 3 + ((j * 5) % 11))) });
    expect(leftOut.map(({ column, why }) => [column, why.code])).toEqual([["size", "leftForGaps"]]);
  });
});

describe("verdicts", () => {
  const group = repeated(["a", "b"], 12);

  test("nobody can tell groups that are also batches", async () => {
    const ask = asker(simulated({ group, oven: repeated(["x", "y"], 12) }, { oven: 0.5 }, 200));
    expect((await findingOf(ask, "pca"))[0]).toMatch(/^Nobody can tell .* oven/);
    expect((await ask("termTests")).summary.unexplained).toBeLessThan(95);
  });

  test("both are said where allowing for a column changes the verdict", async () => {
    const ask = asker(simulated({ group, sex: repeated(["F", "M", "F", "M"], [10, 2, 2, 10]) }, { sex: 0.6 }, 400));
    expect((await findingOf(ask, "pca"))[0]).toMatch(
      /^There is no evidence .* Without allowing for sex, it would seem so/,
    );
  });

  test("a tiny but significant effect is said to be small", async () => {
    const ask = asker(simulated({ group: repeated(["a", "b"], 400) }, { group: 0.07 }, 40));
    expect((await findingOf(ask, "pca"))[0]).toMatch(/^The groups differ .* overlap widely/);
  });

  test("a covariate can be the groups, and its axis follows it", async () => {
    const age = times(30, (j) => 20 + ((j * 13) % 47));
    const study = simulated({ age }, {}, 300);
    for (const row of study.values.slice(0, 60)) for (const [j, years] of age.entries()) row[j] += 0.05 * years;
    const ask = asker(study);
    const choices = { pca: { group: "age" } };
    const centred = (values) => values.map((value) => value - values.reduce((a, b) => a + b) / 30);
    const [x, y] = [centred(age), centred((await ask("heldOut", choices)).scores[0])];
    expect(Math.abs(dot(x, y)) / Math.sqrt(dot(x, x) * dot(y, y))).toBeGreaterThan(0.9);
    expect((await findingOf(ask, "pca", choices))[0]).toMatch(/^The data follow age/);
  });

  test("an interaction is found within units, and only it", async () => {
    const sheet = { group, patient: blocks("p", 12, 2), visit: cycle(["pre", "post"], 24) };
    const found = { group: 0, patient: 0, visit: 0, "group:visit": 0 };
    for (let seed = 1; seed <= 20; seed++) {
      const study = simulated(sheet, { patient: 1 }, 300, seed);
      const { normal } = random(100 + seed);
      for (const row of study.values) {
        const size = 0.4 * normal();
        for (const j of row.keys()) row[j] += (j < 12 === (j % 2 === 0) ? 1 : -1) * size;
      }
      for (const { term, verdict } of (await asker(study)("termTests")).tests) found[term] += verdict === "separate";
    }
    expect([found.patient, found["group:visit"]]).toEqual([20, 20]);
    // Two false alarms are expected in 40 tests, and six or more about once in 70 runs.
    expect(found.group + found.visit).toBeLessThan(6);
  });

  test("a held-out group's labels shape nothing, not even a correction", async () => {
    const sheet = { group: cycle(["a", "b", "c", "d"], 24), batch: blocks("x", 2, 12) };
    const study = simulated(sheet, { group: 1, batch: 1 }, 100);
    const swapped = {
      ...study,
      sheet: { ...sheet, group: sheet.group.map((level, j) => ("cd".includes(level) ? "cd"[Number(j < 12)] : level)) },
    };
    const choices = { pca: { group: "group", holdOut: ["c", "d"] }, correct: { method: "combat" } };
    expect(
      gap((await asker(swapped)("pca", choices)).scores, (await asker(study)("pca", choices)).scores),
    ).toBeLessThan(1e-12);
  });

  test("with two groups, the remaining component is the largest pattern that the axis leaves", async () => {
    const study = simulated({ group, hidden: cycle(["u", "v"], 24) }, { group: 1, hidden: 0.7 }, 400);
    const { scores } = await asker({ ...study, sheet: { group } })("remaining");
    expect(new Set(scores[0].map((score, j) => Math.sign(score) * (j % 2 ? 1 : -1))).size).toBe(1);
  });
});

describe("shares", () => {
  const sheet = {
    group: repeated(["a", "b"], 20),
    batch: cycle(["x", "y", "z", "w"], 40),
    sex: times(40, (j) => "FM"[Math.floor(j / 4) % 2]),
  };

  test("the sentence adds up to 100, and credits nothing that chance explains", async () => {
    const [finding] = await findingOf(asker(simulated(sheet, { group: 0.6, batch: 0.5 }, 500)), "pvca");
    expect(finding).toMatch(/is biology \(group\), \d+% is technical \(batch\) and/);
    expect(finding.match(/\d+(?=%)/g).reduce((sum, part) => sum + Number(part), 0)).toBe(100);
  });

  test("samples that lack a value stay in the whole-matrix fit", async () => {
    const study = simulated(sheet, { group: 0.6 }, 500);
    const pvca = { factors: ["group", "sex"], interactions: false };
    const all = await load(study)("pvca", { pvca });
    const few = await load({ ...study, sheet: { ...sheet, sex: sheet.sex.map((sex, j) => (j < 8 ? sex : "")) } })(
      "pvca",
      { pvca },
    );
    expect(few.leftOut).toHaveLength(32);
    expect(Math.abs(few.whole.shares[0] - all.whole.shares[0])).toBeLessThan(0.01);
  });

  test("gaps hide no share where samples outnumber items", async () => {
    const study = simulated({ group: blocks("g", 10, 60) }, { group: 0.7 }, 40);
    const { uniform } = random(4);
    const holed = { ...study, values: study.values.map((row) => row.map((value) => (uniform() < 0.3 ? null : value))) };
    const [all, some] = [await asker(study)("pvca"), await asker(holed)("pvca")];
    expect(Math.abs(some.whole.shares[0] - all.whole.shares[0])).toBeLessThan(0.015);
  });
});

describe("edits", () => {
  const study = simulated({ cell: repeated(["B", "T"], 6), stage: cycle(["i", "ii", "iii"], 12) }, {}, 20);
  const columnsUnder = async (input) => (await asker(study)("data", { input })).columns;

  test("levels are merged, renamed and ordered", async () => {
    const renamings = ["ii", "iii"].map((level) => ({ column: "stage", level, to: "late" }));
    const columns = await columnsUnder({ renamings, orders: [{ column: "stage", levels: ["late"] }] });
    expect(columns.at(-1)).toMatchObject({ levels: ["late", "i"], codes: cycle([1, 0, 0], 12) });
  });

  test("a subset leaves the other samples out, and says so", async () => {
    const { samples, edits } = await asker(study)("data", { input: { only: [{ column: "cell", levels: ["T"] }] } });
    expect([samples, edits[0].text]).toEqual([
      times(6, (j) => `S${j + 7}`),
      "Only samples whose cell is T were analysed.",
    ]);
  });

  test("some samples make a column", async () => {
    const columns = await columnsUnder({ marks: [{ column: "odd", level: "yes", samples: ["S1", "S3"] }] });
    expect(columns.at(-1)).toMatchObject({
      name: "odd",
      levels: ["other", "yes"],
      codes: [1, 0, 1, ...times(9, () => 0)],
    });
  });
});

test("the overview ranks each column on the samples that have it, and lists every confounded pair", async () => {
  const sheet = {
    sex: cycle(["F", "M"], 24),
    time: blocks("day ", 3, 8),
    plate: repeated(["p", "q"], [9, 15]),
    size: times(24, (j) => (j % 3 ? (j * 7) % 19 : "")),
  };
  const ask = asker(simulated(sheet, { time: 0.8, sex: 0.4 }, 300));
  const [ranked, tests] = [await ask("ranking"), await ask("columnTests")];
  expect(ranked[0].column).toBe("time");
  expect(ranked.find(({ column }) => column === "size").samples).toBe(16);
  expect(ranked.filter((_, k) => tests[k].verdict === "separate").map(({ column }) => column)).toEqual(["time", "sex"]);
  expect((await findingOf(ask, "overview", { pca: { group: "sex" } })).join()).toContain(
    "time is confounded with plate",
  );
});

describe("untidy sheets", () => {
  const group = repeated(["a", "b"], 12);
  const batch = repeated(["x", "y", "x", "y"], [10, 2, 2, 10]);

  test("samples of unknown batch bring no false alarms", async () => {
    let alarms = 0;
    for (let seed = 1; seed <= 40; seed++) {
      const study = simulated({ group, batch }, { batch: 1 }, 200, seed);
      const blank = random(seed + 500)
        .shuffled(times(24, (j) => j))
        .slice(0, 6);
      const sheet = { group, batch: batch.map((level, j) => (blank.includes(j) ? "" : level)) };
      alarms += (await asker({ ...study, sheet })("separation")).verdict === "separate";
    }
    // Two are expected.
    expect(alarms).toBeLessThan(6);
  });

  test.each([
    [(age) => (age > 62 ? ">62" : age), 62],
    [(age) => `${age} y`, 66],
    [(age) => (age === 66 ? "ask" : age), 64],
  ])("an age stays a number when it is written as %s", async (spelled, oldest) => {
    const { columns } = await asker(simulated({ group, age: times(24, (j) => spelled(20 + 2 * j)) }, {}, 20))("data");
    expect(columns.at(-1).type).toBe("covariate");
    expect(Math.max(...columns.at(-1).numbers.filter(Number.isFinite))).toBe(oldest);
  });

  test("of two columns that divide the samples alike, neither is credited", async () => {
    const ask = asker(simulated({ group, ward: repeated(["north", "south"], 12) }, { group: 1 }, 200));
    expect((await ask("columnTests")).map(({ verdict, overlaps }) => [verdict, overlaps])).toEqual(
      times(2, () => ["confounded", true]),
    );
  });

  test("days of processing are technical, whatever their heading", async () => {
    const { columns } = await asker(simulated({ group, when: cycle(["03/02/2021", "14/02/2021"], 24) }, {}, 20))(
      "roles",
    );
    expect(columns.at(-1)).toMatchObject({ technical: true, role: "allowed" });
  });

  test("kinds that were found, of very different sizes, are no units", async () => {
    const karyotype = repeated(["normal", "deletion", "trisomy", "translocation", "inversion"], [10, 1, 1, 9, 3]);
    expect((await asker(simulated({ group, karyotype }, {}, 20))("roles")).comparison).toMatchObject({
      unit: null,
      adjust: [],
    });
  });

  test("a crossing does not allow for the subtypes of one of its parts", async () => {
    const ask = asker(simulated({ group, stage: blocks("t", 4, 6), sex: cycle(["F", "M"], 24) }, {}, 20));
    expect((await ask("roles", { pca: { group: "group:sex" } })).comparison.adjust).toEqual([]);
  });

  test("a column of picked samples plays no part until it is asked for, and then is not trusted", async () => {
    const ask = asker(simulated({ group }, {}, 20));
    const input = { marks: [{ column: "left", level: "yes", samples: ["S1", "S3", "S14", "S20"] }] };
    expect((await ask("roles", { input })).comparison).toMatchObject({ term: "group", adjust: [] });
    expect((await ask("ranking", { input })).map(({ column }) => column)).toEqual(["group"]);
    expect((await findingOf(ask, "pca", { input, pca: { group: "left" } }))[0]).toContain("by construction");
  });
});
