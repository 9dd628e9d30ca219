import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { CONTENT_SECURITY_POLICY } from "./wasm/engine/policy.ts";
import { filesIn } from "./wasm/toolchain/shell.mjs";

/** The policy goes into the page itself, because a static host sends no such header. */
const policy: Plugin = {
  name: "policy",
  transformIndexHtml: (html) => html.replace("CONTENT_SECURITY_POLICY", CONTENT_SECURITY_POLICY),
};

/** Vite's own list of licences leaves out what the worker bundles, and the WebAssembly. */
const notices: Plugin = {
  name: "notices",
  generateBundle() {
    const source = ["NOTICES.md", "LICENSE", "lib/licenses.md"].map((path) => readFileSync(path, "utf8")).join("\n");
    this.emitFile({ type: "asset", fileName: "notices.md", source });
  },
};

/** Tells the service worker which files make up this build. */
const offline: Plugin = {
  name: "offline",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const worker = bundle["service-worker.js"];
      if (worker?.type !== "chunk") throw new Error("The service worker was not built.");
      const hash = createHash("sha256");
      for (const file of Object.values(bundle)) hash.update(file.type === "chunk" ? file.code : file.source);
      const copied = filesIn(["public"]);
      for (const path of copied) hash.update(readFileSync(path));
      const files = [...Object.keys(bundle), ...copied.map((path) => path.slice("public/".length))].filter(
        (name) => name !== worker.fileName,
      );
      worker.code = `const BUILD = ${JSON.stringify({ id: hash.digest("hex").slice(0, 16), files })};\n${worker.code}`;
    },
  },
};

export default defineConfig({
  root: "web",
  base: "./",
  publicDir: "../public",
  plugins: [policy, notices, offline],
  define: { global: "globalThis" },
  worker: { format: "es" },
  // Emscripten's modules, and one of Plotly's dependencies, name these for Node only.
  resolve: { alias: [{ find: /^(module|worker_threads|buffer)$/, replacement: "/worker/absent.ts" }] },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2023",
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      // One of Plotly's dependencies has a misspelt directive.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
      input: { index: "web/index.html", "service-worker": "web/offline/service-worker.ts" },
      output: { entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js") },
    },
  },
});
