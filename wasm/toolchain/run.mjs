// What the package's scripts do. Each sets up whatever it needs first.
import { buildAll, buildCore, nativeBuild } from "./build.mjs";
import { installNpmPackages, requireToolchain } from "./install.mjs";
import { lint } from "./lint.mjs";
import { run, runPackage, SetupError } from "./shell.mjs";

const [task = "", ...rest] = process.argv.slice(2);

/** @type {Record<string, () => void | Promise<void>>} */
const tasks = {
  build: buildAll,
  start() {
    buildAll();
    run(process.execPath, ["lib/designpca.js", ...rest]);
  },
  test() {
    buildAll();
    nativeBuild()("core_tests");
    run("build/native/tests/core/core_tests", []);
    runPackage("vitest", ["run"]);
    runPackage("playwright", ["test"]);
  },
  lint() {
    buildCore();
    return lint(rest.includes("--fix"));
  },
  bench() {
    buildAll();
    run(process.execPath, ["tests/bench/run.mjs", ...rest]);
  },
  fuzz() {
    nativeBuild()("fuzz_matrix", "fuzz_sheet");
    run(process.execPath, ["tests/core/fuzz/run.mjs", ...rest]);
  },
};

try {
  requireToolchain();
  installNpmPackages();
  await tasks[task]?.();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
