// The page recovers, keeps the settings, and never shows numbers from an earlier state.
import { readFileSync } from "node:fs";
import { asFile, barsOf, expect, filesOf, pointsOf, smallStudy, test, WHOLE } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const large = filesOf(smallStudy(2, 20_000, 40), "large");
const small = filesOf(smallStudy());

/** What a page that was never disturbed shows. */
async function undisturbed(user, page, files, work) {
  await page.reload();
  await user.choose(...files);
  await user.open("PCA");
  await work?.();
  return pointsOf(user);
}

/** Calls `act` in the page at the moment that the status line names a stage. */
const atStage = (page, stage, act) =>
  page.evaluate(`new MutationObserver((_, observer) => {
    if (!document.querySelector(".status")?.textContent.includes(${JSON.stringify(stage)})) return;
    observer.disconnect();
    (${act})();
  }).observe(document.body, { subtree: true, childList: true, characterData: true })`);

test.beforeEach(({ page }) => page.on("dialog", (dialog) => dialog.accept()));

test("a worker that dies is replaced", async ({ user, page }) => {
  const medians = () => user.select("Train on", "Group medians");
  const expected = await undisturbed(user, page, small, medians);
  await undisturbed(user, page, small);
  await (await user.engine()).evaluate(() => void setTimeout(() => self.close()));
  await medians();
  expect(await pointsOf(user)).toEqual(expected);
});

test.describe(() => {
  test.use({ expectedErrors: /planted/ });
  test("so is one that fails in mid-run; if that keeps happening, the page says so and can try again", async ({
    user,
    page,
  }) => {
    const expected = await undisturbed(user, page, small);
    let planted = `addEventListener("message", ({ data }) => { if (data.argumentList?.[0]?.value === "pca") throw new Error("planted"); });`;
    await page.route("**/assets/worker-*.js", (route) =>
      route.fulfill({
        contentType: "text/javascript",
        body: planted + readFileSync(`dist${new URL(route.request().url()).pathname}`),
      }),
    );
    await page.reload();
    await user.choose(...small);
    await expect(page.getByRole("alert")).toContainText("The engine stopped twice");
    planted = "";
    await user.button("Try again").click();
    expect(await pointsOf(user)).toEqual(expected);
  });
});

test("running out of memory is explained, and a smaller file then works with the same settings", async ({
  user,
  page,
}) => {
  const expected = await undisturbed(user, page, small, () => user.select("Train on", "Group medians"));
  // From here on, the browser refuses the core more memory.
  const engine = await user.engine();
  await engine.evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("Out of memory");
    };
  });
  const [header, ...rows] = small[0].buffer.toString().trimEnd().split("\n");
  await user.choose(asFile("huge.tsv", `${header}\n${`${rows[0].replace(/\.\d+/g, "")}\n`.repeat(700_000)}`));
  await expect(page.getByRole("alert")).toContainText("not enough memory");
  await user.choose(small[0]);
  expect(await pointsOf(user)).toEqual(expected);
});

test("cancelling at each stage leaves nothing stale on show, and resuming finishes", async ({ user, page }) => {
  const expected = await undisturbed(user, page, large);
  const verdict = await user.finding.innerText();
  for (const stage of [
    "Reading the files",
    "Preparing the data",
    "Fitting the axes",
    "Fitting variance components",
    "Holding samples out",
    "Testing the groups",
  ]) {
    await page.reload();
    await user.choose(null, large[1]);
    await atStage(page, stage, () => document.querySelector(".status button").click());
    await user.choose(large[0]);
    await expect(page.getByText("Cancelled."), stage).toBeVisible();
    // The verdict comes before the held-out scores, and after all else.
    const unfinished =
      stage === "Holding samples out" ? user.figure("Held-out scores").locator(".point") : page.getByText(verdict);
    await expect(unfinished, stage).toHaveCount(0);
    await user.button("Resume").click();
    expect(await pointsOf(user), stage).toEqual(expected);
    await expect(user.finding).toHaveText(verdict);
  }
});

/** Records the settings and the points, whenever a score plot is shown as current. */
const watch = (page) =>
  page.evaluate(() => {
    window.shown = [];
    new MutationObserver(() => {
      const { data } = document.querySelector('figure[aria-busy="false"] .plot') ?? {};
      const label = (id) => document.getElementById(id).textContent;
      const chosen = [...document.querySelectorAll("select")].slice(0, 3).map((menu) => menu.selectedOptions[0]?.text);
      if (data)
        window.shown.push(JSON.stringify([[label("expression-name"), ...chosen].join(), data.flatMap(({ x }) => x)]));
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  });

test("new files in mid-run replace the old ones wholly", async ({ user, page }) => {
  const expected = await undisturbed(user, page, small);
  await user.open("Variance");
  const shares = await barsOf(user, WHOLE);
  for (const stage of ["Reading the files", "Fitting variance components", "Testing the groups"]) {
    await page.reload();
    await page.evaluate(
      (texts) => {
        window.next = texts.map(([name, text]) => new File([text], name));
      },
      small.map(({ name, buffer }) => [name, buffer.toString()]),
    );
    await user.choose(null, large[1]);
    await atStage(page, stage, () => {
      const dataTransfer = new DataTransfer();
      for (const file of window.next) dataTransfer.items.add(file);
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await user.choose(large[0]);
    await user.open("PCA");
    await expect(page.locator("#expression-name")).toHaveText("study.tsv");
    expect(await pointsOf(user), stage).toEqual(expected);
    await user.open("Variance");
    expect(await barsOf(user, WHOLE), stage).toEqual(shares);
  }
});

test("when settings change faster than they compute, a plot that is shown as current is of the current settings", async ({
  user,
  page,
}) => {
  await undisturbed(user, page, large);
  await watch(page);
  const choices = ["Group medians", "Trimmed means", "All samples: ordinary PCA", "Group means"];
  for (let round = 0; round < 3; round++)
    for (const choice of choices) await user.field("Train on").selectOption({ label: choice });
  const hurried = await page.evaluate(() => window.shown.splice(0));
  for (const choice of choices) await user.select("Train on", choice).then(user.settled);
  const unsigned = (entries) => entries.map((entry) => entry.replaceAll("-", ""));
  const patient = new Set(unsigned(await page.evaluate(() => window.shown)));
  expect(patient.size).toBe(4);
  expect(unsigned(hurried).filter((entry) => !patient.has(entry))).toEqual([]);
});
