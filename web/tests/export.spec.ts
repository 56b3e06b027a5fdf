import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers";
import { download, openDialog, openSession, SECRETS, sessionFiles, treeRows } from "./share";
import { drop, marked, openPage, writeFolder } from "./support";

const DATA = /(?<=<script id="banyan-data" type="text\/plain">)[A-Za-z0-9+/=]+(?=<\/script>)/;

/** Downloads each form, and returns what it holds. */
async function everyExport(dialog: Locator): Promise<string[]> {
  const get = async (name: string) => (await download(dialog.getByRole("button", { name }))).text;
  const html = await get("HTML");
  expect(html.replace(DATA, "") === readFileSync("../dist/banyan.html", "utf8"), "the page is pristine").toBe(true);
  return [
    gunzipSync(Buffer.from(DATA.exec(html)?.[0] ?? "", "base64")).toString(),
    await get("Markdown"),
    await get("Bundle"),
  ];
}

test("no export holds a secret, or anything of a second session", async ({ page }) => {
  await openPage(page);
  const files = { ...sessionFiles("first", "checkout"), ...sessionFiles("second", "payroll") };
  await drop(page, writeFolder(test.info().outputPath("both"), files));
  await page.getByText("Review the payroll").first().click();
  await expect(page.getByText("The payroll needs a fix.")).toBeVisible();
  await page.getByText("Review the checkout").first().click();
  await expect(page.getByText("The checkout needs a fix.")).toBeVisible();

  const dialog = await openDialog(page);
  await expect(dialog).toContainText("Patterns cannot find every secret");
  await expect(dialog).toContainText("This offline page uploads nothing");
  for (const secret of SECRETS) await expect(dialog.getByRole("row", { name: secret })).toContainText(/\[\w+-\d\]/);
  for (const text of await everyExport(dialog)) {
    expect(text).toContain("The checkout needs a fix.");
    expect(text).toContain("DB_PASSWORD=[secret-");
    for (const hidden of [...SECRETS, "payroll", "second", "A private thought", "\u001b"])
      expect(text).not.toContain(hidden);
  }
});

test("what is ticked, added, kept and dropped shows in the preview and in every export", async ({ page }) => {
  await openSession(page);
  const dialog = await openDialog(page);
  await dialog.getByRole("checkbox", { name: "Thinking" }).check();
  await dialog.getByLabel("Also replace").fill("nightjar");
  await dialog.getByLabel("Also replace").press("Enter");
  await dialog.getByRole("checkbox", { name: "quentin@mailbox.org" }).uncheck();
  await dialog.getByRole("button", { name: "[term-1]" }).click();
  const steps = dialog.getByRole("list", { name: "Steps to be shared" });
  await expect(steps.getByRole("checkbox")).toHaveCount(1);
  await steps.getByRole("button").click();
  await expect(steps.locator("pre")).toHaveText("[term-1] is the customer.");

  await dialog.getByRole("searchbox").fill("Tr0ub4dor3x");
  await expect(steps).toHaveText("Nothing that is shared holds this text.");
  await dialog.getByRole("searchbox").clear();
  await steps.getByRole("checkbox", { name: "cat /home/[user-1]/.env" }).uncheck();
  await expect(steps).toContainText("Left out (with a step that you unticked)");

  for (const text of await everyExport(dialog)) {
    for (const shown of ["A private thought.", "[term-1] is the customer", "quentin@mailbox.org"])
      expect(text).toContain(shown);
    for (const hidden of ["Nightjar", ".env", "DB_PASSWORD", "Tr0ub4dor3x"]) expect(text).not.toContain(hidden);
  }

  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    dialog.getByRole("button", { name: "Open as the recipient" }).click(),
  ]);
  await expect(treeRows(tab)).toHaveCount(3);
  await expect(tab.getByText("A private thought.").first()).toBeVisible();
});

test("a bad choice says why, and nothing can be written until it is mended", async ({ page }) => {
  await openSession(page);
  const dialog = await openDialog(page);
  await dialog.getByText("More options").click();
  await dialog.getByLabel("From").fill("2026-11-11T00:00");
  await dialog.getByLabel("Until").fill("2026-11-10T12:00");
  await expect(dialog.getByRole("alert")).toHaveText("The time range ends before it starts.");
  await expect(dialog.getByRole("button", { name: "Markdown" })).toBeDisabled();
  await dialog.getByLabel("From").clear();
  await expect(dialog.getByRole("button", { name: "Markdown" })).toBeEnabled();
});

test("an exported page shows the same tree offline, and its hostile text stays text", async ({ page, browser }) => {
  await openSession(page);
  const tree = await treeRows(page).allInnerTexts();
  const { path } = await download((await openDialog(page)).getByRole("button", { name: "HTML" }));

  const recipient = await (await browser.newContext()).newPage();
  const requests: string[] = [];
  recipient.on("request", (request) => {
    if (/^(https?|wss?):/.test(request.url())) requests.push(request.url());
  });
  await recipient.goto(pathToFileURL(path).href);
  await marked(recipient, "opened");
  await expect(recipient.getByText("A shared copy")).toBeVisible();
  await expect.poll(() => treeRows(recipient).allInnerTexts()).toEqual(tree);
  await treeRows(recipient).filter({ hasText: "Trace VAT" }).getByText("Trace VAT").click();
  await expect(recipient.getByText("</script><script>window.ran = true</script>").first()).toBeVisible();
  await expect(recipient.locator('img[src^="http"], a[href^="javascript"]')).toHaveCount(0);
  expect(await recipient.evaluate(() => "ran" in window)).toBe(false);
  expect(requests).toEqual([]);
});

test("Firefox opens an exported page", async ({ page }) => {
  await openSession(page);
  const { path } = await download((await openDialog(page)).getByRole("button", { name: "HTML" }));
  await page.close();
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() });
  try {
    const tab = await firefox.newPage();
    await tab.goto(pathToFileURL(path).href);
    await expect
      .poll(() => tab.$eval("#app", (app) => app.textContent))
      .toMatch(/Trace VAT.*The checkout needs a fix/s);
  } finally {
    await firefox.close();
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault in the ${colorScheme} dialog`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openSession(page);
    const dialog = await openDialog(page);
    await dialog.getByText("More options").click();
    const faults = async () => (await new AxeBuilder({ page }).include("dialog").analyze()).violations;
    expect(await faults()).toEqual([]);
    await dialog.getByRole("button", { name: "Preview" }).click();
    await dialog
      .getByRole("button", { name: /^Prompt/ })
      .first()
      .click();
    await expect(dialog.locator("pre")).toBeVisible();
    expect(await faults()).toEqual([]);
  });
}
