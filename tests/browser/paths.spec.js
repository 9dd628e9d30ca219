// What the page shows depends on the files and the choices, never on the way there.
import { writeFileSync } from "node:fs";
import { random, patientSheet as sheet, simulated } from "../support.js";
import { asFile, drop, expect, filesOf, pointsOf, smallStudy, test } from "./fixtures.js";

const study = simulated(sheet, { patient: 1, batch: 0.5 }, 60);
const [logs, full] = filesOf(study, "logs");
const [counts] = filesOf({ values: study.values.map((row) => row.map((value) => Math.round(2 ** value))) }, "counts");
const [, short] = filesOf({ ...study, sheet: { group: sheet.group, sex: sheet.sex } }, "short");
const broken = asFile("broken.tsv", `${logs.buffer}g\t1\n`);

const chosenIn = (user, label) => user.field(label).locator(":checked");

test.beforeEach(({ page }) => page.on("dialog", (dialog) => dialog.accept()));

/** Every sentence, control and plotted number of the views that hold answers. */
async function everything(user, page) {
  const shown = [];
  for (const view of ["Overview", "Design", "PCA", "Variance", "Correct", "Report"]) {
    await user.open(view);
    await user.settled();
    shown.push(
      await page.evaluate(() => [
        [...document.querySelectorAll(".finding, .pointer, .notes, .in-force, .prose, .results .notice")].map(
          (each) => each.textContent,
        ),
        [...document.querySelectorAll("select")].map((menu) => menu.selectedOptions[0]?.text),
        [...document.querySelectorAll("input[type=checkbox]")].map((box) => box.checked),
        [...document.querySelectorAll(".plot")].map(({ data }) => data.map(({ x = [] }) => [...x])),
      ]),
    );
  }
  return shown;
}

for (const seed of [1, 2, 3])
  test(`random actions end where a fresh start does, seed ${seed}`, async ({ user, page }) => {
    const { pick, below } = random(seed);
    const any = async (view, controls, act) => {
      await user.open(view);
      await user.settled();
      await page.evaluate(() => {
        for (const fold of document.querySelectorAll("details")) fold.open = true;
      });
      const all = await controls.all();
      if (all.length > 0) await act(pick(all));
    };
    const selectAny = async (menu) => menu.selectOption({ index: below(await menu.locator("option").count()) });
    const views = ["Design", "PCA", "Variance", "Correct"];
    const set = () => any(pick(views), page.locator(".panel select"), selectAny);
    const actions = [
      set,
      set,
      set,
      () => any(pick(views), page.locator(".panel input[type=checkbox]"), (box) => box.click()),
      () => any(pick(views), page.getByRole("button", { name: /use the default/ }), (button) => button.click()),
      () => any("Data", page.getByLabel(/^Type of/), selectAny),
      () => any("Design", page.getByRole("combobox", { name: /^Role of/ }), selectAny),
      () =>
        user
          .choose(pick([logs, counts, broken]))
          .then(user.settled)
          .then(() => user.choose(logs)),
      () => user.choose(null, pick([full, short])),
      () =>
        any("PCA", page.getByRole("button", { name: /^(Undo|Redo)$/, disabled: false }), (button) => button.click()),
      () =>
        any("Data", user.button("Edit the sheet"), async (button) => {
          await button.click();
          await user.type("Heading 3", pick(["donor", "plate"]));
          await user.button("Done editing").click();
        }),
    ];
    await user.choose(logs, full);
    for (let step = 0; step < 18; step++) await pick(actions)();
    await user.choose(logs);

    const after = await everything(user, page);
    const saved = await user.download("Save the settings");
    const sheetName = await page.locator("#experiment-name").innerText();
    await page.reload();
    await drop(page, logs, ...[full, short].filter(({ name }) => name === sheetName), saved);
    await expect(page.getByText("Restored the settings")).toBeVisible();
    expect(await everything(user, page)).toEqual(after);
  });

test("the subject and the protected groups outlive a detour", async ({ user, page }) => {
  await user.choose(logs, short);
  await user.settled();
  await user.choose(null, full);
  await user.select("Groups", "patient");
  await user.select("Groups", "group");
  await expect(page.getByText("with patient as the unit")).toBeVisible();

  await user.open("Correct");
  await user.select("Correction", "ComBat");
  await user.select("Batch", "group");
  await expect(user.button("Give up group")).toBeVisible();
  await user.select("Batch", "batch");
  await expect(user.field("group")).toBeChecked();
});

test("a new study starts afresh, and the last one's choices come back with its file", async ({ user, page }) => {
  await user.choose(counts, full);
  await user.open("Data");
  await user.select("Kind of data", "Counts: TMM, log2 CPM");
  await user.button("S1").last().click();
  await user.button("Exclude").click();
  await user.choose(logs);
  expect(Object.keys(await pointsOf(user))).toHaveLength(24);
  await expect(page.getByText("counts per million")).toHaveCount(0);
  await user.choose(counts);
  await expect(page.getByText("Excluded: S1.")).toBeVisible();
});

test("a broken file costs no choice, and Undo takes its error away", async ({ user, page }) => {
  await user.choose(logs, full);
  await user.open("Data");
  await user.select("Samples are in", "Columns");
  await user.select("Samples are in", "Rows");
  await expect(page.getByRole("alert")).toBeVisible();
  await user.button("Undo").click();
  await expect(user.finding).toContainText("in 24 samples");
  await user.choose(broken);
  await expect(page.getByRole("alert")).toContainText("broken.tsv");
  await user.choose(logs);
  await user.open("Data");
  await expect(chosenIn(user, "Samples are in")).toHaveText("Columns");
});

test("Read again does not repeat an error that the file no longer has", async ({ user, page }, info) => {
  const path = info.outputPath("study.tsv");
  writeFileSync(path, broken.buffer);
  await user.choose(path, full);
  await expect(page.getByRole("alert")).toContainText("line 62");
  writeFileSync(path, logs.buffer);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.button("Read again").click()]);
  await chooser.setFiles(path);
  expect(Object.keys(await pointsOf(user))).toHaveLength(24);
});

test("a waiting settings file goes with Dismiss, and leaves examples alone", async ({ user, page }) => {
  await user.choose(...filesOf(smallStudy()));
  await user.open("PCA");
  await user.select("Train on", "Group medians");
  await user.open("Report");
  const saved = await user.download("Save the settings");
  for (const leave of [
    () =>
      user
        .button("Dismiss")
        .click()
        .then(() => user.choose(...filesOf(smallStudy()))),
    () => page.getByRole("link", { name: /Pure noise/ }).click(),
  ]) {
    await user.button("Start over").click();
    await drop(page, saved);
    await expect(page.getByText("Now choose study.tsv and study-samples.tsv")).toBeVisible();
    await leave();
    await pointsOf(user);
    await expect(chosenIn(user, "Train on")).toHaveText("Group means");
  }
});

test("the report of a refused correction claims none, and keeps the design", async ({ user }) => {
  await user.choose(logs, full);
  await user.open("Correct");
  await user.select("Correction", "ComBat");
  await user.select("Batch", "group");
  await user.open("Report");
  const report = (await user.download("Download the report")).buffer.toString();
  expect(report).toMatch(/<h2>Correction<\/h2><p>Not run.*<h2>Design<\/h2><p>(?!Not run)/s);
  expect(report).not.toMatch(/were removed|were corrected/);
});
