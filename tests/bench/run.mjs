// npm run bench [-- PART...]: prints Markdown tables. The parts are pvca, steps, redraw, size, shapes
// and features; "features=ComBat" runs those whose name matches.
import { availableParallelism, cpus } from "node:os";
import { onPath } from "../../wasm/toolchain/shell.mjs";
import { launchOptions } from "../browser/driver.js";
import { features, studies } from "./features.mjs";
import { pvca, redraw, shapes, size, steps } from "./targets.mjs";

if (!onPath("Rscript") || !launchOptions.executablePath) {
  console.error(
    "The benchmark needs Chromium, and R with lme4, data.table, jsonlite and sva. docs/performance.md names the packages.",
  );
  process.exit(1);
}

const targets = { pvca, steps, redraw, size, shapes };
const parts = process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(targets), "features"];
const print = (cells) => console.log(`| ${cells.join(" | ")} |`);

async function table(headings, sources) {
  if (sources.length === 0) return;
  console.log();
  print(headings);
  print(headings.map(() => "---"));
  for (const rows of sources) for await (const row of rows) print(row);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
await table(
  ["Measure", "DesignPCA", "R", "Ratio", "Target"],
  parts.flatMap((part) => targets[part]?.() ?? []),
);
for (const part of parts.filter((each) => each.startsWith("features")))
  await table(
    ["Feature, in seconds", ...studies().flatMap(({ name }) => [`${name}: page`, "command"])],
    [features(new RegExp(part.split("=")[1] ?? "", "i"))],
  );
