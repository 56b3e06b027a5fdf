import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { download, openDialog, openSession, pressCreateLink, sessionFiles, treeRows } from "./share";
import { sessionLinks, test } from "./shell";
import { drop, hits, marked, searchField, writeFolder } from "./support";
import { transcript } from "./transcripts";

const banner = (page: Page) => page.getByText("A shared copy");

/** Shares the session "first", and gives the address at which it is received. */
const SENDERS: Record<string, (page: Page, servedURL: string) => Promise<string>> = {
  "an exported page": async (page) => {
    await openSession(page);
    const { path } = await download((await openDialog(page)).getByRole("button", { name: "HTML" }));
    return pathToFileURL(path).href;
  },
  "a link": async (page, servedURL) => {
    await openSession(page, servedURL);
    return pressCreateLink(await openDialog(page));
  },
};

async function expectReceived(page: Page): Promise<void> {
  await expect(banner(page)).toBeVisible();
  await expect(treeRows(page)).toHaveCount(3);
  await expect(transcript(page)).toContainText("Review the checkout for [email-1]");
  await expect(transcript(page)).not.toContainText(/quentin@|A private thought/);
}

async function expectOwn(page: Page): Promise<void> {
  await expect(transcript(page)).toContainText("Review the checkout for quentin@mailbox.org");
  await expect(transcript(page)).not.toContainText("[email-1]");
  await expect(treeRows(page)).toHaveCount(3);
  await expect(banner(page)).toBeHidden();
}

for (const [form, send] of Object.entries(SENDERS)) {
  test.describe(`after opening ${form}`, () => {
    test.beforeEach(async ({ page, servedURL }) => {
      const address = await send(page, servedURL);
      await page.goto("about:blank");
      await page.goto(address);
      await marked(page, "indexed");
      await expectReceived(page);
    });

    test("a drop of the same session opens the user's own, and Back the received one", async ({ page }) => {
      await transcript(page).getByRole("button", { name: "Prompt" }).first().click();
      await drop(page, test.info().outputPath("first"));
      await expect(sessionLinks(page)).toHaveCount(2);
      await expectOwn(page);
      await page.goBack();
      await expectReceived(page);
      const { text } = await download((await openDialog(page)).getByRole("button", { name: "Bundle" }));
      expect(text).not.toContain("A private thought");
    });

    test("a history that holds the same session leaves its reader in the received one", async ({ page }) => {
      const files = { ...sessionFiles("first", "checkout"), ...sessionFiles("second", "payroll") };
      await drop(page, writeFolder(test.info().outputPath("history"), files));
      await expect(sessionLinks(page)).toHaveCount(3);
      await expectReceived(page);
      await sessionLinks(page).filter({ hasText: "payroll" }).click();
      await expect(transcript(page)).toContainText("The payroll needs a fix.");
      await expect(banner(page)).toBeHidden();

      await searchField(page).fill("Review the checkout");
      await expect(hits(page)).toHaveCount(2);
      await hits(page).filter({ hasText: "[email-1]" }).click();
      await expectReceived(page);
      await hits(page).filter({ hasText: "quentin@" }).click();
      await expectOwn(page);
    });
  });
}
