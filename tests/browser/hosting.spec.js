// The built site on a plain static host, under a sub-path.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { onPath } from "../../wasm/toolchain/shell.mjs";
import { gap } from "../support.js";
import { expect, filesOf, oracles, pointsOf, smallStudy, test } from "./fixtures.js";
import { staticHost } from "./host.js";

const isolated = (page) => expect.poll(() => page.evaluate(() => crossOriginIsolated).catch(() => false)).toBe(true);
const threadsOf = async (user) => (await user.engine()).evaluate(() => globalThis.usage().threads);

test("it gains threads there, and works when the host is gone", async ({ user, page }) => {
  const site = await staticHost();
  await page.goto(site.url);
  await isolated(page);
  site.close();
  await page.goto(`${site.url}?again#example=bladder`);
  await expect(user.finding).toContainText("cancer and batch matter");
  expect(await threadsOf(user)).toBe(Math.min(16, await page.evaluate(() => navigator.hardwareConcurrency)));
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });
  test("without a service worker, one thread gives the same numbers", async ({ user, page }) => {
    await user.choose(...filesOf(smallStudy()));
    const threaded = await pointsOf(user, "Held-out scores");
    const site = await staticHost();
    await page.goto(site.url);
    await user.choose(...filesOf(smallStudy()));
    expect(await pointsOf(user, "Held-out scores")).toEqual(threaded);
    expect(await threadsOf(user)).toBe(1);
    site.close();
  });
});

test("a new version waits for work in progress, then replaces the old one whole", async ({ user, page }, info) => {
  const folder = info.outputPath("site");
  cpSync("dist", folder, { recursive: true });
  const site = await staticHost(folder);
  await page.goto(site.url);
  await isolated(page);
  await user.choose(...filesOf(smallStudy()));
  const points = await pointsOf(user);

  const rewrite = (name, from, to) =>
    writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replace(from, to));
  rewrite("index.html", "<title>DesignPCA", "<title>Newer");
  rewrite("service-worker.js", /"id":"\w+"/, '"id":"newer"');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null)).toBe(true);
  expect([await page.title(), await pointsOf(user)]).toEqual(["DesignPCA", points]);

  // The user closes the tab, and comes back.
  const context = page.context();
  await page.close();
  const later = await context.newPage();
  await later.goto(site.url);
  await expect(later).toHaveTitle("Newer", { timeout: 6000 });
  await expect.poll(() => later.evaluate(() => caches.keys())).toEqual([`designpca ${site.url} newer`]);
  site.close();
});

test.describe(() => {
  test.use({ serviceWorkers: "block", expectedErrors: /Failed to (load|fetch)/ });
  test("the first screen needs at most 100 KB gzipped", async ({ user, page, host }) => {
    const needed = [...readFileSync("dist/index.html", "utf8").matchAll(/(?:src|href)="\.\/([^"]+)"/g)].map(
      ([, path]) => path,
    );
    expect(
      ["index.html", ...needed].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/${path}`)).length, 0),
    ).toBeLessThanOrEqual(100_000);
    await page.route("**/assets/**", (route) =>
      needed.some((path) => route.request().url().endsWith(path)) ? route.continue() : route.abort(),
    );
    await page.goto(`${host.url}?bare`);
    await expect(user.field("Expression file")).toBeAttached();
    await expect(page.getByText("Your data never leave this computer.")).toBeVisible();
  });
});

test("it runs in Firefox, with threads", async ({ host: _ }, info) => {
  const executablePath = ["firefox-esr", "firefox"].map(onPath).find(Boolean);
  test.skip(!executablePath, "Firefox is not installed.");
  const site = await staticHost();
  // Playwright drives only its own build of Firefox.
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}#view=pca`);
    await isolated(page);
    for (const [i, { name, buffer }] of filesOf({
      values: oracles.gappy,
      sheet: { group: oracles.sheet.group },
    }).entries()) {
      writeFileSync(info.outputPath(name), buffer);
      await (await page.waitForSelector(`input[aria-label="${["Expression", "Experiment"][i]} file"]`)).uploadFile(
        info.outputPath(name),
      );
    }
    await page.waitForFunction(
      () =>
        performance.getEntriesByType("measure").length === 2 &&
        document.querySelectorAll('figure[aria-busy="false"]').length === 2,
    );
    const scores = await page.$eval(".plot", ({ data }) => data.flatMap(({ x }) => x.map(Math.abs)));
    const ascending = (values) => values.toSorted((a, b) => a - b);
    expect(gap(ascending(scores), ascending(oracles.pca.mean.sampleScores[0].map(Math.abs)))).toBeLessThan(1e-7);
  } finally {
    await browser.close();
    site.close();
  }
});
