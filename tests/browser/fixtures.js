// Every test runs on the built site, and fails if the page has an error or asks another origin for anything.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { repeated, simulated, texts, times } from "../support.js";
import { drive } from "./driver.js";
import { commandHost } from "./host.js";

export { expect };

export const test = base.extend({
  /** Console errors that a test brings about on purpose. */
  expectedErrors: [null, { option: true }],
  host: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures' names from this pattern.
    async ({}, use) => {
      const host = await commandHost();
      await use(host);
      host.close();
    },
    { scope: "worker" },
  ],
  async user({ page, context, host, expectedErrors }, use) {
    const faults = [];
    const visited = new Set();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const { origin } = new URL(request.url());
      if (request.isNavigationRequest()) visited.add(origin);
      if (request.method() !== "GET" || !visited.has(origin)) faults.push(`requested ${request.url()}`);
    });
    await page.goto(host.url);
    await use(drive(page));
    expect(faults.filter((fault) => !expectedErrors?.test(fault))).toEqual([]);
  },
});

export const asFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export function filesOf(study, name = "study") {
  const { expression, experiment } = texts(study);
  return [asFile(`${name}.tsv`, expression), experiment && asFile(`${name}-samples.tsv`, experiment)];
}

/** Small data with R's answers. */
export const oracles = JSON.parse(readFileSync("tests/fixtures/oracles.json", "utf8"));

/** Three groups, balanced over two batches. */
export const smallStudy = (seed = 1, items = 800, each = 8) =>
  simulated(
    { group: repeated(["control", "low", "high"], each), batch: times(3 * each, (j) => `b${j % 2}`) },
    { group: 0.7, batch: 0.9 },
    items,
    seed,
  );

/** Opens the plot's view, and gives each sample's point, by name. */
export async function pointsOf(user, title = "Fitted scores") {
  await user.open(title === "Ordinary PCA" ? "Overview" : "PCA");
  await user.settled();
  const traces = await user.traces(title);
  return Object.fromEntries(
    traces.flatMap(({ customdata = [], x, y }) => customdata.map((name, i) => [name, [x[i], y[i]]])),
  );
}

/** Each bar's length, by its label. */
export async function barsOf(user, title) {
  await user.settled();
  const pairs = await user
    .figure(title)
    .locator(".plot")
    .evaluate(({ data, layout }) => layout.yaxis.ticktext.map((name, i) => [name, data[0].x[i]]));
  return Object.fromEntries(pairs);
}

/** Draws a lasso round the first colour's points. */
export async function lasso(user, page, title) {
  await user.settled();
  const { x, y, width, height } = await user.figure(title).locator(".scatterlayer .trace").first().boundingBox();
  await page.mouse.move(x - 3, y - 3);
  await page.mouse.down();
  for (const [right, down] of [
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
  ])
    await page.mouse.move(x - 3 + right * (width + 6), y - 3 + down * (height + 6), { steps: 5 });
  await page.mouse.up();
}

export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, text] of all) transfer.items.add(new File([text], name));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString()]),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

export const WHOLE = "Whole matrix: shares of all variance";
export const CLASSIC = "Classic PVCA: shares of the kept part";

/** Each view, and the tabs in it. */
export const TOUR = {
  Overview: [],
  Data: [],
  Design: ["Confounding", "Outliers and quality"],
  PCA: ["Items", "Axes", "Samples"],
  Variance: ["By threshold", "Item by item"],
  Correct: [],
  Classify: [],
  Report: [],
};

export async function tour(user, look) {
  for (const [view, tabs] of Object.entries(TOUR)) {
    await user.open(view);
    for (const tab of [null, ...tabs]) {
      if (tab) await user.button(tab).click();
      await user.settled();
      await look(tab ?? view);
    }
  }
}
