// Drives the page as a user does. The browser tests and the benchmark share it.
import { readFileSync } from "node:fs";
import { onPath } from "../../wasm/toolchain/shell.mjs";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].map(onPath).find(Boolean),
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
};

export function drive(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });
  const figure = (title) => page.getByRole("figure", { name: title, exact: true });
  /** Until nothing is stale or being computed. Results set off further work, so it has to stay so for some frames. */
  const settled = () =>
    page.evaluate(async () => {
      let since = performance.now();
      for (let quiet = 0; quiet < 3; ) {
        await new Promise(requestAnimationFrame);
        if (!document.querySelector('[aria-busy="true"], .status:not(.stopped), .waiting')) quiet++;
        else [quiet, since] = [0, performance.now()];
      }
      return since;
    });
  const unfold = () =>
    page.evaluate(() => {
      for (const fold of document.querySelectorAll("details")) fold.open = true;
    });
  return {
    button,
    field,
    figure,
    settled,
    finding: page.locator(".finding"),
    async choose(expression, experiment) {
      if (expression) await field("Expression file").setInputFiles(expression);
      if (experiment) await field("Experiment file").setInputFiles(experiment);
    },
    open: (view) => page.getByRole("navigation").getByRole("button", { name: view }).click(),
    async select(label, option) {
      await field(label).waitFor({ state: "attached" });
      await unfold();
      await field(label).selectOption({ label: option });
    },
    async type(label, value) {
      await field(label).waitFor({ state: "attached" });
      await unfold();
      await field(label).fill(String(value));
      await field(label).press("Enter");
    },
    async check(label, on = true) {
      await field(label).waitFor({ state: "attached" });
      await unfold();
      await field(label).setChecked(on);
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return { name: file.suggestedFilename(), mimeType: "", buffer: readFileSync(await file.path()) };
    },
    /** The traces that Plotly has drawn. */
    traces: (title) =>
      figure(title)
        .locator(".plot")
        .evaluate((plot) => plot.data),
    async measure(name) {
      await page.waitForFunction((wanted) => performance.getEntriesByName(wanted).length > 0, name, { polling: 100 });
      return page.evaluate((wanted) => performance.getEntriesByName(wanted)[0].duration, name);
    },
    /** The worker that holds the engine, as opposed to its threads. */
    async engine() {
      for (;;) {
        for (const worker of page.workers())
          if (await worker.evaluate(() => globalThis.usage?.().threads).catch(() => 0)) return worker;
        await page.waitForTimeout(50);
      }
    },
  };
}
