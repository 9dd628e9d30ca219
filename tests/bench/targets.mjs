// The product against its targets. Each yields rows of [what, ours, the other side, ratio or figure, target].
import { openAsBlob } from "node:fs";
import { Analysis, defaultSettings, patched } from "../../lib/engine.js";
import { byCommand, inPage, inR, median } from "./measure.mjs";
import { bladder, crossed, proteome, repeatedMeasures } from "./studies.mjs";

const seconds = (value) => `${value.toPrecision(value < 10 ? 2 : 3)} s`;
const versus = (what, ours, theirs, target = "") => [
  what,
  seconds(ours),
  seconds(theirs),
  `${(theirs / ours).toFixed(theirs / ours < 30 ? 1 : 0)}×`,
  target && `${target}×`,
];
const limit = (what, figure, target) => [what, figure, "", "", target];
const baseline = (kind, { expression, experiment, group, batch }) =>
  inR("tests/bench/baselines.R", kind, expression, experiment, group, batch);
const loading = (study, options) => median(5, () => inPage(({ load }) => load(study), options));

export async function* pvca() {
  for (const [samples, target] of [
    [60, 5],
    [200, 15],
    [1000, 20],
  ]) {
    const study = crossed(20_000, samples);
    const { name, expression, experiment, factors } = study;
    const [r] = await median(
      samples < 1000 ? 3 : 1,
      () => inR("tests/reference/baseline.R", "tuned", expression, experiment, factors).seconds.total,
    );
    const [pca, ready] = await loading(study);
    yield versus(`PVCA, ${name}, page`, ready, r, target);
    yield versus("… with the Variance view open, until drawn", (await loading(study, { view: "variance" }))[1], r);
    yield versus("… with files chosen the instant that the page loads", (await loading(study, { pause: 0 }))[1], r);
    const overview = () => inPage(({ time, load }) => time(() => load(study)), { view: "overview" });
    yield limit("… until the overview is complete, with every test", seconds((await median(3, overview))[0]), "");
    yield versus(
      "… command, with every term's test",
      (await median(3, () => byCommand(["pvca", expression, experiment])))[0],
      r,
    );
    if (samples === 1000)
      yield versus(`Designed PCA, ${name}, page`, pca, (await median(3, () => baseline("pca", study)))[0], 2);
  }
}

/** One step of the engine, on data that are in memory, as R's are. */
async function step({ expression, experiment }, question, patch) {
  const analysis = await Analysis.create();
  const source = async (name) => Object.assign(await openAsBlob(name), { name });
  const settings = patched(defaultSettings, patch);
  const [time] = await median(3, async () => {
    analysis.setFiles({ expression: await source(expression), experiment: await source(experiment) });
    await analysis.ask("data", settings);
    const start = performance.now();
    await analysis.ask(question, settings);
    return (performance.now() - start) / 1000;
  });
  await analysis.close();
  return time;
}

export async function* steps() {
  for (const study of [await bladder(), crossed(20_000, 200)]) {
    const { name, group, batch } = study;
    const combat = await step(study, "correctionNotes", { correct: { method: "combat", batch, keep: [group] } });
    yield versus(`ComBat, ${name}, engine`, combat, (await median(3, () => baseline("combat", study)))[0], 20);
    const items = await step(study, "perItem", { pvca: { factors: [group, batch], interactions: false } });
    yield versus(`Per-item components, ${name}, engine`, items, baseline("items", study), 100);
  }
}

export async function* redraw() {
  const study = await bladder();
  yield* await inPage(async ({ page, load, settled, select, open, button, longestTask }) => {
    await load(study);
    await settled();
    await longestTask();
    // Until the fitted scores are current again.
    await page.evaluate(() => {
      const plot = document.querySelector("figure");
      window.redraws = [];
      new MutationObserver(
        () => plot.ariaBusy === "false" && window.redraws.push(performance.now() - window.acted),
      ).observe(plot, { attributeFilter: ["aria-busy"] });
    });
    const changes = [
      ["Groups", "outcome"],
      ["Centre", "Biopsy"],
      ["Train on", "Group medians"],
      ["Groups", "batch"],
      ["Train on", "Trimmed means"],
      ["Groups", "cancer"],
      ["Centre", "Cancer"],
    ];
    for (const [label, option] of changes) {
      await select(label, option);
      await settled();
    }
    const redraws = (await page.evaluate(() => window.redraws)).sort((a, b) => a - b);
    for (const [view, ...tabs] of [
      ["PCA", "Items", "Axes"],
      ["Overview"],
      ["Data"],
      ["Design", "Outliers and quality"],
      ["Variance", "By threshold", "Item by item"],
      ["Correct"],
      ["Classify"],
      ["Report"],
    ]) {
      await open(view);
      for (const tab of tabs) await settled().then(() => button(tab).click());
      await settled();
    }
    const tasks = await page.evaluate(() => window.longTasks.filter((duration) => duration > 100).map(Math.round));
    return [
      limit(
        "Redraw after a new group, centre or representative, bladder",
        `${seconds(redraws[redraws.length >> 1] / 1000)} (slowest ${seconds(redraws.at(-1) / 1000)})`,
        "0.1 s",
      ),
      limit(
        "Main-thread tasks over 100 ms, in a tour of every view",
        tasks.length > 0 ? `${tasks.join(", ")} ms` : "none",
        "none",
      ),
    ];
  });
}

const megabytes = async (engine) => (await (await engine()).evaluate(() => globalThis.usage().memoryBytes)) / 2 ** 20;

export async function* size() {
  const times = [];
  for (const study of [crossed(48_500, 200), crossed(485_000, 200), crossed(200, 10_000)]) {
    yield* await inPage(async ({ load, settled, engine, button, time }) => {
      const [, ready] = await load(study);
      times.push(ready);
      await settled();
      const items = await time(() => button("Items").click());
      const [used, matrix] = [await megabytes(engine), (study.items * study.samples * 8) / 2 ** 20];
      const largest = study.items === 485_000;
      return [
        limit(`PVCA, ${study.name}, page`, seconds(ready), ""),
        limit(
          "… the core's peak memory",
          `${Math.round(used)} MB, ${(used / matrix).toFixed(2)} of the matrix`,
          largest ? "1.5" : "",
        ),
        ...(largest
          ? [
              limit("… opening the item plot", seconds(items), ""),
              limit("… time against a tenth of the items", `${(ready / times[0]).toFixed(1)}×`, "12×"),
            ]
          : []),
      ];
    });
  }
  yield await inPage(async ({ choose, load, settled, engine }) => {
    const study = crossed(20_000, 200);
    await load(study);
    const sizes = [];
    for (let i = 0; i < 20; i++)
      sizes.push(
        await choose(study.expression)
          .then(settled)
          .then(() => megabytes(engine)),
      );
    return limit(
      `Memory after 2 and 20 reloads, ${study.name}`,
      `${Math.round(sizes[1])} and ${Math.round(sizes[19])} MB`,
      "no creep",
    );
  });
}

export async function* shapes() {
  for (const study of [await repeatedMeasures(), proteome()].filter(Boolean)) {
    yield limit(`PVCA, ${study.name}, page`, seconds((await loading(study))[1]), "");
  }
}
