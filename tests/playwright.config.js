import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./support/chromium.js";

export default defineConfig({
  outputDir: "results",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  use: { launchOptions: chromiumOptions, viewport: { width: 1200, height: 900 }, actionTimeout: 30_000 },
  projects: [
    { name: "browser", testDir: "browser" },
    { name: "corpora", testDir: "corpora", timeout: 600_000 },
  ],
});
