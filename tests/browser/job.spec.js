// From files to plotted numbers, and the whole job with all that it saves.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dot, gap, parseTsv, someSamples, times } from "../support.js";
import {
  asFile,
  barsOf,
  CLASSIC,
  drop,
  expect,
  filesOf,
  lasso,
  oracles,
  pointsOf,
  smallStudy,
  test,
  WHOLE,
} from "./fixtures.js";

test("two files give both analyses with no click, and the scores as measured are R's", async ({ user }) => {
  await user.choose(...filesOf({ values: oracles.gappy, sheet: oracles.sheet }));
  expect(Math.min(await user.measure("pca"), await user.measure("pvca"))).toBeGreaterThan(0);
  await expect(user.figure("What each column explains")).toBeVisible();
  await user.open("PCA");
  await user.check("As measured");
  const points = await pointsOf(user);
  for (const [k, expected] of oracles.pca.mean.sampleScores.slice(0, 2).entries()) {
    const axis = expected.map((_, j) => points[`S${j + 1}`][k]);
    expect(
      gap(
        axis.map((score) => score * Math.sign(dot(axis, expected))),
        expected,
      ),
    ).toBeLessThan(1e-7);
  }
});

test("the plotted shares are lme4's", async ({ user }) => {
  const design = JSON.parse(readFileSync("tests/fixtures/designs.json", "utf8")).find(({ seed }) => seed === 2);
  await user.choose(...filesOf(design));
  await user.open("Data");
  await user.select("Kind of data", "Ready as it is");
  await user.open("Variance");
  await user.type("Threshold", 0.8);
  for (const [title, expected] of [
    [CLASSIC, design.classic],
    [WHOLE, design.whole],
  ]) {
    const bars = await barsOf(user, title);
    expect(
      gap(
        Object.keys(expected).map((term) => bars[term]),
        Object.values(expected),
      ),
    ).toBeLessThan(5e-4);
  }
});

test("the NIEHS demo gives its published shares", async ({ user }) => {
  const folder = "../shared/studies/niehs";
  test.skip(!existsSync(folder), "The shared studies are not here.");
  await user.choose(`${folder}/expression.tsv`, `${folder}/experiment.tsv`);
  await user.open("Variance");
  await user.type("Threshold", 0.5876);
  const { Batch, Time } = await barsOf(user, CLASSIC);
  expect([Batch.toFixed(3), Time.toFixed(3)]).toEqual(["0.499", "0.378"]);
});

test("the whole job, offline", async ({ user, page, context }, info) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();

  const all = smallStudy(1, 800, 10);
  for (const [i, row] of all.values.entries()) row[3] += i % 2 ? 4 : -4;
  const isLater = (j) => j % 10 >= 8;
  const files = filesOf(
    someSamples(
      all,
      times(30, (j) => j).filter((j) => !isLater(j)),
    ),
  );
  await drop(page, files[1], files[0]);

  await test.step("is it confounded, and who are the outliers?", async () => {
    await user.open("Design");
    await expect(user.finding).toHaveText(/Comparing group, allowing for batch.*S4 is an outlier/);
    await user.button("Outliers and quality").click();
    await user.check("S4");
    await expect(user.finding).toContainText("No sample is an outlier");
  });

  await test.step("is there a batch effect? Correct it", async () => {
    await user.open("Variance");
    // The simulated variances are 0.81, 0.49 and 1. Two levels spread 24 samples by 12/23 of that, and three by 16/23.
    const [ofBatch, ofGroup] = [(0.81 * 12) / 23, (0.49 * 16) / 23];
    const { batch, group } = await barsOf(user, WHOLE);
    expect(
      gap(
        [batch, group],
        [ofBatch, ofGroup].map((part) => part / (ofBatch + ofGroup + 1)),
      ),
    ).toBeLessThan(0.04);
    await user.open("Correct");
    await user.select("Correction", "ComBat");
    await expect(user.finding.first()).toHaveText(
      /batch accounts for 2\d% of the variance before correction, and for (0|<0\.1)% after/,
    );
    const matrix = await user.download("Download the corrected matrix");
    const [header, ...rows] = parseTsv(matrix.buffer.toString());
    expect([matrix.name, header.length, header.includes("S4"), rows.length]).toEqual([
      "corrected-combat-input-scale.tsv",
      24,
      false,
      800,
    ]);
  });

  const points = await pointsOf(user);
  await test.step("make a figure", async () => {
    await expect(user.finding).toContainText("The groups differ");
    const svg = (await user.download("Fitted scores: SVG")).buffer.toString();
    expect(svg).toContain("of variation among group means");
    expect(svg.match(/class="point\b/g).length).toBe(23);
    expect((await user.download("Fitted scores: PNG")).buffer.readUInt32BE(16)).toBe(2720);
    const [header, ...rows] = parseTsv((await user.download("Fitted scores: TSV")).buffer.toString());
    expect(header).toEqual(["sample", "group", "batch", "sPC1", "sPC2"]);
    expect(Object.fromEntries(rows.map(([name, , , x, y]) => [name, [Number(x), Number(y)]]))).toEqual(points);
  });

  await user.open("Report");
  await test.step("take the report", async () => {
    const report = (await user.download("Download the report")).buffer.toString();
    for (const { buffer } of files) expect(report).toContain(createHash("sha256").update(buffer).digest("hex"));
    for (const words of ["S4 was excluded", "removed by ComBat", "Johnson WE", "Konishi T.", "DesignPCA 1."])
      expect(report).toContain(words);
    expect(report.match(/<svg /g).length).toBeGreaterThanOrEqual(9);
    expect(report).not.toMatch(/<script|<image|<link|src=/);
  });

  const [settings, axes] = [await user.download("Save the settings"), await user.download("Save the axes")];
  await test.step("the settings give the same numbers again, in the page and the command", async () => {
    await page.reload();
    await drop(page, settings, ...files);
    await user.open("PCA");
    await expect(page.getByText("Restored the settings")).toBeVisible();
    expect(await pointsOf(user)).toEqual(points);
    const [saved, ...paths] = [settings, ...files].map(({ name, buffer }) => {
      writeFileSync(info.outputPath(name), buffer);
      return info.outputPath(name);
    });
    const { samples, sampleScores } = JSON.parse(
      execFileSync(process.execPath, ["lib/designpca.js", "pca", ...paths, "--settings", saved, "--json"], {
        stdio: "pipe",
      }),
    );
    expect(Object.fromEntries(samples.map((name, j) => [name, sampleScores[j]]))).toEqual(points);
  });

  await test.step("next month, place new samples on the same axes", async () => {
    await user.button("Start over").click();
    const later = someSamples(all, times(30, (j) => j).filter(isLater));
    await drop(page, axes, filesOf(later, "later")[0]);
    await expect(page.getByText('corrected for "batch"')).toBeVisible();
    const [, ...rows] = parseTsv((await user.download("Classification: TSV")).buffer.toString());
    expect(rows.map((cells) => cells[1])).toEqual(later.sheet.group);
    await user.open("Report");
    await expect(page.getByText("projected onto the saved axes in designpca-axes.json")).toBeVisible();
  });
});

test("a bad file gets its place and cause, and the settings outlive it", async ({ user, page }) => {
  const files = filesOf(smallStudy());
  await user.choose(...files);
  await user.open("PCA");
  await user.select("Train on", "Group medians");
  const points = await pointsOf(user);
  await drop(page, asFile("bad.tsv", `${files[0].buffer}g0\t1\n`));
  await expect(page.getByRole("alert")).toHaveText(/^bad.tsv, line 802, column 3 \("S2"\): this row has 2 cells/);
  await expect(page.getByRole("figure")).toHaveCount(0);
  await drop(page, files[0]);
  expect(await pointsOf(user)).toEqual(points);
  await expect(user.field("Train on").locator(":checked")).toHaveText("Group medians");
});

test("without a sheet, groups can be pasted, with their heading", async ({ user }) => {
  const study = smallStudy();
  await user.choose(filesOf(study)[0]);
  await expect(user.figure("Ordinary PCA")).toBeVisible();
  await user.button("type the groups").click();
  await user.field("group of S1").evaluate(
    (input, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    ["arm", ...study.sheet.group].join("\r\n"),
  );
  await expect(user.field("arm of S24")).toHaveValue("high");
  await user.open("PCA");
  await user.settled();
  expect((await user.traces("Fitted scores")).find(({ name }) => name === "low").customdata).toEqual(
    times(8, (j) => `S${j + 9}`),
  );
});

test("a lasso selects in every view, and an exclusion can be undone", async ({ user, page }) => {
  await user.choose(...filesOf(smallStudy()));
  await user.open("PCA");
  await lasso(user, page, "Fitted scores");
  await expect(page.getByText("Selected: 8 samples.")).toBeVisible();
  await user.open("Data");
  await expect(page.getByRole("table", { name: "Samples" }).getByRole("button", { pressed: true })).toHaveText(
    times(8, (j) => `S${j + 1}`),
  );
  await user.button("S1").last().click();
  await user.button("Exclude").click();
  await expect(user.finding).toContainText("in 17 samples");
  await user.button("Undo").click();
  await expect(user.finding).toContainText("in 24 samples");
});

test("an item is found, and its profile drawn; every figure exports as vectors", async ({ user, page }) => {
  const study = smallStudy();
  await user.choose(...filesOf(study));
  await user.open("PCA");
  await user.button("Items").click();
  await user.field("Find an item").fill("g777");
  await page.locator(".row").getByRole("button", { name: "g777" }).click();
  await user.settled();
  expect([...(await user.traces("Profiles"))[0].y]).toEqual(study.values[776]);
  const items = (await user.download("Items and samples on one scale: SVG")).buffer.toString();
  expect(items.match(/class="point\b/g).length).toBeGreaterThan(800);
  await user.open("Design");
  await user.button("Outliers and quality").click();
  const map = (await user.download("Correlations between samples: SVG")).buffer.toString();
  expect(map.match(/M[\d.]+ [\d.]+h/g)).toHaveLength(24 * 24);
  expect(items + map).not.toContain("<image");
});

test("the page warns before unsaved settings are lost", async ({ user, page }) => {
  await user.choose(...filesOf(smallStudy()));
  await user.open("PCA");
  await user.check("Hulls");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.dismiss();
});

test("settings follow the study when a control group is excluded or a column is retyped", async ({ user }) => {
  await user.choose(...filesOf(smallStudy(1, 200, 3)));
  await user.open("Data");
  for (const name of ["S1", "S2", "S3"]) await user.button(name).last().click();
  await user.button("Exclude").click();
  await user.select("Type of batch", "Identifier");
  await user.open("Variance");
  expect(Object.keys(await barsOf(user, WHOLE))).toEqual(["group", "residual"]);
  expect(Object.keys(await pointsOf(user))).toHaveLength(6);
  await expect(user.field("Centre").locator(":checked")).toHaveText("Mean of all samples");
  await user.button("Undo").click();
  await user.button("Undo").click();
  expect(Object.keys(await pointsOf(user))).toHaveLength(9);
  await expect(user.field("Centre").locator(":checked")).toHaveText("control");
});
