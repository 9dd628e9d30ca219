import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/driver.js";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "build/playwright",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 60_000 },
});
