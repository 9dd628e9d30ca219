// The builds: the core as WebAssembly and natively, the site, and the package's library.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { nativeToolchain, wasmToolchain } from "./install.mjs";
import { digest, root, run, runPackage, unlessDone } from "./shell.mjs";

/** @param {string} folder @param {import("./install.mjs").Toolchain} toolchain @param {string[]} options */
function configure(folder, toolchain, options) {
  const args = ["-S", ".", "-B", folder, "-G", "Ninja", "--fresh", ...toolchain.cmake, ...options];
  unlessDone(`${folder}/.configured`, [root, ...args].join(" "), () => run("cmake", args, toolchain.env));
  /** @param {string[]} targets */
  return (...targets) => run("ninja", ["-C", folder, "-j", String(availableParallelism()), ...targets], toolchain.env);
}

export const wasmBuild = () => configure("build/wasm", wasmToolchain(), ["-DCMAKE_BUILD_TYPE=Release"]);
export const nativeBuild = () => configure("build/native", nativeToolchain(), ["-DDESIGNPCA_TESTS=ON"]);

export function buildCore() {
  wasmBuild()();
  unlessDone("wasm/built/.declared", digest(["wasm/built/core-single.wasm", "wasm/toolchain/declare.mjs"]), () =>
    run(process.execPath, ["wasm/toolchain/declare.mjs"]),
  );
}

const SHARED_INPUTS = ["wasm/built", "wasm/engine", "package.json", "package-lock.json"];

export function buildLibrary() {
  unlessDone("lib/.built", digest([...SHARED_INPUTS, "wasm/command"]), () => {
    rmSync(join(root, "lib"), { recursive: true, force: true });
    runPackage("vite", ["build", "--config", "wasm/command/vite.config.ts", "--logLevel", "warn"]);
    runPackage("tsc", ["-p", "wasm/engine"]);
    mkdirSync(join(root, "lib/types/built"));
    for (const file of readdirSync(join(root, "wasm/built")).filter((name) => name.startsWith("core")))
      copyFileSync(
        join(root, "wasm/built", file),
        join(root, file.endsWith(".d.ts") ? "lib/types/built" : "lib", file),
      );
  });
}

export function buildSite() {
  if (!existsSync(join(root, "dist"))) rmSync(join(root, "build/.site"), { force: true });
  unlessDone("build/.site", digest([...SHARED_INPUTS, "web", "public", "vite.config.ts", "NOTICES.md"]), () =>
    runPackage("vite", ["build", "--logLevel", "warn"]),
  );
}

export function buildAll() {
  buildCore();
  buildLibrary();
  buildSite();
}
