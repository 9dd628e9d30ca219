// The methods paragraph tells what ran, and nothing else.
import { expect, test } from "vitest";
import { FEATURES, methods } from "../../lib/engine.js";
import { repeated, simulated, texts, times } from "../support.js";
import { load } from "./engine.js";

const sheet = { group: times(12, (j) => (j % 2 ? "treated" : "control")), batch: repeated(["x", "y", "z"], [6, 5, 1]) };
const study = simulated(sheet, { group: 1, batch: 1 }, 50);

async function paragraph(data, patch, ...names) {
  const ask = load(data);
  const sections = [];
  for (const name of names) sections.push(FEATURES[name].present(await ask("result", patch, name, {})));
  return methods(sections).paragraph;
}

test("ComBat is described as it ran: for means only, and without the items that it left alone", async () => {
  const values = study.values.with(0, study.values[0].with(0, 1).fill(1, 0, 6));
  const text = await paragraph({ ...study, values }, { correct: { method: "combat" } }, "correct");
  expect(text).toContain("for means only");
  expect(text).toContain("keeping the effects of group");
  expect(text).toContain("left 1 item unchanged");
});

test("a refused correction has no section, and the design keeps its own", async () => {
  const patch = { correct: { method: "combat", batch: "group" } };
  await expect(paragraph(study, patch, "correct")).rejects.toThrow("inseparable");
  const { findings, notes } = FEATURES.design.present(await load(study)("result", patch, "design", {}));
  expect(findings.join()).toContain("outlier");
  expect(notes.map(({ code }) => code)).toEqual(["uncorrectedChecks"]);
});

test("it counts the items that were used, and names the samples that were not", async () => {
  const values = study.values.map((row, i) => row.map((value, j) => (i < 3 || j === 4 ? null : value)));
  const typedSheet = texts(study).experiment.replace("S12\ttreated\tz\n", "");
  const text = await paragraph({ values }, { input: { exclude: ["S2"], typedSheet } }, "data");
  for (const words of [
    "47 items (of 50 read) in 9 samples",
    "S2 was excluded",
    "S12 was left out for lack of a row",
    "S5 was left out for lack of values",
    "typed into the page",
  ])
    expect(text).toContain(words);
});

test("it says what was changed in the sheet", async () => {
  const typedSheet = texts(study).experiment.replace("S3\tcontrol", "S3\ttreated").replace("batch", "plate");
  const text = await paragraph(study, { input: { typedSheet } }, "data");
  expect(text).toContain('the group of S3 was changed from "control" to "treated"');
  expect(text).toContain('"batch" was renamed "plate"');
});
