// Installs the npm packages and the pinned toolchain.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { digest, onPath, root, run, SetupError, unlessDone } from "./shell.mjs";

const PACKAGES = {
  emscripten: ["emscripten=4.0.9"],
  // Apart from Emscripten, whose package pins a Binaryen that cannot link optimised builds.
  binaryen: ["binaryen=121"],
  libraries: ["eigen=5.0.1", "fast_float=8.1.0", "libboost-headers=1.89.0", "cmake=4.2.3", "ninja=1.13.2"],
  native: ["clangxx=21.1.8", "clang-tools=21.1.8", "compiler-rt=21.1.8", "catch2=3.16.0"],
};
const OLDEST_EMSCRIPTEN = "4.0.9";

const NO_TOOLCHAIN =
  "DesignPCA needs a C++ toolchain. Install micromamba, mamba or conda and run this again; or activate " +
  `Emscripten ${OLDEST_EMSCRIPTEN} or newer and install CMake, Ninja, Eigen 5, fast_float and Boost.`;

const condaClient = () => ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);

/** The folder of an active Emscripten SDK that is new enough. */
function activeSdk() {
  const emcc = onPath("emcc");
  const version = emcc && spawnSync(emcc, ["-dumpversion"], { encoding: "utf8" }).stdout?.trim();
  const usable = version && version.localeCompare(OLDEST_EMSCRIPTEN, "en", { numeric: true }) >= 0;
  return usable ? dirname(realpathSync(emcc)) : undefined;
}

/** Installs a set of packages and returns its prefix. @param {keyof typeof PACKAGES} name */
function install(name) {
  const prefix = join(root, ".toolchain", name);
  // Conda prefixes hold their own path, so a moved checkout installs again.
  unlessDone(`.toolchain/${name}/.installed`, [prefix, ...PACKAGES[name]].join(" "), () => {
    const client = condaClient();
    if (!client) throw new SetupError(NO_TOOLCHAIN);
    console.error(`Installing ${PACKAGES[name].join(", ")}`);
    rmSync(prefix, { recursive: true, force: true });
    run(client, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...PACKAGES[name]]);
  });
  return prefix;
}

/** @typedef {{ env: NodeJS.ProcessEnv, cmake: string[] }} Toolchain */

/** @param {string[]} prefixes */
const pathWith = (prefixes) => [...prefixes.map((prefix) => join(prefix, "bin")), process.env.PATH].join(delimiter);

/** With an active SDK and no conda client, the machine's own libraries and tools serve. @param {(keyof typeof PACKAGES)[]} names */
const installIfPossible = (names) => (!condaClient() && activeSdk() ? [] : names.map(install));

/** @returns {Toolchain} */
export function wasmToolchain() {
  const libraries = installIfPossible(["libraries"]);
  /** @param {string} sdk */
  const cmake = (sdk) => [
    `-DCMAKE_TOOLCHAIN_FILE=${join(sdk, "cmake/Modules/Platform/Emscripten.cmake")}`,
    `-DCMAKE_PREFIX_PATH=${libraries.join(";")}`,
    "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=BOTH",
  ];
  const sdk = activeSdk();
  if (sdk) return { env: { PATH: pathWith(libraries) }, cmake: cmake(sdk) };
  const prefix = install("emscripten");
  return {
    env: { PATH: pathWith([...libraries, prefix]), EM_BINARYEN_ROOT: install("binaryen") },
    cmake: cmake(dirname(realpathSync(join(prefix, "bin/emcc")))),
  };
}

/** @returns {Toolchain} */
export function nativeToolchain() {
  const prefixes = installIfPossible(["libraries", "native"]);
  return {
    env: { PATH: pathWith(prefixes) },
    cmake: ["-DCMAKE_CXX_COMPILER=clang++", `-DCMAKE_PREFIX_PATH=${prefixes.join(";")}`],
  };
}

/** Fails before anything is downloaded if the build could not finish. */
export function requireToolchain() {
  if (!condaClient() && !activeSdk() && !existsSync(join(root, ".toolchain"))) throw new SetupError(NO_TOOLCHAIN);
}

/** What em++ adds to a compiler's command line, which clang-tidy has to be told. */
export function wasmSystemFlags() {
  const env = { ...process.env, ...wasmToolchain().env };
  return spawnSync("em++", ["--cflags", "-msimd128", "-msse4.2", "-fwasm-exceptions", "-pthread"], {
    env,
    encoding: "utf8",
  })
    .stdout.trim()
    .split(/\s+/);
}

export function installNpmPackages() {
  // The flags undo what an outer `npm install --global` or `npm pack --dry-run` passes down.
  const flags = ["--ignore-scripts", "--include=dev", "--global=false", "--dry-run=false", "--no-audit", "--no-fund"];
  unlessDone("node_modules/.installed", digest(["package-lock.json"]), () =>
    run("npm", ["ci", "--prefix", root, ...flags]),
  );
}
