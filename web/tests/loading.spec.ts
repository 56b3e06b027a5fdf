import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, exampleZip, sessionLinks, test, treeRow, writeLogs } from "./shell";
import { drop, openExample, openPage, writeFolder } from "./support";
import { Log, rowWith } from "./transcripts";

const chat = (id: string, prompt: string) => new Log(id).user(prompt).reply(`Answer to ${id}.`);

async function problems(page: Page) {
  await page
    .getByRole("complementary", { name: "Loaded files" })
    .getByRole("button", { name: /problem/ })
    .click();
  return page.getByRole("list", { name: "Problems" }).getByRole("listitem");
}

function cutOffZip(): string {
  const whole = readFileSync(exampleZip);
  const path = test.info().outputPath("cut.zip");
  writeFileSync(path, whole.subarray(0, whole.length / 2));
  return path;
}

test("real files replace the example, and later drops add to them", async ({ page }) => {
  await openExample(page);
  await drop(page, writeLogs("shop", chat("one", "First task"), chat("two", "Second task")));
  await expect(sessionLinks(page)).toHaveText([/task/, /task/]);
  await expect(page.getByRole("heading", { name: "All sessions" })).toBeVisible();
  await drop(page, writeLogs("blog", chat("three", "Third task")));
  await expect(sessionLinks(page)).toHaveCount(3);
});

test("Close all forgets the filter", async ({ page }) => {
  await openPage(page);
  await drop(page, writeLogs("shop", chat("one", "First task"), chat("two", "Second task")));
  await page
    .getByRole("complementary", { name: "Loaded files" })
    .getByRole("button", { name: /Filter/ })
    .click();
  await page.getByLabel("Title or project").fill("First");
  await expect(sessionLinks(page)).toHaveCount(1);
  await button(page, "Close all sessions").click();
  await drop(page, writeLogs("blog", chat("three", "Third task"), chat("four", "Fourth task")));
  await expect(sessionLinks(page)).toHaveCount(2);
});

for (const [name, dropped] of [
  [".claude-work", "home"],
  [".claude-work", "home/.claude-work"],
  ["claude-backup", "home"],
  ["claude-backup", "home/claude-backup"],
] as const) {
  test(`in a drop of ${dropped}, ${name} is read as .claude is`, async ({ page }) => {
    writeLogs(`home/${name}/projects/shop`, chat("one", "Wanted"));
    writeLogs(`home/${name}/backups`, chat("two", "Unwanted"));
    const home = writeFolder(test.info().outputPath("home", name), { "credentials.json": "{}", "settings.json": "{}" });
    await openPage(page);
    const opened = await page.evaluateHandle(() => {
      const names = new Set<string>();
      const { getFile } = FileSystemFileHandle.prototype;
      FileSystemFileHandle.prototype.getFile = function () {
        names.add(this.name);
        return getFile.call(this);
      };
      return names;
    });
    await drop(page, test.info().outputPath(dropped));
    await expect(sessionLinks(page)).toHaveText([/Wanted/]);

    // What appears beside the transcripts later is left alone too.
    writeFolder(home, { "keys.json": "{}" });
    writeLogs(`home/${name}/projects/shop`, chat("three", "Wanted too"));
    await expect(sessionLinks(page)).toHaveCount(2);
    expect(await opened.evaluate((names) => [...names].sort())).toEqual(["one.jsonl", "three.jsonl"]);
  });
}

test("a drop with no session gives its own cause, and no earlier drop's", async ({ page }) => {
  const alert = page.getByRole("alert");
  await openPage(page);
  await drop(page, writeFolder(test.info().outputPath("photos"), { "cat.png": "", "list.json": "{}" }));
  await expect(alert).toContainText(".png");
  await drop(page, cutOffZip());
  await expect(alert).toContainText("cut.zip: is a damaged or cut-off zip file");
  await expect(alert).not.toContainText(/\.png|JSON/);
  writeLogs("old/.logs", chat("one", "Hidden"));
  await drop(page, test.info().outputPath("old"));
  await expect(alert).toContainText(
    "A hidden folder is read only if it is given by itself, so this left out old/.logs",
  );
  await expect(alert).not.toContainText("cut.zip");
  await drop(page, test.info().outputPath("old/.logs"));
  await expect(sessionLinks(page)).toHaveText([/Hidden/]);
  await drop(page, cutOffZip());
  await expect(page.getByText("That drop added nothing")).toContainText("cut-off zip");
});

test("the notice of an empty folder goes when a session appears in it", async ({ page }) => {
  const folder = test.info().outputPath("shop");
  mkdirSync(folder, { recursive: true });
  await openPage(page);
  await drop(page, folder);
  await expect(page.getByText("No session was found")).toBeVisible();
  writeLogs("shop", chat("one", "First task"));
  await expect(sessionLinks(page)).toHaveCount(1);
  await expect(page.getByText("No session was found")).toBeHidden();
});

test("a main file alone has one problem, which says what to drop", async ({ page }) => {
  const ids = ["a1", "a2", "a3"];
  const main = new Log("one").user("First task");
  for (const id of ids) main.delegate(`Job ${id}`, id);
  const folder = writeLogs(
    "shop",
    main,
    ...ids.map((id) => new Log("one", id, 1).user(`Do: Job ${id}`).reply("Done.")),
  );
  await openPage(page);
  await drop(page, join(folder, main.path));
  await expect(await problems(page)).toHaveText([/3 agents.*folder of the same name, one\. Drop that folder too/]);
  await page.keyboard.press("Escape");
  await drop(page, join(folder, "one"));
  await expect(treeRow(page, "Job a3")).toBeVisible();
  await expect(page.getByRole("button", { name: /problem/ })).toHaveCount(0);
});

test("a damaged line that is dropped twice is listed once", async ({ page }) => {
  const log = new Log("one").user("First task");
  log.lines.push('{"type":"user","damaged');
  const folder = writeLogs("shop", log.reply("Done."));
  await openPage(page);
  await drop(page, join(folder, log.path));
  await drop(page, folder);
  await expect(rowWith(page, /Damaged/)).toHaveCount(1);
  await expect(await problems(page)).toHaveText([/Damaged line.*one\.jsonl:2/]);
});
