import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, sessionLinks, test, treeRow, writeLogs } from "./shell";
import { drop, openExample, openPage } from "./support";
import { Log, transcript } from "./transcripts";

/** Adds a later session of one million input tokens, from a model with no list price. */
async function addUnpriced(page: Page): Promise<void> {
  const message = {
    id: "m1",
    role: "assistant",
    model: "home-made",
    stop_reason: "end_turn",
    content: [{ type: "text", text: "Done." }],
    usage: { input_tokens: 1e6, output_tokens: 0 },
  };
  await drop(
    page,
    writeLogs("blog", new Log("blog", "", 86400).user("Fix the typo").record({ type: "assistant", message })),
  );
}

test("sessions are sorted, filtered and totalled", async ({ page, exampleFolder }) => {
  await openPage(page);
  await drop(page, exampleFolder);
  await addUnpriced(page);
  await expect(sessionLinks(page)).toHaveText([/typo.*unpriced/, /Spring/]);
  await page.getByLabel("Sort sessions").selectOption("cost");
  await expect(sessionLinks(page)).toHaveText([/Spring/, /typo/]);
  await button(page, "All sessions").click();
  await expect(page.getByRole("table", { name: "By day" }).getByRole("row")).toHaveText([
    /Day/,
    /Nov 11.*unpriced/,
    /Nov 10.*\$/,
  ]);
  await expect(page.getByRole("table", { name: "By agent type" })).toContainText("Explore");
  await button(page, "Filter sessions").click();
  await page.getByLabel("Failures").fill("1");
  await expect(sessionLinks(page)).toHaveText([/Spring/]);
  await expect(page.getByRole("table", { name: "By model" })).not.toContainText("home-made");
  await page.getByLabel("Active since").fill("2026-11-11");
  await button(page, "Clear it").click();
  await expect(sessionLinks(page)).toHaveCount(2);
  await expect(page.getByLabel("Failures")).toHaveValue("");
});

test("a price table of one's own prices a model, and a bad one is refused", async ({ page }) => {
  await openPage(page);
  await addUnpriced(page);
  await page.getByRole("button", { name: "1 unpriced model" }).click();
  const load = async (table: string) => {
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Load a price table").click();
    await (await chooser).setFiles({ name: "prices.tsv", mimeType: "text/plain", buffer: Buffer.from(table) });
  };
  await load("model\tinput\toutput\nhome-made\tcheap\t1\n");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("line 2");
  await load("model\tinput\toutput\nhome-made\t7\t1\n");
  await expect(page.getByRole("button", { name: /\$7\.00 at custom prices/ })).toBeVisible();
  await button(page, "Go back to list prices").click();
  await expect(sessionLinks(page)).toContainText("unpriced");
});

test("keys are listed, and the theme and pane sizes are kept", async ({ page }) => {
  await openExample(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Zoom in or out");
  await page.keyboard.press("Escape");
  await button(page, "Theme: system").click();
  await button(page, "Theme: light").click();
  const height = async () => (await page.getByRole("tabpanel").boundingBox())?.height ?? 0;
  const before = await height();
  await page.getByRole("separator", { name: "Height of the upper pane" }).hover();
  await page.mouse.down();
  await page.mouse.move(800, 250);
  await page.mouse.up();
  await expect.poll(height).toBeLessThan(before - 100);
  const after = await height();
  await openExample(page);
  await expect.poll(height).toBe(after);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("in Tokyo", () => {
  test.use({ timezoneId: "Asia/Tokyo" });
  test("times are local", async ({ page }) => {
    await openExample(page);
    await expect(page.getByRole("slider", { name: "Time cursor" })).toContainText("18:00");
  });
});

test("a phone shows one pane at a time, none wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openExample(page);
  await expect(treeRow(page, "Trace VAT rounding")).toBeInViewport({ ratio: 1 });
  await treeRow(page, "Trace VAT rounding").getByText("Trace VAT rounding").click();
  await expect(transcript(page)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("treegrid")).toBeHidden();
  await page.getByRole("tab", { name: "Tree" }).click();
  await expect(page.getByRole("treegrid")).toBeVisible();
  await button(page, "Back to the sessions").click();
  await expect(sessionLinks(page)).toBeInViewport({ ratio: 1 });
  await sessionLinks(page).click();
  await button(page, "Transcript").click();
  await button(page, "Timeline").click();
  await expect(button(page, "Timeline")).toHaveAttribute("aria-pressed", "true");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious fault in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await openPage(page);
    await check();
    await button(page, "Open an example").click();
    await page.getByRole("slider", { name: "Time cursor" }).click();
    await expect(page.getByLabel("At the time cursor")).toContainText("completed");
    await check();
    await button(page, "All sessions").click();
    await button(page, "Filter sessions").click();
    await expect(page.getByRole("table", { name: "By day" })).toBeVisible();
    await check();
  });
}
