import { expect } from "@playwright/test";
import { button, sessionLinks, test, treeRow, writeLogs } from "./shell";
import { drop, openPage } from "./support";
import { Log } from "./transcripts";

const START = Date.UTC(2026, 10, 10, 9);
const MINUTE = 60e3;
const DAY = 24 * 60 * MINUTE;

/** Playwright's own clock would also replace the performance marks that the tests wait for. */
const setTime = (page, time) =>
  page.evaluate((now) => {
    Date.now = () => now;
    document.dispatchEvent(new Event("visibilitychange"));
  }, time);

test("titles get two lines, and sessions with no model call are folded away", async ({ page }) => {
  await openPage(page);
  const long = new Log("long").user("Round the totals of every basket, and then check them against the ledger");
  await drop(page, writeLogs("shop", long.reply("Done."), new Log("bare").user("Never mind")));
  await expect(sessionLinks(page)).toHaveText([/Round the totals/]);
  const title = await sessionLinks(page).locator(".session-title").boundingBox();
  expect(title?.height).toBeGreaterThan(30);
  await button(page, /No model call/).click();
  await expect(sessionLinks(page)).toHaveText([/Round the totals/, /Never mind/]);
});

test("a run reads as running for half an hour, and then as having no end on record", async ({ page }) => {
  await openPage(page);
  await setTime(page, START + MINUTE);
  const log = new Log("s1").user("Build it").model({ type: "tool_use", id: "c", name: "Bash", input: {} });
  await drop(page, writeLogs("shop", log));
  await expect(treeRow(page, "main")).toContainText("running");
  await expect(button(page, /^Now/)).toBeVisible();
  await setTime(page, START + 31 * MINUTE);
  await expect(treeRow(page, "main")).toContainText("no end on record");
  await expect(button(page, /^Today/)).toBeVisible();
  await setTime(page, START + DAY);
  await expect(button(page, /^Yesterday/)).toBeVisible();
});

test("the client's deleting of old sessions is mentioned once", async ({ page }) => {
  const folder = writeLogs("shop", new Log("s1").user("Build it").reply("Built."));
  await openPage(page);
  await setTime(page, START + 29 * DAY);
  await drop(page, folder);
  await expect(page.getByText("cleanupPeriodDays")).toBeVisible();
  await button(page, "Dismiss").click();
  await page.reload();
  await setTime(page, START + 29 * DAY);
  await drop(page, folder);
  await expect(treeRow(page, "main")).toBeVisible();
  await expect(page.getByText("cleanupPeriodDays")).toBeHidden();
});

test("a count from the start of a response gets a likely cost beside it", async ({ page }) => {
  await openPage(page);
  const content = [{ type: "text", text: "x".repeat(140_000) }];
  const message = { id: "m", model: "claude-opus-4-6", content, usage: { input_tokens: 0, output_tokens: 2 } };
  await drop(page, writeLogs("shop", new Log("s1").user("Write").record({ type: "assistant", message })));
  await expect(page.getByRole("button", { name: /at list prices/ })).toContainText("likely ~$1.00");
});
