import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers";
import { test } from "./shell";
import { offlineURL } from "./support";

test("Firefox loads files and opens a tree", async ({ exampleFolder }) => {
  test.slow();
  const files = readdirSync(exampleFolder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.includes(".json"),
  );
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(offlineURL);
    await (await page.waitForSelector("input[type=file]"))?.uploadFile(
      ...files.map((name) => join(exampleFolder, name)),
    );
    const row = await page.waitForSelector("[role=row][aria-level='4'] .tree-label");
    expect(await row?.evaluate((label) => label.textContent)).toBe("Trace VAT rounding");
    await row?.click();
    await page.waitForFunction(() =>
      document.querySelector("main")?.textContent.includes("VAT is rounded in two places that disagree"),
    );
  } finally {
    await browser.close();
  }
});
