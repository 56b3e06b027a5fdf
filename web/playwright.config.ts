import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browsers";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1440, height: 900 }, locale: "en-US", timezoneId: "UTC" },
});
