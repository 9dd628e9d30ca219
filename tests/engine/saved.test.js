// Axes files and settings files.
import { describe, expect, test } from "vitest";
import { InputError, readSettingsFile, textSource, writeSettingsFile } from "../../lib/engine.js";
import { gap, random, repeated, simulated, someSamples, times } from "../support.js";
import { analysis, fixture, load, settingsOf } from "./engine.js";

const sheet = { group: repeated(["control", "low", "high"], 6), batch: times(18, (j) => `b${j % 2}`) };
const study = { ...simulated(sheet, { group: 1, batch: 0.3 }, 300), items: times(300, (i) => `g${i}`) };
const mapped = (change) => ({ ...study, values: study.values.map((row, i) => row.map((value) => change(value, i))) });
const counts = mapped((value, i) => Math.round(2 ** (value / 2 + (i % 9))));
const controls = { group: "group", reference: "control" };
const pca = { ...controls, asMeasured: true };
const setAxes = (text) => analysis.setAxes(textSource("axes.json", text));

async function train(data, patch) {
  const ask = load(data);
  const file = await ask("axesFile", patch);
  await setAxes(file.text);
  return { ...file, scores: (await ask("pca", patch)).scores };
}

describe("projection", () => {
  test.each([
    ["log values", study, { pca: { ...pca, anova: 0.01, flips: [1], unitVariance: true } }],
    ["counts", counts, { pca }],
    [
      "quantile-normalised intensities",
      counts,
      { pca, prepare: { method: "intensities", quantile: true, medianCentre: true, mostVariable: 100 } },
    ],
    ["Konishi's z-scores", counts, { pca, prepare: { method: "konishi" } }],
  ])("%s: the training study gets its scores back, in company or alone, in any item order", async (_, data, patch) => {
    const { scores } = await train(data, patch);
    const placed = await load(data)("projection");
    expect(gap(placed.scores, scores)).toBeLessThan(1e-7);
    expect(placed.nearestGroup).toEqual(sheet.group);
    const one = someSamples({ values: data.values.toReversed(), items: data.items.toReversed() }, [7]);
    expect(
      gap(
        (await load(one)("projection")).scores,
        scores.map((axis) => [axis[7]]),
      ),
    ).toBeLessThan(1e-7);
  });

  test("absent items count as missing, and too many are refused", async () => {
    await train(study, { pca });
    const placed = await load({ values: study.values.slice(100), items: study.items.slice(100) })("projection");
    expect(placed.notes[0]).toContain("200 of the axes' 300 items");
    expect(placed.nearestGroup).toEqual(sheet.group);
    await expect(
      load({ values: study.values.slice(200), items: study.items.slice(200) })("projection"),
    ).rejects.toThrow("100 of the axes' 300 items");
  });

  test("centring on a study's own controls cancels its laboratory's shift", async () => {
    const { scores } = await train(study, { pca });
    const ask = load(mapped((value, i) => value + 3 * (i % 3)));
    expect(new Set((await ask("projection")).nearestGroup)).toEqual(new Set([null]));
    const centred = await ask("projection", { project: controls });
    expect(gap(centred.scores, scores)).toBeLessThan(1e-9);
    expect(centred.nearestGroup).toEqual(sheet.group);
  });

  test("raw values are not placed on axes made from logs", async () => {
    await train(study, { pca });
    await expect(load(counts)("projection")).rejects.toThrow("these look raw");
  });

  test("axes remember a correction, and projection says what that means", async () => {
    await train(study, { pca, correct: { method: "combat", batch: "batch", keep: ["group"] } });
    expect((await load(study)("projection")).notes.join()).toContain('corrected for "batch" (combat)');
  });

  test("axes that allow for a batch still know new samples, which cannot be adjusted", async () => {
    const wide = simulated(
      { group: repeated(["a", "b"], 20), batch: times(40, (j) => `b${j % 2}`) },
      { group: 0.5, batch: 1.5 },
      300,
    );
    const half = (rest) =>
      someSamples(
        wide,
        times(40, (j) => j).filter((j) => j % 4 < 2 === rest),
      );
    await train(half(true), { pca: { group: "group" } });
    const placed = await load(half(false))("projection");
    expect(placed.nearestGroup).toEqual(half(false).sheet.group);
    expect(placed.notes.join()).toContain('corrected for "batch"');
  });

  test("the file names no sample, and says when it holds single ones", async () => {
    const { text, holdsSingleSamples } = await train(counts, { pca });
    expect([/"S\d/.test(text), holdsSingleSamples]).toEqual([false, false]);
    expect((await train(study, { pca: { ...pca, bySamples: ["low"] } })).holdsSingleSamples).toBe(true);
  });
});

describe("released versions", () => {
  test("an axes file of version 1 opens, and places a sample as its numbers say", async () => {
    await setAxes(fixture("axes-v1.json"));
    const { items, frame } = JSON.parse(fixture("axes-v1.json")).axes;
    // Two units along the first axis, on the file's own preparation: log2.
    const values = frame.centre.map((centre, i) => [2 ** (centre + 2 * frame.loadings[0][i] * frame.scale[i])]);
    expect(
      gap((await load({ values, items })("projection")).scores, [[2 / Math.sqrt(items.length)], [0]]),
    ).toBeLessThan(1e-9);
  });

  test("a settings file of version 1 opens whole", () => {
    const { files, settings } = JSON.parse(fixture("settings-v1.json"));
    // These two were empty, and so are derived.
    const [{ subject: _subject, ...pca }, { factors: _factors, ...pvca }] = [settings.pca, settings.pvca];
    expect(readSettingsFile("s.json", fixture("settings-v1.json"))).toMatchObject({
      files,
      settings: { ...settings, pca, pvca },
    });
  });

  test("a settings file of version 2 opens whole", () => {
    const { files, settings } = JSON.parse(fixture("settings-v2.json"));
    expect(readSettingsFile("s.json", fixture("settings-v2.json"))).toMatchObject({ files, settings });
  });

  // Release 1.0.0 wrote these settings and these numbers, from the gappy study in oracles.json.
  test.each(JSON.parse(fixture("settings-v1-results.json")))(
    "version 1 settings for $flags give the numbers that they gave",
    async ({ file, scores, classic }) => {
      const { gappy, sheet } = JSON.parse(fixture("oracles.json"));
      load({ values: gappy, sheet });
      const { settings } = readSettingsFile("s.json", JSON.stringify(file));
      const pvca = await analysis.ask("pvca", settings);
      expect(gap((await analysis.ask("pca", settings)).scores.slice(0, 2), scores)).toBeLessThan(1e-9);
      expect(
        gap(
          Object.keys(classic).map((term) => pvca.classic.shares[pvca.terms.indexOf(term)]),
          Object.values(classic),
        ),
      ).toBeLessThan(1e-6);
    },
  );
});

test("a settings file needs only what was chosen", () => {
  const saved = { files: [], settings: { pca: { group: "group" }, pvca: { factors: { with: ["age"], without: [] } } } };
  expect(readSettingsFile("s.json", writeSettingsFile(saved))).toEqual(saved);
});

describe("refusals", () => {
  const openSettings = async (text) => readSettingsFile("s.json", text);
  const loaders = [
    ["axes", setAxes],
    ["settings", openSettings],
  ];

  test.each(loaders)("a newer, cut or foreign %s file is named as such", async (kind, open) => {
    const text = fixture(`${kind}-v1.json`);
    await expect(open(JSON.stringify({ ...JSON.parse(text), version: 99 }))).rejects.toThrow("from a newer DesignPCA");
    await expect(open(text.slice(0, 300))).rejects.toThrow("is damaged");
    await expect(open("id\tA\n")).rejects.toThrow("is not a DesignPCA");
  });

  test("one changed digit in an axes file is caught", () =>
    expect(setAxes(fixture("axes-v1.json").replace("13.39", "13.49"))).rejects.toThrow("checksum"));

  /** The value with one of its parts removed or replaced. */
  function damage(value, draw) {
    if (typeof value !== "object" || value === null || Object.keys(value).length === 0 || draw.uniform() < 0.1)
      return draw.pick([null, -1, 0, 0.5, 1e99, 1e300, "", "x", "group", true, [], [[]], [0], {}]);
    const key = draw.pick(Object.keys(value));
    const copy = structuredClone(value);
    if (draw.uniform() > 0.15) copy[key] = damage(value[key], draw);
    else if (Array.isArray(copy)) copy.splice(Number(key), 1);
    else delete copy[key];
    return copy;
  }

  test("generated damage gives a result or a message, and nothing else", async () => {
    const axes = JSON.parse((await train(counts, { pca })).text);
    const settings = JSON.parse(
      writeSettingsFile({
        files: [],
        settings: settingsOf({ pca, pvca: { factors: ["group"] }, correct: { method: "linear", batch: "batch" } }),
      }),
    );
    const ask = load(counts);
    const outcomes = { used: 0, refused: 0 };
    const attempt = (work) =>
      work.then(
        () => outcomes.used++,
        (error) => (error instanceof InputError ? outcomes.refused++ : Promise.reject(error)),
      );
    const finite = ({ scores }) => expect(scores.flatMap((axis) => [...axis]).every(Number.isFinite)).toBe(true);
    for (let seed = 1; seed <= 600; seed++) {
      const draw = random(seed);
      await attempt(
        setAxes(JSON.stringify({ ...axes, sha256: undefined, axes: damage(axes.axes, draw) }))
          .then(() => ask("projection"))
          .then(finite),
      );
      await attempt(
        openSettings(JSON.stringify({ ...settings, settings: damage(settings.settings, draw) }))
          .then((saved) => ask("pvca", saved.settings).then(() => ask("pca", saved.settings)))
          .then(finite),
      );
    }
    expect(Math.min(outcomes.used, outcomes.refused)).toBeGreaterThan(50);
  });
});
