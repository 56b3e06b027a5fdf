import { expect, type Locator, type Page } from "@playwright/test";
import { Heights } from "../src/widgets/heights";
import { Viewport } from "../src/widgets/viewport";
import { sessionLinks, test } from "./shell";
import { openExample } from "./support";
import { Log, openLogs, press, rowWith, selectedRow, transcript } from "./transcripts";

/** Opens a session whose rows are far taller than the list expects, and gives that list. */
async function openTallRows(page: Page): Promise<Locator> {
  const log = new Log();
  for (let i = 0; i < 300; i++) log.user(`Prompt ${i}.`).reply(`${"- line\n".repeat(1 + (i % 12))}\nAnswer ${i}.`);
  await openLogs(page, log);
  await expect(rowWith(page, "Prompt 0.")).toBeVisible();
  await page.keyboard.press("t");
  return page.getByRole("list", { name: "Steps" });
}

/** Does something, and counts the times that the page set scrollTop between the first scroll and its end. */
async function interruptions(list: Locator, scroll: () => Promise<unknown>): Promise<number> {
  const watch = await list.evaluateHandle((element) => {
    const native = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
    let writes = 0;
    Object.defineProperty(element, "scrollTop", {
      configurable: true,
      get: () => native?.get?.call(element),
      set: (value) => {
        writes++;
        native?.set?.call(element, value);
      },
    });
    const ended = new Promise<number>((done) => {
      document.addEventListener("scrollend", () => done(writes), { capture: true, once: true });
    });
    return { ended };
  });
  await scroll();
  return watch.evaluate(({ ended }) => ended);
}

test("End and Home each take one press", async ({ page }) => {
  await openTallRows(page);
  await page.keyboard.press("End");
  await expect(page.getByText("Answer 299.")).toBeInViewport();
  await page.keyboard.press("PageUp");
  await page.keyboard.press("Home");
  await expect(transcript(page).getByText("Prompt 0.")).toBeInViewport();
});

test("j goes on from what is in view", async ({ page }) => {
  await openTallRows(page);
  await page.keyboard.press("j");
  await expect(selectedRow(page)).toContainText("Prompt 0.");
  await page.keyboard.press("End");
  await expect(page.getByText("Answer 299.")).toBeInViewport();
  await page.keyboard.press("j");
  await expect(selectedRow(page)).toContainText(/29\d\./);
});

test("keys go on scrolling after the focused row has left the page", async ({ page }) => {
  const list = await openTallRows(page);
  await list.getByRole("button").first().focus();
  await page.keyboard.press("End");
  await expect(page.getByText("Answer 299.")).toBeInViewport();
  await expect(list).toBeFocused();
});

test("PageDown moves a page, and no smooth scroll is interrupted", async ({ page }) => {
  const list = await openTallRows(page);
  const height = await list.evaluate((element) => element.clientHeight);
  expect(await interruptions(list, () => page.keyboard.press("PageDown"))).toBe(0);
  expect(await list.evaluate((element) => element.scrollTop)).toBeGreaterThan(height * 0.8);

  await page.keyboard.press("End");
  await expect(page.getByText("Answer 299.")).toBeInViewport();
  const glideToTop = () => list.evaluate((element) => element.scrollTo({ top: 0, behavior: "smooth" }));
  expect(await interruptions(list, glideToTop)).toBe(0);
  await expect(transcript(page).getByText("Prompt 0.")).toBeInViewport();
});

test("the rows and the scroll bar reach the top together, however wrong the estimate", () => {
  for (const real of [1, 26, 40, 900]) {
    const heights = new Heights(200, 26);
    const view = new Viewport(heights, 100, 500);
    view.scrollTop = view.restingScrollTop();
    while (view.scrollTop > 0) {
      const before = view.top().index;
      view.follow(Math.max(0, view.scrollTop - 70));
      expect(view.top().index).toBeLessThanOrEqual(before);
      const [first] = view.range(50);
      heights.set(first, real);
    }
    expect(view.position()).toBe(0);
  }
});

for (const width of [1440, 760]) {
  test(`arrows move, Enter opens, and g works from any tab, at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await openExample(page);
    const tree = page.getByRole("treegrid");
    await page.keyboard.press("g");
    await page.keyboard.press("ArrowDown");
    await expect(tree.getByRole("row", { selected: true })).toContainText("Write release notes");
    await expect(tree).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("list", { name: "Steps" })).toBeFocused();
    await expect(rowWith(page, "Brief and result")).toBeInViewport();
    await page.keyboard.press("g");
    await expect(tree).toBeFocused();
    await page.keyboard.press("3");
    await expect(page.getByRole("tabpanel", { name: "Cost" })).toBeFocused();
    await page.keyboard.press("g");
    await expect(tree).toBeFocused();
    await expect(tree.getByRole("row", { selected: true })).toContainText("Write release notes");
  });
}

test("b leads to the sessions where there is no room beside them", async ({ page }) => {
  await page.setViewportSize({ width: 760, height: 900 });
  await openExample(page);
  await page.keyboard.press("b");
  await expect(sessionLinks(page)).toBeVisible();
});

test("arrows move along the tabs", async ({ page }) => {
  await openExample(page);
  await page.getByRole("tab", { name: "Tree" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Files", selected: true })).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Tree", selected: true })).toBeFocused();
});

test("typing an hour keeps the minutes", async ({ page }) => {
  await openLogs(page, new Log("s1", "", 754).user("Go.").reply("Done."));
  await press(page, "Filters");
  const from = page.getByLabel("From", { exact: true });
  await from.fill("2026-11-10T10:25:30");
  await expect(transcript(page)).toContainText("No step matches");
  await from.blur();
  await from.focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "0", "8"]) await page.keyboard.press(key);
  await expect(from).toHaveValue("2026-11-10T08:25:30");
  await expect(rowWith(page, "Go.")).toBeVisible();
  await press(page, "Clear");
  await expect(from).toHaveValue("2026-11-10T09:12:34");
});
