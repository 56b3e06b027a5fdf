import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, test } from "@playwright/test";
import { drop, openExample, writeFolder } from "./support";
import { Log, openLogs, press, rows, rowWith, selectedRow, transcript } from "./transcripts";

// Only the rows in view are drawn.
test.use({ viewport: { width: 1440, height: 1500 } });

test("agents open in place, three deep, before their results", async ({ page }) => {
  await openExample(page);
  await expect(rowWith(page, "Lead release audit").first()).toContainText(/completed.*\$.*steps · Reply: Two bugs/);
  for (const agent of [/^Lead release audit/, /^Audit pricing/, /^Trace VAT rounding/]) await press(page, agent);
  const answer = rowWith(page, "VAT is rounded in two places").first();
  await answer.scrollIntoViewIfNeeded();
  await expect(answer.getByRole("cell", { name: "each line" })).toBeVisible();
  await expect(answer.locator("+ *")).toContainText(/^Result/);
  await answer.evaluate((row) => row.scrollIntoView());
  await expect(page.getByRole("navigation", { name: "Agent path" })).toContainText(/main.*Lead.*Audit pricing.*Trace/);
});

test("what opens at the foot of the list comes into view", async ({ page }) => {
  const log = new Log().user("Go.");
  for (let i = 0; i < 80; i++) log.tool("Bash", { command: `step ${i}` }, `output ${i}`);
  await openLogs(page, log);
  await expect
    .poll(() =>
      rows(page)
        .last()
        .boundingBox()
        .then((box) => box?.y),
    )
    .toBeGreaterThan(1500);
  await page.mouse.click(800, 1490);
  await expect(selectedRow(page).getByText(/^output/)).toBeInViewport();
});

test("a focused agent shows its brief beside its result", async ({ page }) => {
  await openExample(page);
  await page.getByRole("treegrid").getByText("Audit pricing").click();
  const [brief, result] = [/^Audit src\/pricing/, /^Two blockers in/].map((text) => rows(page).first().getByText(text));
  const [left, right] = [await brief?.boundingBox(), await result?.boundingBox()];
  expect(right?.x).toBeGreaterThan((left?.x ?? 0) + (left?.width ?? 0));
  await press(page, /^What its parent received/);
  await expect(rows(page).first()).toContainText("agentId:");
  await page.getByRole("navigation", { name: "Agent path" }).getByText("main").click();
  await expect(rows(page).first()).toContainText("We ship the spring release today");
  await page.goBack();
  await expect(rows(page).first()).toContainText("Brief and result");
});

test("selecting a step selects its agent in the tree", async ({ page }) => {
  await openExample(page);
  await press(page, /^Lead release audit/);
  await press(page, /^Glob/);
  await expect(page.getByRole("row", { selected: true })).toContainText("Lead release audit");
});

/** Two agents that run together, one with a step every 2 seconds and one every 6. */
function twoAgents(): Log[] {
  const main = new Log().user("Go.").delegate("Quick", "quick").delegate("Slow", "slow");
  const [quick, slow] = [new Log("s1", "quick", 2).user("Do: Quick"), new Log("s1", "slow", 4).user("Do: Slow")];
  for (let i = 0; i < 300; i++) quick.tool("Bash", { command: `quick ${i}` }, "ok");
  for (let i = 0; i < 200; i++) slow.tool("Read", { file_path: `/shop/slow-${i}` }, "ok").second += 4;
  return [main, quick, slow];
}

test("the timeline interleaves agents by time", async ({ page }) => {
  await openLogs(page, ...twoAgents());
  await press(page, "Timeline");
  await expect(rowWith(page, /slow-|quick \d/)).toContainText(["quick 0", "slow-0", "quick 3", "slow-1", "quick 6"]);
});

/** The time of the row at the top of a list, in seconds. */
const topTime = (list: Locator) =>
  list.evaluate((element) => {
    const { x, y } = element.getBoundingClientRect();
    const text = document.elementFromPoint(x + 60, y + 2)?.closest("[role=listitem]")?.textContent ?? "";
    const [, minutes, seconds] = /09:(\d\d):(\d\d)/.exec(text) ?? [];
    return Number(minutes) * 60 + Number(seconds);
  });

test("panes stay in step by time, whichever is scrolled", async ({ page }) => {
  await openLogs(page, ...twoAgents());
  await page.getByRole("treegrid").getByText("Quick").click();
  await press(page, "Side by side");
  const quick = page.getByRole("list", { name: "Steps of Quick" });
  const slow = page.getByRole("list", { name: "Steps of Slow" });
  for (const [leader, follower, pixels, least] of [
    [quick, slow, 3000, 200],
    [slow, quick, 1000, 400],
  ] as const) {
    await leader.hover();
    await page.mouse.wheel(0, pixels);
    await expect.poll(() => topTime(leader)).toBeGreaterThan(least);
    await expect.poll(async () => Math.abs((await topTime(leader)) - (await topTime(follower)))).toBeLessThan(6);
  }
  await press(page, "Close the pane of Slow");
  await expect(slow).toBeHidden();
  await press(page, /^Panes/);
  await page.getByRole("checkbox", { name: /Slow/ }).check();
  await expect.poll(() => topTime(slow)).toBeGreaterThan(390);
});

test("what is missing, damaged or circular is shown in place", async ({ page }) => {
  const main = new Log().user("Go.").delegate("Lost", "lost").delegate("Loop", "loop").reply("The rest loads.");
  const loop = new Log("s1", "loop", 4).user("Do: Loop");
  loop.lines.push('{"type": broken');
  await openLogs(page, main, loop.delegate("Again", "loop"));
  await press(page, "Open all agents");
  await expect(rows(page)).toContainText([
    "Lost",
    "Log not found",
    "Loop",
    /Damaged line.*agent-loop.jsonl, line 2/,
    "Circular delegation detected: loop",
    "The rest loads.",
  ]);
});

test("a link to an agent whose log comes later opens once it is there", async ({ page }) => {
  await openLogs(page, new Log().user("Go."));
  await expect(rows(page)).toHaveCount(1);
  await page.evaluate(() => location.assign("#s=s1&a=late&e=start"));
  await expect(transcript(page).getByRole("alert")).toContainText("no step");
  const late = new Log("s1", "late", 5).user("Come late.");
  await drop(page, writeFolder(test.info().outputPath("more"), { [late.path]: `${late.lines.join("\n")}\n` }));
  await expect(selectedRow(page)).toContainText("Come late.");
});

test("filters", async ({ page }) => {
  await openExample(page);
  await press(page, "Filters");
  const tick = (name: string | RegExp) => transcript(page).getByRole("checkbox", { name }).click();
  const labels = async () => new Set(await transcript(page).locator(".row-step .row-label").allTextContents());

  await expect(rowWith(page, /^Thinking/).first()).toBeVisible();
  await tick("Thinking");
  await expect(rowWith(page, /^Thinking/)).toHaveCount(0);
  await tick("Agents only");
  await expect(rows(page).first()).toContainText("Write release notes");
  await press(page, "Clear");

  await tick("Errors only");
  await expect(rowWith(page, "exit 1").first()).toBeAttached();
  await expect(transcript(page).locator(".row-step:not(.failed, .kind-result)")).toHaveCount(0);
  await press(page, "Clear");

  await press(page, "Tool");
  await tick(/^Glob/);
  await expect.poll(labels).toEqual(new Set(["Glob"]));
  await press(page, "Agent");
  await tick(/Lead release audit/);
  await expect(rows(page)).toHaveText([/^Lead release audit/, /^Globsrc\/\*\*/]);
  await page.keyboard.press("Escape");
  await press(page, "Clear");

  await page.getByLabel("From", { exact: true }).fill("2026-11-10T23:00");
  await expect(transcript(page)).toContainText("No step matches the filters.");
});

test("the outline leads to each prompt", async ({ page }) => {
  await openExample(page);
  await press(page, "Outline of prompts");
  const prompts = page.getByRole("navigation", { name: "Prompts" }).getByRole("link");
  await expect(prompts).toHaveText([/We ship/, /Fix both/]);
  await prompts.last().click();
  await expect(selectedRow(page)).toContainText("Fix both.");
  await expect(selectedRow(page)).toBeInViewport();
});

test("keys move through steps and errors", async ({ page }) => {
  await openExample(page);
  await expect(rows(page).first()).toBeVisible();
  for (const [key, text] of [
    ["j", "We ship"],
    ["j", "Thinking"],
    ["j", "README.md"],
    ["k", "Thinking"],
    ["o", "Then the work can be split by area."],
    ["e", /Write release notes.*failed/],
    ["e", "Retry"],
    ["E", /Write release notes.*failed/],
  ] as const) {
    await page.keyboard.press(key);
    await expect(selectedRow(page)).toContainText(text);
  }
  await page.keyboard.press("a");
  await expect(rows(page).first()).toContainText("Brief and result");
});

test("a long session keeps the DOM small, and its end can be reached", async ({ page }) => {
  const main = new Log();
  for (let i = 0; i < 3000; i++) main.user(`Prompt ${i}`).reply("- **a** `b`\n".repeat(200));
  await openLogs(page, main);
  await rows(page).first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 1_000_000);
    await expect(rowWith(page, "Prompt 2999")).toBeAttached({ timeout: 500 });
  }).toPass();
  expect(await page.locator("*").count()).toBeLessThan(5000);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious fault in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1440, height: 2200 });
    await openExample(page);
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).include(".transcript").include(".sidebar").analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await page.getByRole("treegrid").getByText("Fix VAT rounding").click();
    for (const name of ["Filters", "Outline of prompts", /^Write/, /^Edit/, /^Bash.*exit 1/]) await press(page, name);
    await page.getByRole("searchbox", { name: "Search transcripts" }).fill("vat");
    await expect(page.getByText(/^Found in/)).toBeVisible();
    await check();
    for (const view of ["Timeline", "Side by side"]) {
      await press(page, view);
      await check();
    }
  });
}

test("nothing is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openExample(page);
  await page.getByRole("treegrid").getByText("Audit pricing").click();
  await press(page, "Filters");
  for (const view of ["Timeline", "Side by side", "Nested"]) {
    await press(page, view);
    await expect(rows(page).first()).toBeVisible();
    const widths = await transcript(page)
      .locator(".row-line > *, .block, .transcript-bar button, .filter-bar > *")
      .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().right));
    expect(Math.max(...widths)).toBeLessThanOrEqual(390);
  }
});
