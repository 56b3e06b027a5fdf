// What the share dialog does with the user's choices, and how long it keeps them.
import { expect, type Locator, type Page } from "@playwright/test";
import {
  download,
  openDialog,
  openSession,
  pressCreateLink,
  sessionFiles,
  servedTest as test,
  treeRows,
} from "./share";
import { drop, openPage, writeFolder } from "./support";

const markdownOf = async (dialog: Locator) => (await download(dialog.getByRole("button", { name: "Markdown" }))).text;

async function addTerm(dialog: Locator, term: string): Promise<void> {
  await dialog.getByLabel("Also replace").fill(term);
  await dialog.getByLabel("Also replace").press("Enter");
}

async function closeDialog(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("an abandoned branch is shared only when it is ticked", async ({ page }) => {
  const prompt = (uuid: string, content: string) =>
    `${JSON.stringify({ type: "user", sessionId: "s", uuid, parentUuid: null, message: { role: "user", content } })}\n`;
  await openPage(page);
  const files = { "s.jsonl": prompt("u1", "A pasted note") + prompt("u2", "Now the tax") };
  await drop(page, writeFolder(test.info().outputPath("rewound"), files));
  const dialog = await openDialog(page);
  await expect(dialog.getByRole("heading", { name: "Now the tax" })).toBeVisible();
  expect(await markdownOf(dialog)).not.toContain("pasted");
  await dialog.getByRole("checkbox", { name: "Abandoned branches 1" }).check();
  expect(await markdownOf(dialog)).toContain("A pasted note");
});

test.describe("in a zone other than UTC", () => {
  test.use({ timezoneId: "Asia/Kolkata" });

  test("choices and a link outlive Esc and Back, for their own session only", async ({ page, server }) => {
    await openPage(page, server.url);
    const files = { ...sessionFiles("first", "checkout"), ...sessionFiles("second", "payroll") };
    await drop(page, writeFolder(test.info().outputPath("both"), files));
    await page.getByText("Review the checkout").first().click();
    const dialog = await openDialog(page);
    await addTerm(dialog, "nightjar");
    await dialog.getByRole("button", { name: "Preview" }).click();
    await dialog.getByRole("checkbox", { name: "cat /home/[user-1]/.env" }).uncheck();
    await dialog.getByText("More options").click();
    await dialog.getByLabel("Depth").fill("1");
    await dialog.getByLabel("From").fill("2026-11-09T10:15");
    const link = await pressCreateLink(dialog);
    const sent = await markdownOf(dialog);
    expect(sent).not.toMatch(/Nightjar|\.env|VAT is added twice/);

    const expectAllKept = async () => {
      await openDialog(page);
      await expect(dialog.getByRole("textbox", { name: "Link" })).toHaveValue(link);
      await expect(dialog).not.toContainText("before your last change");
      await expect(dialog.getByLabel("Depth")).toBeVisible();
      await expect(dialog.getByLabel("Depth")).toHaveValue("1");
      await expect(dialog.getByLabel("From")).toHaveValue("2026-11-09T10:15");
      expect(await markdownOf(dialog)).toBe(sent);
    };
    await closeDialog(page);
    await expectAllKept();

    await page.goBack();
    await page.getByText("Review the payroll").first().click();
    await openDialog(page);
    await expect(dialog.getByRole("textbox", { name: "Link" })).toBeHidden();
    expect(await markdownOf(dialog)).toContain("Nightjar");
    await closeDialog(page);
    await page.getByText("Review the checkout").first().click();
    await expectAllKept();

    await dialog.getByRole("button", { name: "Reset the choices" }).click();
    await expect(dialog.getByLabel("Depth")).toHaveValue("");
    await expect(dialog).toContainText("It was made before your last change");
    expect(await markdownOf(dialog)).toContain("Nightjar");
  });
});

test("Back does not widen a sub-tree in use, and selecting another agent changes it", async ({ page }) => {
  await openSession(page);
  await treeRows(page).getByText("Trace VAT").click();
  const dialog = await openDialog(page);
  await addTerm(dialog, "nightjar");
  await closeDialog(page);
  await page.goBack();
  await openDialog(page);
  await expect(dialog.getByLabel("What to share")).toHaveValue("trace-first");
  await closeDialog(page);
  await treeRows(page).getByText("Audit pricing").click();
  await openDialog(page);
  await expect(dialog.getByLabel("What to share")).toHaveValue("audit-first");
  expect(await markdownOf(dialog)).toContain("[term-1] is the customer");
});

test("a text that is added as a term is replaced, whatever was unticked before", async ({ page }) => {
  await openSession(page);
  const dialog = await openDialog(page);
  const tick = (text: string) => dialog.getByRole("checkbox", { name: text });
  const chip = dialog.getByRole("button", { name: /^Stop replacing/ });

  await addTerm(dialog, "nightjar");
  await tick("nightjar").click();
  await expect(chip).toContainText("unticked");
  expect(await markdownOf(dialog)).toContain("Nightjar");
  await chip.click();
  await expect(tick("nightjar")).toBeHidden();
  await addTerm(dialog, "Nightjar");
  expect(await markdownOf(dialog)).not.toContain("Nightjar");

  await tick("Nightjar").click();
  await addTerm(dialog, "NIGHTJAR");
  await expect(chip).toHaveText(["Nightjar"]);
  expect(await markdownOf(dialog)).not.toContain("Nightjar");

  await tick("quentin@mailbox.org").click();
  await addTerm(dialog, "Quentin@mailbox.org");
  expect(await markdownOf(dialog)).not.toContain("mailbox");
});

for (const [name, width] of Object.entries({ desktop: 1440, phone: 390 })) {
  test(`on a ${name}, one click adds a typed term and makes a link that is in view`, async ({ page, server }) => {
    await openSession(page, server.url);
    await page.setViewportSize({ width, height: 720 });
    const dialog = await openDialog(page);
    await dialog.getByLabel("Also replace").fill("checkout");
    await dialog.getByRole("button", { name: "Create link" }).click({ delay: 100 });
    const link = dialog.getByRole("textbox", { name: "Link" });
    await expect(link).toBeInViewport({ ratio: 1 });
    await expect(dialog.getByRole("button", { name: "Copy" })).toBeInViewport({ ratio: 1 });
    await page.goto(await link.inputValue());
    await expect(page.getByRole("heading", { name: "Review the [term-1]" })).toBeVisible();
  });
}

test("a depth that was just typed holds for the click that follows", async ({ page }) => {
  await openSession(page);
  const dialog = await openDialog(page);
  await dialog.getByText("More options").click();
  await dialog.getByLabel("Depth").pressSequentially("0");
  expect(await markdownOf(dialog)).toContain("Maximum nesting depth (0)");
});

test("choices that leave out every step send nothing", async ({ page, server }) => {
  await openSession(page, server.url);
  const dialog = await openDialog(page);
  await dialog.getByText("More options").click();
  await dialog.getByLabel("From").fill("2030-01-01T00:00");
  await expect(dialog.getByRole("alert")).toContainText("leave out every step");
  for (const name of ["HTML", "Markdown", "Bundle", "Create link", "Open as the recipient"]) {
    await expect(dialog.getByRole("button", { name })).toBeDisabled();
  }
});

test("the dialog says where a link opens, and opens there as the recipient", async ({ page, server }) => {
  await openSession(page, server.url);
  await treeRows(page).getByText("Audit pricing").click();
  await page.getByRole("button", { name: /cat \/home/ }).click();
  await expect(page).toHaveURL(/e=\w{16}/);
  const dialog = await openDialog(page);
  await dialog.getByLabel("What to share").selectOption("");
  await expect(dialog).toContainText(/A link opens at the step “Bash: .*\[user-1\].*” of the agent “Audit pricing”\./);

  const opened = page.waitForEvent("popup");
  await dialog.getByRole("button", { name: "Open as the recipient" }).click();
  const tab = await opened;
  await expect(tab).toHaveURL(/#s=first&a=audit-first&e=\w{16}$/);
  await expect(tab.getByText("DB_PASSWORD=[secret-").last()).toBeInViewport();

  await dialog.getByLabel("What to share").selectOption("trace-first");
  await expect(dialog).toContainText("A link opens at the start.");
});
