import { expect, type Page, test } from "@playwright/test";
import { openExample } from "./support";
import { highlights, Log, openLogs, press, selectedRow, transcript } from "./transcripts";

const field = (page: Page) => page.getByRole("searchbox", { name: "Search transcripts" });
const hits = (page: Page) => page.getByRole("navigation", { name: "Hits" }).getByRole("link");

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
  await field(page).fill("static/css/main.css");
  await expect(hits(page)).toHaveText([/^Read/, /^Prompt/]);
  await hits(page).last().click();
  await expect(selectedRow(page)).toContainText("Почему");
  await page.getByRole("button", { name: "This session" }).click();
  await expect(hits(page)).toHaveText([/^Prompt/]);
  await page.getByRole("button", { name: "Regular expression" }).click();
  await expect(hits(page)).toHaveText([/^Prompt/, /^Reply/]);
  await field(page).fill("ПОЧЕМУ");
  await expect(hits(page).locator("mark")).toHaveText(["Почему"]);
  await field(page).fill("main(");
  await expect(page.getByText("not a regular expression: missing closing )")).toBeVisible();
});

test("a hit deep in long output opens on its page, in view", async ({ page }) => {
  const lines = Array.from({ length: 2000 }, (_, i) => (i === 1700 ? "the \u001b[1mNee\u001b[0mdle" : `line ${i}`));
  await openLogs(page, new Log().user("Go.").tool("Bash", { command: "make" }, lines.join("\n")));
  await field(page).fill("needle");
  await hits(page).click();
  await expect(selectedRow(page).getByRole("spinbutton", { name: "Page" })).toHaveValue("7");
  await expect.poll(() => highlights(page)).toEqual(["Needle"]);
});

test("a common word lists its first hits, and more on request", async ({ page }) => {
  const log = new Log();
  for (let i = 0; i < 600; i++) log.user(`word ${i}`);
  await openLogs(page, log);
  await field(page).fill("word");
  await page.getByRole("button", { name: "Find more" }).click();
  await expect(page.getByText("Found in 600 steps")).toBeVisible();
});
