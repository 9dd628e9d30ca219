// Running programs, and skipping work whose inputs have not changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A failure that its message explains, so that no stack trace is shown. */
export class SetupError extends Error {}

/** @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export function run(program, args, env = {}) {
  // Standard output stays clean for `npm pack`, which prints the tarball's name there.
  const stdout = process.env.npm_lifecycle_event === "prepare" ? 2 : 1;
  const result = spawnSync(program, args, { cwd: root, stdio: [0, stdout, 2], env: { ...process.env, ...env } });
  if (result.status !== 0) throw new SetupError(`${program} ${args[0] ?? ""} failed. ${result.error?.message ?? ""}`);
}

/** @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export const runPackage = (program, args, env) => run(join(root, "node_modules/.bin", program), args, env);

/** @param {string} program @returns {string | undefined} */
export const onPath = (program) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** The files at or below the given paths. @param {string[]} paths @returns {string[]} */
export const filesIn = (paths) =>
  paths.flatMap((path) =>
    statSync(join(root, path)).isDirectory()
      ? filesIn(readdirSync(join(root, path)).map((name) => join(path, name)))
      : [path],
  );

/** @param {string[]} paths */
export function digest(paths) {
  const hash = createHash("sha256");
  for (const file of filesIn(paths)) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/** Does `work` unless the file `stamp` holds `key`. @param {string} stamp @param {string} key @param {() => void} work */
export function unlessDone(stamp, key, work) {
  const path = join(root, stamp);
  if (existsSync(path) && readFileSync(path, "utf8") === key) return;
  work();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, key);
}
