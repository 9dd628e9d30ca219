// Files as people save them, the kinds of data, and the limits.
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { textSource } from "../../lib/engine.js";
import { gap, grids, parseTsv, random, repeated, simulated, texts, times, tsv } from "../support.js";
import { analysis, load, matrixOf, settingsOf } from "./engine.js";

const bytes = (name, content) => ({ name, stream: () => new Blob([content]).stream() });
const study = {
  ...simulated({ group: repeated(["é", "对照"], 3) }, { group: 1 }, 12),
  samples: ["Zoë", "Ж 2", "s,3", "s4", "s5", "s6"],
};
const clean = texts(study);
const workbook = (...sheets) => writeWorkbook(sheets.map(([sheet, data]) => ({ sheet, data }))).toBuffer();

function open(expression, experiment) {
  analysis.setFiles({ expression, experiment });
  return (name, patch) => analysis.ask(name, settingsOf(patch));
}

async function expectStudy(ask, patch) {
  const data = await ask("data", patch);
  expect(data.samples).toEqual(study.samples);
  expect(data.columns.at(-1).levels).toEqual(["é", "对照"]);
  expect(gap(await matrixOf(ask, patch), study.values)).toBe(0);
}

describe("forms that the engine unpacks", () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  test.each([
    ["gzip", gzipSync],
    ["Unicode text", utf16],
    ["big-endian Unicode text", (text) => utf16(text).swap16()],
    ["gzipped Unicode text", (text) => gzipSync(utf16(text))],
  ])("%s", (_, encode) =>
    expectStudy(open(bytes("x", encode(clean.expression)), bytes("s", encode(clean.experiment)))),
  );

  test("names and levels that are composed differently, as macOS does", () =>
    expectStudy(
      open(
        textSource("x", clean.expression),
        textSource(
          "s",
          clean.experiment.replace("Zoë\té", (text) => text.normalize("NFD")),
        ),
      ),
    ));

  test("the files in the other order", () =>
    expectStudy(open(textSource("s", clean.experiment), textSource("x", clean.expression))));

  test("a workbook, with a choice of worksheet", async () => {
    const { expression, experiment } = grids(study);
    const book = await workbook(
      ["Notes", [["Read me"]]],
      ["Values", [["A title"], [null], ...expression]],
      ["Design", experiment],
    );
    const ask = open(bytes("x.xlsx", book), bytes("x.xlsx", book));
    await expectStudy(ask, { input: { worksheet: "Values", sheetWorksheet: "Design" } });
    await expect(ask("data", { input: { worksheet: "Value", sheetWorksheet: "Design" } })).rejects.toThrow(
      'Its worksheets are "Values", "Design", "Notes"',
    );
  });

  test("one workbook in both roles has its values on the largest worksheet, and its sheet on the next", async () => {
    const { expression, experiment } = grids(study);
    const book = await workbook(["Notes", [["Read me"]]], ["Design", experiment], ["Values", expression]);
    await expectStudy(open(bytes("x.xlsx", book), bytes("x.xlsx", book)));
    await expectStudy(open(bytes("x.xlsx", book)), { input: { sheetWorksheet: "Design" } });
  });

  test("a cut gzip is refused", () =>
    expect(open(bytes("x.gz", gzipSync(clean.expression).subarray(0, 200)))("data")).rejects.toThrow(
      "x.gz: the file cannot be read to its end",
    ));
});

test("random tables in random dialects read back", async () => {
  for (let seed = 1; seed <= 300; seed++) {
    const { pick, below, uniform, normal } = random(seed);
    const [separator, end, missing] = [
      pick("\t,;"),
      pick(["\n", "\r\n", "\r"]),
      pick(["", "NA", "N/A", "#N/A", "null", "NaN", "-Inf"]),
    ];
    const [comma, quoteAll, short, trailing] = times(4, () => uniform() < 0.3);
    const samples = times(2 + below(6), (j) => pick([`s ${j}`, `${j + 100}`, `é${j};x`, `a,${j}`, `q"${j}`]));
    const values = times(4 + below(20), (i) =>
      samples.map((_, j) => (i > 2 && j > 0 && uniform() < 0.1 ? null : Math.round(normal() * 1e4) / 1e4 + 2 ** -5)),
    );
    const cell = (text) =>
      quoteAll || text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
    const line = (cells) => cells.map(cell).join(separator) + (trailing ? separator : "") + end;
    const blank = () => (uniform() < 0.1 ? pick(["", separator.repeat(samples.length)]) + end : "");
    const text = [
      pick(["", "\uFEFF"]) + pick(["", "", `Study ${seed}${end}`, `# made by a tool, version 2${end}${end}`]),
      line([...(short ? [] : [pick(["id", ""])]), ...samples]),
      ...values.map(
        (row, i) =>
          blank() +
          line([
            `g${i}`,
            ...row.map((value) => (value === null ? missing : String(value).replace(".", comma ? "," : "."))),
          ]),
      ),
    ].join("");
    const ask = open(textSource(`seed ${seed}`, text));
    expect((await ask("data")).samples, text).toEqual(samples);
    expect(gap(await matrixOf(ask), values), text).toBe(0);
  }
});

describe("the kind of data", () => {
  const { normal } = random(1);
  const logs = times(400, () => 3 * normal()).map((level) => times(8, () => level + 0.3 * normal()));
  const each = (change) => logs.map((row, i) => row.map((value, j) => change(value, i + j)));
  test.each([
    ["none", each((value) => value + 8), (value) => value],
    ["logged", each((value, k) => (k % 5 ? value + 24 : 0)), (value) => value || null],
    ["intensities", each((value) => 2 ** (value + 8)), Math.log2],
    [
      "proteomics",
      each((value, k) => (k % 5 ? Math.round(2 ** (value + 24)) : 0)),
      (value) => (value ? Math.log2(value) : null),
    ],
  ])("%s is recognised and transformed", async (method, values, transform) => {
    const ask = load({ values });
    expect((await ask("data")).method).toBe(method);
    expect(
      gap(
        await matrixOf(ask),
        values.map((row) => row.map(transform)),
      ),
    ).toBeLessThan(1e-12);
  });

  test.each([
    [712, 'The item "g3" has 712 in the sample "S2", far above the rest'],
    [-999, "looks like a code for a missing value"],
  ])("a stray %d among logs is named, and never makes them look raw", async (stray, message) => {
    const values = each((value) => value + 8);
    values[2][1] = stray;
    await expect(load({ values })("data")).rejects.toThrow(message);
    expect(gap(await matrixOf(load({ values }), { prepare: { method: "none" } }), values)).toBe(0);
  });

  test("a sample of zeros is left out, and a trait among genes is a column of the sheet", async () => {
    const rows = times(6, (j) => [`P${j}`, 30 + 7 * j, ...logs.map((row) => (j === 4 ? 0 : 2 ** row[j]))]);
    const data = await open(textSource("x", tsv([["sample", "Age", ...times(400, (i) => `g${i}`)], ...rows])))("data");
    expect([data.samples, data.items, data.columns[0].type]).toEqual([
      ["P0", "P1", "P2", "P3", "P5"],
      400,
      "covariate",
    ]);
  });

  test("mixed units are scaled, so that no unit decides the axes", async () => {
    const rows = times(
      30,
      (j) =>
        `P${j},${(1 + 0.1 * normal()).toFixed(3)},${(5000 + 900 * normal()).toFixed(1)},${(140 + 3 * normal()).toFixed(1)}`,
    );
    const ask = open(textSource("c.csv", ["Patient,creatinine,platelets,sodium", ...rows].join("\n")));
    expect((await ask("data")).method).toBe("clinical");
    // Three items of unit variance have a sum of squares of 3 (n - 1).
    expect((await ask("pca")).singularValues.reduce((sum, value) => sum + value ** 2, 0)).toBeCloseTo(87, 8);
  });

  test("the filters and median centring do as they say", async () => {
    const ask = load({
      values: [
        [1, 2, 3, 4],
        [0, 10, 20, 30],
        [5, null, null, 40],
        [1, 1, 1, 2],
      ],
    });
    expect(await matrixOf(ask, { prepare: { maxMissing: 0.25, mostVariable: 2 } })).toEqual([
      [1, 2, 3, 4],
      [0, 10, 20, 30],
    ]);
    expect((await matrixOf(ask, { prepare: { medianCentre: true } }))[0]).toEqual([0, 0, 0, -13]);
  });
});

describe("limits", () => {
  /** A gzip that never ends. */
  function endless(start, again) {
    const member = gzipSync(again.repeat(Math.ceil(2 ** 20 / again.length)));
    const source = { name: "endless.gz" };
    const pull = (controller) => {
      controller.enqueue(member);
    };
    source.stream = () => new ReadableStream({ start: (controller) => controller.enqueue(gzipSync(start)), pull });
    return source;
  }
  const header = (count) => `id\t${times(count, (j) => `s${j}`).join("\t")}\n`;

  test.each([
    ["an endless first line", "id\t", "x", /a line is endless/],
    [
      "an endless later line",
      `id\tA\tB\n${"g\t1\t2\n".repeat(300)}g\t`,
      "1",
      /line 302: this line is longer than the limit/,
    ],
    ["endless empty lines", `id\tA\tB\n${"g\t1\t2\n".repeat(300)}`, `${" ".repeat(60)}\n`, /empty lines/],
    ["endless rows", "id\tA\tB\n", "g\t1\t2\n", /limit of 1,000,000 items/],
    ["a square that is too large", header(6000), `g${"\t1".repeat(6000)}\n`, /smaller side/],
  ])("%s is refused", (_, start, again, message) =>
    expect(open(endless(start, again))("data")).rejects.toThrow(message),
  );

  test("too many samples are refused", () =>
    expect(open(textSource("x", `${header(20_001)}g${"\t1".repeat(20_001)}\n`))("data")).rejects.toThrow(
      "limit of 20,000 samples",
    ));

  test("a workbook that would fill the memory is refused", async () => {
    const parts = unzipSync(
      await workbook([
        "One",
        [
          ["id", "A"],
          ["g", 1],
        ],
      ]),
    );
    const far = '<worksheet><sheetData><row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData></worksheet>';
    const withSheet = (content) =>
      bytes("x.xlsx", zipSync({ ...parts, "xl/worksheets/sheet1.xml": content }, { level: 1 }));
    await expect(open(withSheet(strToU8(far)))("data")).rejects.toThrow("limit of 20,000,000 cells");
    await expect(open(withSheet(new Uint8Array(2 ** 28)))("data")).rejects.toThrow("limit of 256 megabytes");
  });
});

test("a table's text stays text in a spreadsheet, and its numbers stay numbers", () => {
  expect(
    parseTsv(
      analysis.tsv({
        name: "",
        columns: ["=a", "n"],
        rows: [
          ["+b", -1.5],
          ["c", Number.NaN],
        ],
      }),
    ),
  ).toEqual([
    ["'=a", "n"],
    ["'+b", "-1.5"],
    ["c", "NA"],
  ]);
});
