import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { download, openDialog } from "./share";
import { button, test, treeRow, treeRows, writeLogs } from "./shell";
import { age, drop, hits, offlineURL, openPage, searchField, writeFolder } from "./support";
import { highlights, Log, rowWith, selectedRow, transcript } from "./transcripts";

const textOf = (lines: string[]) => `${lines.join("\n")}\n`;

const spawning = (log: Log, description: string) =>
  log.model({
    type: "tool_use",
    id: "toolu_count",
    name: "Task",
    input: { description, prompt: `Do: ${description}` },
  });

const counter = () => new Log("one", "a2", 9).user("Do: Count the stock").reply("Twelve boxes.");

/** Makes the next drop take long, as a whole history does, so that the look at every file is put off for a minute. */
const slowDownNextDrop = (page: Page) =>
  page.evaluate(() => {
    const { getFile } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.getFile = async function () {
      FileSystemFileHandle.prototype.getFile = getFile;
      await new Promise((later) => setTimeout(later, 2000));
      return getFile.call(this);
    };
  });

test("an agent stays selected when its log arrives, and its first address goes on working", async ({ page }) => {
  const folder = writeLogs("shop", spawning(new Log("one").user("First task"), "Count the stock"));
  await openPage(page);
  await drop(page, folder);
  await treeRow(page, "Count the stock").getByText("Count the stock").click();
  await expect(page).toHaveURL(/a=toolu_count/);
  const { hash } = new URL(page.url());
  const expectAgent = async () => {
    await expect(page).toHaveURL(/a=a2/);
    await expect(treeRow(page, "Count the stock")).toHaveAttribute("aria-selected", "true");
    await expect(transcript(page).getByText("Twelve boxes.").first()).toBeVisible();
    await expect(rowWith(page, "First task")).toHaveCount(0);
  };
  writeLogs("shop", counter());
  await expectAgent();

  await page.evaluate((fragment) => location.assign(fragment), hash);
  await expect(treeRow(page, "Count the stock")).toHaveAttribute("aria-selected", "true");

  await page.goto("about:blank");
  await openPage(page, offlineURL + hash);
  await drop(page, folder);
  await expectAgent();
});

test("a new agent of an active session is found at once, though its siblings are old", async ({ page }) => {
  const main = new Log("one").user("First task").delegate("Look around", "a1");
  const sibling = new Log("one", "a1", 2).user("Do: Look around").reply("Shelves.");
  const folder = writeLogs("shop", main, sibling);
  age(join(folder, sibling.path));
  await openPage(page);
  await slowDownNextDrop(page);
  await drop(page, folder);
  appendFileSync(join(folder, main.path), textOf(spawning(main, "Count the stock").lines.slice(-1)));
  await treeRow(page, "Count the stock").getByText("Count the stock").click();
  writeLogs("shop", counter());
  await expect(transcript(page).getByText("Twelve boxes.").first()).toBeVisible();
  await expect(treeRows(page).getByText("Missing log")).toHaveCount(0);

  appendFileSync(join(folder, sibling.path), textOf(sibling.user("Look again.").reply("Cellar.").lines.slice(-2)));
  await treeRow(page, "Look around").getByText("Look around").click();
  await expect(transcript(page).getByText("Cellar.").first()).toBeVisible();
});

/** A log whose first and last records stay, whatever the two commands between them give. */
const counting = (first: string, second: string) =>
  new Log("one")
    .user("First task")
    .reply("Counting.")
    .tool("Bash", { command: "count-shop" }, first)
    .tool("Bash", { command: "count-cellar" }, second)
    .reply("Counted.");

const APPLES = "apples ".repeat(40);
const REWRITES = {
  "to the same length": counting("pears", "cherry ".repeat(40)),
  "to a greater length": counting("pears", "cherry ".repeat(90)),
  "in its middle, and then appended to": counting("pears", "cherry ".repeat(40)).user("And then?"),
  "to a smaller length": counting("pears", "cherry"),
};

for (const [how, rewritten] of Object.entries(REWRITES)) {
  for (const paused of [false, true]) {
    test(`a file rewritten ${how} is read again${paused ? ", with following paused" : ""}`, async ({ page }) => {
      const folder = writeLogs("shop", counting(APPLES, "plums"));
      await openPage(page);
      await drop(page, folder);
      if (paused) await button(page, "Follow running sessions").click();
      await rowWith(page, "count-shop").getByRole("button").first().click();
      await expect(rowWith(page, "count-shop")).toContainText(APPLES.trim());
      await searchField(page).fill("apples");
      await expect(hits(page)).toHaveCount(1);

      writeFileSync(join(folder, rewritten.path), textOf(rewritten.lines));
      if (!paused) await expect(page.getByText("No step matches")).toBeVisible();
      await searchField(page).fill("cherry");
      await expect(hits(page)).toHaveText([/Bash result.*cherry/]);
      await expect(rowWith(page, "count-shop")).toContainText("pears");
      await hits(page).click();
      await expect(selectedRow(page)).toContainText("count-cellar");
      await expect.poll(() => highlights(page)).toContain("cherry");
      await expect(transcript(page)).not.toContainText(/apples|plums/);

      const { text } = await download((await openDialog(page)).getByRole("button", { name: "Markdown" }));
      expect(text).toMatch(/count-shop[\s\S]*pears[\s\S]*count-cellar[\s\S]*cherry/);
      expect(text).not.toMatch(/apples|plums/);
    });
  }

  test(`an export is the first to meet a file rewritten ${how}`, async ({ page }) => {
    const folder = writeLogs("shop", counting(APPLES, "plums"));
    await openPage(page);
    await drop(page, folder);
    await button(page, "Follow running sessions").click();
    await expect(rowWith(page, "count-cellar")).toBeVisible();
    writeFileSync(join(folder, rewritten.path), textOf(rewritten.lines));
    const { text } = await download((await openDialog(page)).getByRole("button", { name: "Markdown" }));
    // What the page had read before is as right as what is there now, but a mixture is not.
    expect(text).toMatch(/count-shop.*(pears.*count-cellar.*cherry|apples.*count-cellar.*plums)/s);
  });
}

test("a rewritten file that cannot be opened again is left out of a search, which says so", async ({ page }) => {
  const log = counting(APPLES, "plums");
  const folder = writeLogs("shop", log, new Log("two").user("Other plums"));
  const paths = [join(folder, log.path), join(folder, "two.jsonl")];
  for (const path of paths) age(path); // or the page would keep copies
  await openPage(page);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await chooser).setFiles(paths);
  await expect(page.getByText("First task").first()).toBeVisible();
  writeFileSync(join(folder, log.path), textOf(REWRITES["to the same length"].lines));
  await searchField(page).fill("plums");
  await expect(page.getByText("Left out 1 file that changed since the drop.")).toBeVisible();
  await expect(hits(page)).toHaveText([/Other plums/]);
});

test("a file that is replaced by another of its name is read again", async ({ page }) => {
  const folder = writeLogs("shop", counting(APPLES, "plums"));
  await openPage(page);
  await drop(page, folder);
  const beside = writeFolder(test.info().outputPath("new"), { log: textOf(counting("pears", "cherry").lines) });
  renameSync(join(beside, "log"), join(folder, "one.jsonl"));
  await searchField(page).fill("cherry");
  await expect(hits(page)).toHaveCount(1);
});

test("a search offers to run again once a session has grown", async ({ page }) => {
  const log = new Log("one").user("First plum");
  const folder = writeLogs("shop", log);
  await openPage(page);
  await drop(page, folder);
  await searchField(page).fill("plum");
  await expect(page.getByText("Found in 1 step")).toBeVisible();
  appendFileSync(join(folder, log.path), textOf(log.reply("Second plum").lines.slice(-1)));
  await button(page, "Files have changed: search again").click();
  await expect(hits(page)).toHaveCount(2);
  await expect(button(page, "Files have changed: search again")).toBeHidden();
});
