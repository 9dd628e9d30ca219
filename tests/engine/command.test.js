import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gap, parseTsv, texts } from "../support.js";
import { fixture } from "./engine.js";

const r = JSON.parse(fixture("oracles.json"));
const folder = mkdtempSync(join(tmpdir(), "designpca-"));
afterAll(() => rmSync(folder, { recursive: true }));
const { expression, experiment } = texts({ values: r.gappy, sheet: r.sheet });
writeFileSync(join(folder, "x.tsv"), expression);
writeFileSync(join(folder, "s.tsv"), experiment);

const run = (line) =>
  spawnSync(process.execPath, [resolve("lib/designpca.js"), ...line.split(" ")], { cwd: folder, encoding: "utf8" });
const json = (line) => JSON.parse(run(`${line} --json`).stdout);
const read = (name) => readFileSync(join(folder, name), "utf8");

test("pca prints R's numbers, and project returns them", () => {
  const pca = json(
    "pca x.tsv s.tsv --group group --reference a --representative trimmed --adjust none --save-axes axes.json",
  );
  expect(gap(pca.singularValues, r.pca.control.singular)).toBeLessThan(1e-7);
  expect([pca.samples.length, pca.items.length, pca.itemScores.length, pca.validation.chance]).toEqual([
    18,
    40,
    40,
    1 / 3,
  ]);
  expect(gap(json("project x.tsv --axes axes.json").sampleScores, pca.sampleScores)).toBeLessThan(1e-9);
});

test("terms are named in the order of --factors", () => {
  expect(Object.keys(json("pvca s.tsv x.tsv --factors batch,group").whole)).toEqual([
    "batch",
    "group",
    "batch:group",
    "residual",
  ]);
});

test("results go to standard output, and notes to standard error", () => {
  const { stdout, stderr } = run("design x.tsv s.tsv");
  expect(stdout).toContain("Comparing group, allowing for batch and age.");
  expect(stdout).not.toContain("Matched");
  expect(stderr).toContain("Matched 18 samples");
});

test("--out writes the tables, and its settings give the same numbers again", () => {
  const first = json(
    "pvca x.tsv s.tsv --correct linear --batch batch --keep group,age --threshold 0.7 --per-item --chance --out out",
  );
  expect(readdirSync(join(folder, "out")).sort()).toEqual([
    "components.tsv",
    "corrected-linear-input-scale.tsv",
    "item-variance.tsv",
    "methods.txt",
    "settings.json",
    "variance.tsv",
  ]);
  expect(
    gap(
      parseTsv(read("out/corrected-linear-input-scale.tsv"))
        .slice(1)
        .map((cells) => cells.slice(1).map(Number)),
      r.linear.gappy,
    ),
  ).toBeLessThan(1e-7);
  expect(read("out/methods.txt")).toContain(
    "Effects of batch were removed by a linear model, keeping the effects of group and age.",
  );
  expect(json("pvca x.tsv s.tsv --settings out/settings.json --per-item --chance")).toEqual(first);
});

test("a correction protects the groups unless told not to", () => {
  const matrix = (flags) => {
    expect(run(`pvca x.tsv s.tsv --correct linear --batch batch ${flags}--save-matrix m.tsv`).status).toBe(0);
    return read("m.tsv");
  };
  expect(matrix("")).toBe(matrix("--keep group "));
  expect(matrix("--keep none ")).not.toBe(matrix(""));
});

test("--give-up lets an inseparable batch be corrected, with a warning", () => {
  const { status, stderr } = run(`pvca x.tsv s.tsv --correct linear --batch group --give-up group`);
  expect([status, stderr]).toEqual([0, expect.stringContaining("also removed real differences")]);
});

test.each([
  ["pvca x.tsv s.tsv --correct linear --batch group --keep none", "give that column up. (--give-up)"],
  ["pca x.tsv s.tsv --reference a", "needs a column of groups. (--group)"],
  ["pca x.tsv s.tsv --group", "--group needs a value"],
  ["pca x.tsv s.tsv --grop a", "There is no option --grop"],
  ["pca none.tsv", "none.tsv: cannot be read"],
  ["pca x.tsv s.tsv --group grop", 'no column "grop"'],
  ["pca x.tsv s.tsv --group group --reference z", 'no level "z"'],
  ["pca x.tsv --save-matrix x.tsv", "it is one of the input files"],
  ["pvca x.tsv s.tsv --threshold 60", "--threshold takes a number from 0 to 1"],
  ["pvca x.tsv s.tsv --batch batch", "--batch does nothing without --correct"],
  ["pvca x.tsv s.tsv --anova 0.1", '--anova does not go with "pvca"'],
  ["project x.tsv --axes s.tsv", "s.tsv: this is not a DesignPCA axes file"],
])("%s exits with 2 and one message", (line, message) => {
  const { status, stdout, stderr } = run(line);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
});
