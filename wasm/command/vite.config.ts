// Bundles the command and the engine into lib/, so that the package depends on nothing but Node.
import { builtinModules } from "node:module";
import { basename } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    outDir: "lib",
    target: "es2023",
    minify: false,
    license: { fileName: "licenses.md" },
    lib: { entry: { designpca: "wasm/command/main.ts", engine: "wasm/engine/index.ts" }, formats: ["es"] },
    rolldownOptions: {
      // Emscripten's modules find their .wasm and start their threads by their own address.
      external: [/^node:/, ...builtinModules, /built\/core-/],
      makeAbsoluteExternalsRelative: false,
      output: { paths: (id) => (id.includes("built/core-") ? `./${basename(id)}` : id) },
    },
  },
});
