import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { offlineURL, openExample } from "./support";
import { rowWith } from "./transcripts";

test("the page works without what Safari 17, Chrome 120 and Firefox 128 lack", async ({ page }) => {
  await page.addInitScript(() => {
    delete Uint8Array.fromBase64;
    delete Promise.withResolvers;
    delete Object.groupBy;
    delete Map.groupBy;
    delete Array.fromAsync;
    delete Set.prototype.symmetricDifference;
    delete Iterator.prototype.map;
    delete globalThis.Highlight;
    delete CSS.highlights;
  });
  await openExample(page);
  await expect(page.getByText("This browser is too old")).toBeHidden();
  await page.getByLabel("Search transcripts").fill("idempotencyKey");
  await page
    .getByRole("link", { name: /idempotencyKey/ })
    .first()
    .click();
  await expect(rowWith(page, "idempotencyKey").first()).toBeVisible();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("idempotencyKey");
  expect(readFileSync("../dist/banyan.html", "utf8")).not.toContain("light-dark(");
});

test("an older browser gets a plain message", async ({ page }) => {
  await page.addInitScript(() => delete globalThis.DecompressionStream);
  await page.goto(offlineURL);
  await expect(page.getByText("This browser is too old")).toBeVisible();
});
