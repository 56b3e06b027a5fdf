import { expect, type Locator, type Page } from "@playwright/test";
import { button, test, treeRow, treeRows } from "./shell";
import { openExample } from "./support";
import { Log, openLogs, rowWith, transcript } from "./transcripts";

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

const tapAgent = (page: Page, name: string) => treeRow(page, name).getByText(name).tap();

/** The texts of those elements that are too small for what they hold. */
const cutOff = (all: Locator) =>
  all.evaluateAll((elements) =>
    elements
      .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
      .map((each) => each.textContent),
  );

test("Back returns to the pane that was in front", async ({ page }) => {
  await openExample(page);
  await tapAgent(page, "Write release notes");
  await page.getByRole("tab", { name: "Tree" }).tap();
  await tapAgent(page, "Audit pricing");
  await expect(transcript(page)).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("treegrid")).toBeVisible();
  await page.goBack();
  await expect(transcript(page)).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Agent path" })).toContainText("Write release notes");
});

test("the transcript keeps its place behind another tab", async ({ page }) => {
  const log = new Log().user("Go.");
  for (let i = 0; i < 200; i++) log.tool("Bash", { command: `step ${i}` }, "ok");
  await openLogs(page, log);
  await button(page, "Transcript").tap();
  await expect(rowWith(page, "Go.")).toBeInViewport();
  await page.getByRole("list", { name: "Steps" }).press("End");
  await expect(rowWith(page, "step 199")).toBeInViewport();
  await page.getByRole("tab", { name: "Tree" }).tap();
  await button(page, "Transcript").tap();
  await expect(rowWith(page, "step 199")).toBeInViewport();
});

for (const width of [390, 320]) {
  test(`the legend is whole, siblings can be told apart and figures fit, at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 640 });
    const main = new Log().user("Go.").delegate("Reviewer: the cart and its tests", "a1");
    main.delegate("Reviewer: the cart and its styles", "a2").second += 6600;
    await openLogs(page, main.reply("Done."));
    await expect(treeRows(page)).toHaveCount(3);
    expect(await cutOff(page.locator(".tree-label, .tree-row .figure"))).toEqual([]);
    for (const key of ["model", "tools", "waiting", "back-off", "error", "compaction", "critical path"]) {
      await expect(page.locator(".legend").getByText(key, { exact: true })).toBeInViewport({ ratio: 1 });
    }
  });
}

test("on its side, a phone gives the tree the whole screen", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await openExample(page);
  await expect(treeRows(page).nth(4)).toBeInViewport({ ratio: 1 });
  await tapAgent(page, "Write release notes");
  await expect(rowWith(page, "Brief and result")).toBeInViewport();
});

test("every button is as tall as a finger", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await openExample(page);
  const tooSmall = () =>
    page
      .locator("main :is(button, .field, [role=row], summary):visible")
      .evaluateAll((all) =>
        all
          .filter((each) => !each.closest(".icicle, h2") && Math.round(each.getBoundingClientRect().height) < 40)
          .map((each) => each.outerHTML.slice(0, 120)),
      );
  for (const name of ["Findings", "Cost", "Context", "Time", "Failures", "Files", "Tree"]) {
    await page.getByRole("tab", { name }).tap();
    await expect(page.getByText("Working it out")).toHaveCount(0);
    expect(await tooSmall(), name).toEqual([]);
  }
  await tapAgent(page, "Audit pricing");
  await button(page, "Filters").tap();
  await expect(rowWith(page, "Brief and result")).toBeVisible();
  expect(await tooSmall()).toEqual([]);
  expect(await cutOff(page.locator(".transcript-bar, .tabs"))).toEqual([]);
});
