import { expect, test } from "@playwright/test";
import { writeLogs } from "./shell";
import { drop, hits, openExample, searchField } from "./support";
import { highlights, Log, openLogs, press, selectedRow, transcript } from "./transcripts";

test("a hit opens its closed agents and is highlighted, whatever was filtered", async ({ page }) => {
  await openExample(page);
  await press(page, "Filters");
  await transcript(page).getByRole("checkbox", { name: "Thinking" }).uncheck();
  await page.keyboard.press("/");
  await page.keyboard.type("NINE LINES GIVE");
  await expect(hits(page)).toHaveText([/Thinking.*Trace VAT rounding/]);
  await page.keyboard.press("Enter");
  await expect(selectedRow(page)).toContainText("Nine lines give 153");
  await expect.poll(() => highlights(page)).toEqual(["Nine lines give"]);
  await expect(page.getByRole("row", { selected: true })).toContainText("Trace VAT rounding");
});

test("search covers all sessions or one, literally or by pattern", async ({ page }) => {
  const first = new Log("s1").user("Почему static/css/main.css пуст?").reply("static/css/mainXcss");
  const second = new Log("s2", "", 60).user("Other.").tool("Read", { file_path: "/shop/static/css/main.css" }, "a {}");
  await openLogs(page, first, second);
  await searchField(page).fill("static/css/main.css");
  await expect(hits(page)).toHaveText([/^Read/, /^Prompt/]);
  await hits(page).last().click();
  await expect(selectedRow(page)).toContainText("Почему");
  await page.getByRole("button", { name: "This session" }).click();
  await expect(hits(page)).toHaveText([/^Prompt/]);
  await page.getByRole("button", { name: "Regular expression" }).click();
  await expect(hits(page)).toHaveText([/^Prompt/, /^Reply/]);
  await searchField(page).fill("ПОЧЕМУ");
  await expect(hits(page).locator("mark")).toHaveText(["Почему"]);
  await searchField(page).fill("main(");
  await expect(page.getByText("not a regular expression: missing closing )")).toBeVisible();
});

test("a hit deep in long output opens on its page, in view", async ({ page }) => {
  const lines = Array.from({ length: 2000 }, (_, i) => (i === 1700 ? "the \u001b[1mNee\u001b[0mdle" : `line ${i}`));
  await openLogs(page, new Log().user("Go.").tool("Bash", { command: "make" }, lines.join("\n")));
  await searchField(page).fill("needle");
  await hits(page).click();
  await expect(selectedRow(page).getByRole("spinbutton", { name: "Page" })).toHaveValue("7");
  await expect.poll(() => highlights(page)).toEqual(["Needle"]);
});

test("a common word lists its first hits, and more on request", async ({ page }) => {
  const log = new Log();
  for (let i = 0; i < 600; i++) log.user(`word ${i}`);
  await openLogs(page, log);
  await searchField(page).fill("word");
  await page.getByRole("button", { name: "Find more" }).click();
  await expect(page.getByText("Found in 600 steps")).toBeVisible();
});

test("a hit shows its match, wherever in the step that lies", async ({ page }) => {
  const same = ".stalled-flag {}\n1\n2\n3\n4\n";
  const structuredPatch = [{ oldStart: 5, oldLines: 2, newStart: 5, newLines: 2, lines: [" 4", "-old", "+new"] }];
  const edit = { file_path: "/shop/a.css", old_string: `${same}old`, new_string: `${same}new` };
  const log = new Log()
    .user("Go.")
    .tool("Edit", edit, "Updated.", { detail: { filePath: "/shop/a.css", structuredPatch } })
    .tool("TodoWrite", { todos: [{ content: "Count", status: "in_progress" }] }, "Noted.")
    .tool("Write", { file_path: "/shop/a.bat", content: "echo off\r\nexit\r\n" }, "Written.")
    .tool("Bash", { command: "make" }, Array.from({ length: 300 }, (_, i) => `<${i + 1}>`).join("\n"))
    .reply("Use [the hooks](https://pre-commit.com).");
  await openLogs(page, log);
  await page.getByRole("button", { name: "Regular expression" }).click();
  for (const [query, match] of [
    ["stalled-flag", "stalled-flag"],
    ["pre-commit.com", "pre-commit.com"],
    ["in_progress", "in_progress"],
    ["echo.*", "echo off\n"],
    ["<250>\\s<251>", "<250>\n<251>"],
  ] as const) {
    await searchField(page).fill(query);
    await page.keyboard.press("Enter");
    await expect.poll(() => highlights(page)).toContain(match);
  }
});

test("n goes on from the last hit after a move to another step", async ({ page }) => {
  const log = new Log();
  for (let i = 1; i <= 8; i++) log.user(`word ${i}`).reply(`answer ${i}`);
  await openLogs(page, log);
  await searchField(page).fill("word");
  await expect(hits(page)).toHaveCount(8);
  await searchField(page).blur();
  for (let i = 0; i < 5; i++) await page.keyboard.press("n");
  await expect(selectedRow(page)).toContainText("word 5");
  await page.keyboard.press("j");
  await expect(selectedRow(page)).toContainText("answer 5");
  await page.keyboard.press("n");
  await expect(selectedRow(page)).toContainText("word 6");
});

test("Enter straight after typing opens a hit of the new query", async ({ page }) => {
  await openLogs(page, new Log().user("apples").reply("pears").user("more pears"));
  await searchField(page).fill("apples");
  await expect(hits(page)).toHaveCount(1);
  await searchField(page).evaluate((field: HTMLInputElement) => {
    field.value = "pears";
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  });
  await expect(selectedRow(page)).toContainText("pears");
  await expect(hits(page).first()).toHaveAttribute("aria-current", "true");
});

test("a query in quotes offers to search without them", async ({ page }) => {
  await openLogs(page, new Log().user("We met the rate limit."));
  await searchField(page).fill('"rate limit"');
  await expect(page.getByText("No step matches")).toBeVisible();
  await page.getByRole("button", { name: "Search without the quotes" }).click();
  await expect(searchField(page)).toHaveValue("rate limit");
  await expect(hits(page)).toHaveCount(1);
});

test("a later drop is searched too", async ({ page }) => {
  await openLogs(page, new Log("s1").user("apples"));
  await searchField(page).fill("apples");
  await expect(hits(page)).toHaveCount(1);
  await drop(page, writeLogs("blog", new Log("s2").user("more apples")));
  await expect(hits(page)).toHaveCount(2);
});
