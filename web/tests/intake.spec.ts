import { appendFileSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, exampleZip, sessionLinks, test, treeRow, treeRows, writeLogs } from "./shell";
import { drop, marked, offlineURL, openPage, startDrop, writeFolder } from "./support";
import { Log, rowWith, transcript } from "./transcripts";

const chat = (id: string, prompt: string) => new Log(id).user(prompt).reply(`Answer to ${id}.`);

async function readsThreeDeep(page: Page, url: string, folder: string): Promise<void> {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await openPage(page, url);
  await drop(page, folder);
  await expect(treeRow(page, "Trace VAT rounding")).toHaveAttribute("aria-level", "4");
  await treeRow(page, "Trace VAT rounding").getByText("Trace VAT rounding").click();
  await expect(transcript(page).getByText("VAT is rounded in two places that disagree").first()).toBeVisible();
  expect(requests.filter((asked) => !/^(blob|data):/.test(asked))).toEqual([url]);
  for (const mark of ["listed", "opened"])
    expect(await marked(page, mark)).toBeGreaterThan(await marked(page, "dropped"));
}

test("the offline page reads a dropped folder with no request", ({ page, exampleFolder }) =>
  readsThreeDeep(page, offlineURL, exampleFolder));

test("the served page does too, and offers the folder again", async ({ page, servedURL, exampleFolder }) => {
  await readsThreeDeep(page, servedURL, exampleFolder);
  await openPage(page, servedURL);
  await expect(button(page, "Reopen projects")).toBeVisible();
});

test("a browser without handles lists a dropped folder by entries", async ({ page, servedURL, exampleFolder }) => {
  await page.addInitScript(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  await readsThreeDeep(page, servedURL, exampleFolder);
  await expect(button(page, "Follow running sessions")).toBeHidden();
});

test("the offline page keeps no handle", async ({ page, exampleFolder }) => {
  await openPage(page);
  await drop(page, exampleFolder);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});

test("later drops add, a zip among them, and the same files count once", async ({ page }) => {
  const folder = writeLogs("shop", chat("one", "First task"), chat("two", "Second task"));
  await openPage(page);
  await drop(page, join(folder, "one.jsonl"));
  await expect(page.getByRole("heading", { name: "First task" })).toBeVisible();
  await drop(page, folder, exampleZip);
  await expect(sessionLinks(page)).toHaveCount(3);
  await drop(page, folder);
  await expect(page.getByText("That drop added nothing")).toBeVisible();
  await expect(sessionLinks(page)).toHaveCount(3);
});

test("two files of one name are both kept", async ({ page }) => {
  await openPage(page);
  for (const id of ["one", "two"]) {
    const folder = writeFolder(test.info().outputPath(id), { "run.jsonl": chat(id, "Task").lines.join("\n") });
    await drop(page, join(folder, "run.jsonl"));
  }
  await expect(sessionLinks(page)).toHaveCount(2);
});

test("only the transcripts of a .claude folder are read", async ({ page }) => {
  writeLogs(".claude/projects/shop", chat("one", "Wanted"));
  writeLogs(".claude/backups", chat("two", "Unwanted"));
  await openPage(page);
  await drop(page, test.info().outputPath(".claude"));
  await expect(sessionLinks(page)).toHaveText([/Wanted/]);
});

test("a drop with no session says what it held", async ({ page }) => {
  await openPage(page);
  await drop(page, writeFolder(test.info().outputPath("photos"), { "cat.png": "not a transcript" }));
  await expect(page.getByRole("alert")).toContainText(".png");
});

test("files can be chosen in a dialog", async ({ page }) => {
  await openPage(page);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await chooser).setFiles(exampleZip);
  await expect(treeRow(page, "Audit pricing")).toBeVisible();
});

test("a load shows provisional totals, and can be stopped and finished later", async ({ page }) => {
  const folder = writeLogs("shop", chat("one", "First task"), chat("two", "Second task"));
  await openPage(page);
  // One file is as slow to open as on a network drive that has gone away.
  await page.evaluate(() => {
    const { getFile } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.getFile = function () {
      if (this.name !== "two.jsonl") return getFile.call(this);
      FileSystemFileHandle.prototype.getFile = getFile;
      return new Promise(() => {});
    };
  });
  await startDrop(page, folder);
  await expect(page.getByText("provisional")).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByText("partly read")).toBeVisible();
  await expect(sessionLinks(page)).toHaveCount(1);
  await drop(page, folder);
  await expect(sessionLinks(page)).toHaveCount(2);
  await expect(page.getByText("partly read")).toBeHidden();
});

test("a growing file and a new agent are followed", async ({ page }) => {
  const main = chat("one", "First task");
  const folder = writeLogs("shop", main);
  await openPage(page);
  await drop(page, folder);
  await expect(treeRows(page)).toHaveCount(1);
  main.lines.length = 0;
  appendFileSync(
    join(folder, main.path),
    `${main.user("And then?").delegate("Count the stock", "a1").lines.join("\n")}\n`,
  );
  writeLogs("shop", new Log("one", "a1", 4).user("Do: Count the stock").reply("Twelve boxes."));
  await expect(rowWith(page, "And then?")).toBeVisible();
  await treeRow(page, "Count the stock").getByText("Count the stock").click();
  await expect(transcript(page).getByText("Twelve boxes.").first()).toBeVisible();
  await expect(sessionLinks(page)).toHaveCount(1);
});

for (const age of ["recent", "day-old"]) {
  test(`without handles, a change to a ${age} file does not break the open session`, async ({ page }) => {
    const agent = new Log("one", "a1", 1)
      .user("Do: Count")
      .tool("Bash", { command: "count-the-boxes" }, "12")
      .reply("12");
    const folder = writeLogs("shop", new Log("one").user("First task").delegate("Count", "a1"), agent);
    const path = join(folder, agent.path);
    if (age === "day-old") utimesSync(path, 1e9, 1e9);
    await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
    await openPage(page);
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Choose a folder").click();
    await (await chooser).setFiles(folder);
    await expect(rowWith(page, "First task")).toBeVisible();
    await page.waitForTimeout(500);
    appendFileSync(path, readFileSync(path));
    await page.getByLabel("Search transcripts").fill("count-the-boxes");
    await page.getByRole("navigation", { name: "Hits" }).getByText("count-the-boxes").click();
    await expect(rowWith(page, "count-the-boxes").first()).toBeVisible();
  });
}

test("a dead engine is reported, and reading again returns to the same place", async ({ page, exampleFolder }) => {
  await openPage(page);
  await drop(page, exampleFolder);
  await treeRow(page, "Audit pricing").getByText("Audit pricing").click();
  await page
    .workers()[0]
    ?.evaluate(() => void setTimeout(() => new WebAssembly.Memory({ initial: 1, maximum: 1 }).grow(1)));
  await expect(page.getByRole("alert").first()).toContainText("ran out of memory");
  await button(page, "Read the files again").click();
  await expect(page.getByText("ran out of memory")).toBeHidden();
  await marked(page, "indexed");
  await expect(treeRow(page, "Audit pricing")).toHaveAttribute("aria-selected", "true");
  await expect(transcript(page).getByText("Trace VAT rounding").first()).toBeVisible();
  await button(page, "Close all sessions").click();
  await expect(button(page, "Open an example")).toBeVisible();
});
