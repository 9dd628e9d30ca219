// The formatters, the linters and the type checker.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { nativeBuild, wasmBuild } from "./build.mjs";
import { nativeToolchain, wasmSystemFlags } from "./install.mjs";
import { filesIn, root, run, runPackage, SetupError } from "./shell.mjs";

/** Each folder of the core may include only those before it. */
const LAYERS = ["base", "design", "table", "prepare", "inference", "axes", "variance", "simulate"];

/** @param {string[]} files */
function checkIncludes(files) {
  for (const file of files.filter((path) => path.startsWith("core/")))
    for (const [, path = ""] of readFileSync(join(root, file), "utf8").matchAll(/#include ["<](.*)[">]/g)) {
      const [top, layer = ""] = path.split("/");
      const upward = top === "core" && LAYERS.indexOf(layer) > LAYERS.indexOf(file.split("/")[1] ?? "");
      if (upward || /^(wasm|emscripten|fstream|filesystem)/.test(path))
        throw new SetupError(`${file} must not include ${path}.`);
    }
}

/** @param {string[]} sources @param {NodeJS.ProcessEnv} env */
async function tidy(sources, env) {
  wasmBuild();
  nativeBuild();
  const forWasm = ["-p", "build/wasm", ...wasmSystemFlags().map((flag) => `--extra-arg=${flag}`)];
  const queue = [...sources];
  let failed = 0;
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const args = ["--quiet", ...(file.startsWith("wasm/") ? forWasm : ["-p", "build/native"]), file];
      await promisify(execFile)("clang-tidy", args, {
        cwd: root,
        env: { ...process.env, ...env },
        maxBuffer: 2 ** 26,
      }).catch((error) => {
        console.error(error.stdout || error.message);
        failed += 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed > 0) throw new SetupError(`clang-tidy found faults in ${failed} files.`);
}

/** @param {boolean} fix Format the files instead of checking them. */
export async function lint(fix) {
  const { env } = nativeToolchain();
  const cpp = filesIn(["core", "wasm/bindings", "tests/core"]).filter((file) => /\.[ch]pp$/.test(file));
  run("clang-format", [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cpp], env);
  runPackage("biome", ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
  if (fix) return;
  runPackage("tsc", ["-p", "."]);
  checkIncludes(cpp);
  await tidy(
    cpp.filter((file) => file.endsWith(".cpp")),
    env,
  );
}
