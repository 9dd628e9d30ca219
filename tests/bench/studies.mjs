// The benchmark's studies. They are written to build/bench once.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import writeWorkbook from "write-excel-file/node";
import { parseTsv, simulated, times, tsv } from "../support.js";

const FOLDER = "build/bench";
mkdirSync(FOLDER, { recursive: true });

async function file(name, content) {
  const path = `${FOLDER}/${name}`;
  if (!existsSync(path)) writeFileSync(path, await content());
  return path;
}

const inFolder = (name, folder) => ({
  name,
  expression: `${folder}/expression.tsv`,
  experiment: `${folder}/experiment.tsv`,
});

/** From simulate.R: four unbalanced factors. */
export function crossed(items, samples) {
  const folder = `${FOLDER}/${items}x${samples}`;
  if (!existsSync(`${folder}/experiment.tsv`))
    execFileSync("Rscript", ["tests/reference/simulate.R", items, samples, 7, folder].map(String));
  return {
    ...inFolder(`${items.toLocaleString("en")} × ${samples.toLocaleString("en")}`, folder),
    items,
    samples,
    group: "tissue",
    batch: "batch",
    factors: "batch,tissue,sex,site",
  };
}

export async function bladder() {
  const [header, ...rows] = parseTsv(readFileSync("public/examples/bladder-samples.tsv", "utf8"));
  return {
    name: "bladder",
    group: "cancer",
    batch: "batch",
    factors: "batch,cancer",
    expression: await file("bladder.tsv", () => gunzipSync(readFileSync("public/examples/bladder.tsv.gz"))),
    experiment: await file("bladder-samples.tsv", () => tsv([["columnname", ...header.slice(1)], ...rows])),
  };
}

/** 300 subjects, each seen three times. */
export async function repeatedMeasures() {
  const sheet = {
    subject: times(900, (j) => `p${Math.floor(j / 3)}`),
    visit: times(900, (j) => `v${j % 3}`),
    treatment: times(900, (j) => `t${Math.floor(j / 3) % 2}`),
    batch: times(900, (j) => `b${(j * j) % 11}`),
  };
  const samples = times(900, (j) => `S${j}`);
  const values = () => simulated(sheet, { subject: 0.8, visit: 0.2, treatment: 0.3, batch: 0.4 }, 2000).values;
  return {
    name: "2,000 × 900, 300 subjects",
    group: "treatment",
    batch: "batch",
    factors: Object.keys(sheet).join(),
    expression: await file("subjects.tsv", () =>
      tsv([["id", ...samples], ...values().map((row, i) => [`g${i}`, ...row])]),
    ),
    experiment: await file("subjects-samples.tsv", () =>
      tsv([
        ["columnname", ...Object.keys(sheet)],
        ...samples.map((name, j) => [name, ...Object.values(sheet).map((cells) => cells[j])]),
      ]),
    ),
  };
}

/** Where the shared studies are present. */
export function proteome() {
  const study = {
    ...inFolder("proteome", "../shared/studies/proteome"),
    group: "Strain",
    batch: "MS_batch",
    factors: "Diet,Sex,Strain,MS_batch,digestion_batch",
  };
  return existsSync(study.expression) ? study : undefined;
}

const withValues = (change) => (text) =>
  tsv(
    parseTsv(text).map((cells, i) =>
      i === 0 ? cells : cells.map((cell, j) => (j === 0 ? cell : change(Number(cell), i * 31 + j * j))),
    ),
  );

const FORMS = {
  gzip: ["tsv.gz", gzipSync],
  commas: ["csv", (text) => text.replaceAll("\t", ";").replaceAll(".", ",")],
  quoted: ["csv", (text) => text.replace(/[^\t\n]+/g, '"$&"').replaceAll("\t", ",")],
  unicode: ["txt", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  rows: [
    "tsv",
    (text) => {
      const rows = parseTsv(text);
      return tsv(rows[0].map((_, j) => rows.map((cells) => cells[j])));
    },
  ],
  workbook: [
    "xlsx",
    (text) =>
      writeWorkbook(
        parseTsv(text).map((cells, i) => cells.map((cell, j) => (i && j ? Number(cell) : cell))),
      ).toBuffer(),
  ],
  gaps: ["tsv", withValues((value, k) => (k % 23 ? value : null))],
  counts: ["tsv", withValues((value) => Math.round(2 ** value))],
  intensities: ["tsv", withValues((value) => (2 ** value).toFixed(2))],
};

/** The same study, saved another way. */
export async function inForm(study, form) {
  if (!form) return study;
  const [type, write] = FORMS[form];
  const name = `${study.name.replace(/\W+/g, "-")}-${form}.${type}`;
  return { ...study, expression: await file(name, () => write(readFileSync(study.expression, "utf8"))) };
}
