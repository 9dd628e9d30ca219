// Writes the TypeScript declarations that the built core gives of itself.
import { writeFileSync } from "node:fs";

const built = new URL("../built/", import.meta.url);
const { default: create } = await import(new URL("core-single.js", built).href);
writeFileSync(new URL("core.d.ts", built), (await create()).declarations().value);
for (const build of ["single", "threads"])
  writeFileSync(
    new URL(`core-${build}.d.ts`, built),
    "export default function create(options: object): Promise<object>;\n",
  );
