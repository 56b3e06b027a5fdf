import { expect, type Locator } from "@playwright/test";
import { button, test, treeRow, treeRows, writeLogs } from "./shell";
import { drop, openExample, openPage } from "./support";
import { Log, selectedRow, transcript } from "./transcripts";

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("It is not on the page.");
  return box;
}

test("the tree starts open, and sorts by cost, duration and start", async ({ page }) => {
  await openExample(page);
  await expect(treeRows(page)).toHaveCount(12);
  await expect(treeRow(page, "Review stock reservations")).toContainText("failed");
  await button(page, /sort by cost/).click();
  await expect(treeRows(page).nth(2)).toContainText("Review stock reservations");
  await button(page, /sort by duration/).click();
  await expect(treeRows(page).nth(2)).toContainText("Audit pricing");
  await button(page, /sort by start/).click();
  await expect(treeRows(page).nth(1)).toContainText("Write release notes");
});

test("arrows move and fold, and the transcript, Back and Forward keep in step", async ({ page }) => {
  await openExample(page);
  const selected = page.getByRole("row", { selected: true });
  const path = page.getByRole("navigation", { name: "Agent path" });
  await treeRow(page, "Lead release audit").getByText("Lead release audit").click();
  await page.keyboard.press("ArrowLeft");
  await expect(treeRow(page, "Audit pricing")).toBeHidden();
  await expect(selected).toContainText("1 failed");
  await page.keyboard.press("ArrowRight");
  await expect(treeRow(page, "Audit pricing")).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(selected).toContainText("Audit pricing");
  await expect(path).toContainText("Audit pricing");
  await page.goBack();
  await expect(selected).toContainText("main");
  await page.goForward();
  await expect(selected).toContainText("Audit pricing");
});

test("bars show their parts, zoom, pan and shrink idle time", async ({ page }) => {
  await openExample(page);
  for (const part of ["model", "tool", "waiting", "back-off", "error", "compaction", "critical"]) {
    await expect(page.getByRole("treegrid").locator(`.bar-${part}`).first()).toBeVisible();
  }
  await expect(treeRow(page, "Check dependency").locator(".bar-critical")).toHaveCount(0);
  const bar = treeRow(page, "Fix VAT rounding").locator(".bar-model");
  const whole = await boxOf(bar);
  await button(page, "Shrink idle gaps").click();
  await expect.poll(async () => (await boxOf(bar)).width).toBeLessThan(whole.width);
  await button(page, "Shrink idle gaps").click();
  await page.keyboard.press("+");
  await expect.poll(async () => (await boxOf(bar)).width).toBeGreaterThan(whole.width * 1.8);
  const zoomed = await boxOf(bar);
  await page.mouse.move(zoomed.x, zoomed.y);
  await page.mouse.down();
  await page.mouse.move(zoomed.x - 50, zoomed.y, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await boxOf(bar)).x).toBeCloseTo(zoomed.x - 50, -1);
  await page.keyboard.press("0");
  await expect.poll(async () => (await boxOf(bar)).x).toBeCloseTo(whole.x, 0);
});

test("the time cursor says who was doing what, and a bar selects its step", async ({ page }) => {
  await openExample(page);
  const row = treeRow(page, "Verify release in CI");
  const tool = await boxOf(row.locator(".bar-tool"));
  const middle = tool.x + tool.width / 2;
  const ruler = page.getByRole("slider", { name: "Time cursor" });
  await page.mouse.click(middle, (await boxOf(ruler)).y + 10);
  await expect(page.getByLabel("At the time cursor")).toContainText("1 running · 8 completed · 2 failed");
  await expect(row).toContainText(/running.*Bash/);
  await ruler.press("Home");
  await expect(row).toContainText("not yet");
  await button(page, "Clear the time cursor").click();
  await page.mouse.click(middle, tool.y + 5);
  await expect(selectedRow(page)).toContainText("Bash");
  await expect(row.getByTitle("The selected step")).toBeVisible();
});

test("a missing log, a cycle and an inferred mode show in place, and problems are listed", async ({ page }) => {
  const main = new Log().user("Go").delegate("Lost", "gone").delegate("Plan the work", "a1");
  const agent = new Log("s1", "a1", 3).user("Do: Plan the work").delegate("Again", "a1").reply("Done.");
  main.lines.splice(1, 0, '{"type":"user",oops}');
  await openPage(page);
  await drop(page, writeLogs("shop", main, agent));
  await expect(treeRow(page, "Lost")).toContainText("Missing log");
  await expect(treeRow(page, "Plan the work")).toContainText("Plan (inferred)");
  await expect(page.getByRole("treegrid")).toContainText("Circular");
  await expect(treeRows(page).first()).toContainText("Damaged line");
  await page
    .getByRole("main")
    .getByRole("button", { name: /problems/ })
    .click();
  await expect(page.getByRole("dialog").getByRole("listitem").filter({ hasText: "Damaged line" })).toContainText(
    "s1.jsonl:2",
  );
});

test("a tree of thousands draws only what is in view, to its last row", async ({ page }) => {
  const main = new Log().user("Go");
  for (let i = 1; i <= 3000; i++) main.delegate(`Task ${i}`, `a${i}`);
  await openPage(page);
  await drop(page, writeLogs("shop", main));
  await page.getByRole("treegrid").press("End");
  await expect(treeRow(page, "Task 3000")).toBeInViewport();
  await expect(transcript(page)).toContainText("Task 3000");
  expect(await treeRows(page).count()).toBeLessThan(60);
});
