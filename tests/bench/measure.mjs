// One timing, in seconds, through each way in.
import { execFileSync, spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { drive, launchOptions } from "../browser/driver.js";
import { commandHost } from "../browser/host.js";

/** The median of each figure over some runs. */
export async function median(runs, work) {
  const all = [];
  for (let i = 0; i < runs; i++) all.push([await work()].flat());
  return all[0].map((_, k) => all.map((figures) => figures[k]).sort((a, b) => a - b)[runs >> 1]);
}

export const inR = (script, ...args) => JSON.parse(execFileSync("Rscript", [script, ...args], { encoding: "utf8" }));

/** With Node's start-up. */
export function byCommand(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["lib/designpca.js", ...args], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`designpca ${args.join(" ")}: ${stderr}`);
  return (performance.now() - start) / 1000;
}

/** Runs `work` in a new browser, after the page has been open for as long as it takes to find a file. */
export async function inPage(work, { view = "pca", pause = 2500 } = {}) {
  const host = await commandHost();
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(600_000);
    await page.goto(`${host.url}#view=${view}`);
    await page.waitForTimeout(pause);
    await page.evaluate(() => {
      window.longTasks = [];
      new PerformanceObserver((list) =>
        window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: "longtask" });
      for (const type of ["change", "click"])
        addEventListener(
          type,
          ({ timeStamp }) => {
            window.acted = timeStamp;
          },
          true,
        );
    });
    const user = drive(page);
    return await work({
      ...user,
      page,
      /** The sheet comes first, so that all the reading is timed. */
      async load({ expression, experiment }) {
        await user.choose(null, experiment);
        await user.choose(expression);
        return [(await user.measure("pca")) / 1000, (await user.measure("pvca")) / 1000];
      },
      /** From the last click or change of an action until everything that it set off is done. */
      async time(action) {
        const downloaded = await action();
        const end = downloaded?.buffer ? await page.evaluate(() => performance.now()) : await user.settled();
        if (await page.getByRole("alert").count()) throw new Error(await page.getByRole("alert").first().innerText());
        return (end - (await page.evaluate(() => window.acted))) / 1000;
      },
      longestTask: () => page.evaluate(() => Math.max(0, ...window.longTasks.splice(0)) / 1000),
    });
  } finally {
    await browser.close();
    host.close();
  }
}
