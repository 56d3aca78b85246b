import { defineConfig } from "playwright/test";
import { findChromium } from "./lib/net/chromium";

// The development server compiles each page on its first visit.
const patience = process.env.ROWCALL_DEV_DIR ? 4 : 1;

export default defineConfig({
  testDir: "tests/e2e",
  outputDir: `${process.env.ROWCALL_DEV_DIR ?? "test-results"}/e2e`,
  workers: process.env.ROWCALL_DEV_DIR ? 1 : 2,
  timeout: 90_000 * patience,
  expect: { timeout: 15_000 * patience },
  // A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    actionTimeout: 15_000 * patience,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: await findChromium({ chromium: process.env.ROWCALL_CHROMIUM }),
    },
  },
});
