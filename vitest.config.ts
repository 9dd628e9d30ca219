import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/engine/*.test.js"],
    testTimeout: 300_000,
    // The built package runs as users get it, not transformed again.
    server: { deps: { external: [/\/lib\//] } },
  },
});
