// node tests/package/install.mjs: installs the package outside the checkout, from its tarball and
// from a git URL, and uses it as its docs say. The git install builds the last commit from nothing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { nativeToolchain } from "../../wasm/toolchain/install.mjs";
import { root } from "../../wasm/toolchain/shell.mjs";
import { drive, launchOptions } from "../browser/driver.js";
import { commandHost, staticHost } from "../browser/host.js";
import { gap, texts } from "../support.js";

const outside = mkdtempSync(join(tmpdir(), "designpca-"));
const run = (cwd, program, args, env) =>
  execFileSync(program, args, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
const tool = (name) => join(root, "node_modules/.bin", name);
const r = JSON.parse(readFileSync(join(root, "tests/fixtures/oracles.json"), "utf8"));
const files = texts({ values: r.gappy, sheet: r.sheet });
const browser = await chromium.launch(launchOptions);

/** The blocks of code in one language in the engine's page of the manual. */
const examples = (language) =>
  [
    ...readFileSync(join(root, "docs/engine.md"), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, "g"),
    ),
  ].map(([, code]) => code);

function project(name, contents) {
  const folder = join(outside, name);
  mkdirSync(folder);
  const all = { "expression.tsv": files.expression, "experiment.tsv": files.experiment, ...contents };
  for (const [file, text] of Object.entries(all)) writeFileSync(join(folder, file), text);
  return folder;
}

async function install(name, source) {
  const folder = project(name, { "package.json": '{ "type": "module" }' });
  run(folder, "npm", ["install", "--no-audit", "--no-fund", source]);
  assert.deepEqual(
    readdirSync(join(folder, "node_modules")).filter((each) => !each.startsWith(".")),
    ["designpca"],
  );
  const command = join(folder, "node_modules/.bin/designpca");
  const json = (...args) => JSON.parse(run(folder, command, [...args, "expression.tsv", "experiment.tsv", "--json"]));
  assert(gap(json("pca", "--group", "group", "--adjust", "none").singularValues, r.pca.mean.singular) < 1e-7);
  assert.deepEqual(Object.keys(json("pvca").whole), ["group", "batch", "group:batch", "age", "residual"]);

  const host = await commandHost([command]);
  try {
    const page = await browser.newPage();
    await page.goto(host.url);
    await drive(page).choose(join(folder, "expression.tsv"), join(folder, "experiment.tsv"));
    for (const analysis of ["pca", "pvca"]) await drive(page).measure(analysis);
  } finally {
    host.close();
  }
  console.log(`Installed from ${name}: the command and the page run both analyses.`);
  return folder;
}

async function useEngine(folder) {
  const [inNode, inBrowser] = examples("js");
  writeFileSync(join(folder, "example.js"), inNode);
  assert.match(run(folder, process.execPath, ["example.js"]), /group:batch/);

  writeFileSync(
    join(folder, "typed.ts"),
    `${inNode}\n// @ts-expect-error: there is no such result.\nanalysis.ask("tsne", settings);\n`,
  );
  run(folder, tool("tsc"), [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--typeRoots",
    join(root, "node_modules/@types"),
    "--types",
    "node",
    "typed.ts",
  ]);

  writeFileSync(join(folder, "main.js"), inBrowser);
  writeFileSync(
    join(folder, "index.html"),
    '<input type="file" multiple><output></output><script type="module" src="main.js"></script>',
  );
  writeFileSync(join(folder, "vite.config.js"), 'export default { base: "./", worker: { format: "es" } };');
  run(folder, tool("vite"), ["build", "--logLevel", "error"]);
  const host = await staticHost(join(folder, "dist"));
  try {
    const page = await browser.newPage();
    await page.goto(host.url);
    await page.setInputFiles(
      "input",
      ["expression.tsv", "experiment.tsv"].map((name) => join(folder, name)),
    );
    await page.getByText("group:batch").waitFor();
  } finally {
    host.close();
  }
  console.log("The engine imports, with its types, in Node and through Vite.");
}

function useCore() {
  const folder = project("cmake", { "CMakeLists.txt": examples("cmake")[0], "main.cpp": examples("cpp")[0] });
  const { env, cmake } = nativeToolchain();
  run(folder, "cmake", ["-B", "build", "-G", "Ninja", `-DDESIGNPCA=${root}`, ...cmake], env);
  run(folder, "cmake", ["--build", "build"], env);
  assert(gap(run(folder, "build/example", []).trim().split(/\s+/).map(Number), r.pca.mean.singular) < 1e-4);
  console.log("The core builds as a CMake target of another program.");
}

try {
  const tarball = run(root, "npm", ["pack", "--silent", "--pack-destination", outside]).trim();
  await useEngine(await install("tarball", join(outside, tarball)));
  useCore();
  await install("git", `git+${pathToFileURL(root)}`);
} finally {
  await browser.close();
  rmSync(outside, { recursive: true });
}
