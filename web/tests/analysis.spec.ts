import AxeBuilder from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { drop, openExample, openPage, writeFolder } from "./support";

const TABS = ["Findings", "Cost", "Context", "Time", "Failures", "Files"];

async function openTab(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  const panel = page.getByRole("tabpanel");
  await expect(panel.getByText("Working it out")).toHaveCount(0);
  return panel;
}

const shownStep = (page: Page) => page.locator('.lower [aria-current="true"]');

test("why it cost so much, and which agent spent it", async ({ page }) => {
  await openExample(page);
  const panel = await openTab(page, "Cost");
  const causes = panel.getByRole("region", { name: "By cause" }).getByRole("row");
  await expect(causes.nth(1)).toContainText("Cache write");
  await expect(panel.getByRole("region", { name: "By model" }).getByRole("row")).toHaveCount(3);
  const delegations = panel.getByRole("region", { name: "Delegations" }).getByRole("row");
  await expect(delegations.nth(1)).toContainText("Lead release audit");

  await panel.getByRole("button", { name: /^Review stock reservations: \$/ }).click();
  await expect(panel.getByRole("button", { name: /^Review stock reservations: .*100%/ })).toBeVisible();
  await panel.getByRole("link", { name: /cat data\/ledger\/2026-06.csv/ }).click();
  await expect(shownStep(page)).toContainText("2026-06.csv");

  await panel.getByRole("button", { name: "main", exact: true }).click();
  await expect(delegations).toHaveCount(11);
});

test("an agent's context, its compaction and what filled it", async ({ page }) => {
  await openExample(page);
  const panel = await openTab(page, "Context");
  const chart = panel.getByRole("slider", { name: "Context size by response" });
  await expect(chart.locator(".chart-compaction")).toHaveCount(1);
  await expect(panel.getByRole("region", { name: "Costliest results" }).getByRole("row").nth(1)).toContainText(
    "npm test",
  );
  await chart.press("End");
  await expect(shownStep(page)).toContainText("The spring release is ready");

  await panel.getByRole("button", { name: "Review stock reservations" }).click();
  await expect(panel.getByRole("region", { name: "What filled it" }).getByRole("row").nth(1)).toContainText("Bash");
});

test("which agent failed, and whether its parent noticed", async ({ page }) => {
  await openExample(page);
  const failures = (await openTab(page, "Failures")).getByRole("listitem");
  await expect(failures).toHaveText([
    /Write release notes.*told all was well.*429.*waiting for work.*TodoWrite/,
    /Review stock reservations.*Its parent was told.*too long.*start it again/,
  ]);
  await failures
    .first()
    .getByRole("link", { name: /API error/ })
    .click();
  await expect(shownStep(page)).toContainText("rate limit for input tokens");
});

test("what made the run slow", async ({ page }) => {
  await openExample(page);
  const panel = await openTab(page, "Time");
  await expect(panel.getByRole("listitem")).toHaveText([/A model/, /Tools and commands/, /The user 3 min 10 s/]);
  await expect(panel.getByRole("region", { name: "Critical path" })).toContainText("Trace VAT rounding");
  await expect(panel.getByRole("region", { name: "Critical path" })).not.toContainText("Audit checkout flow");
  const slowest = panel.getByRole("region", { name: "Tools and commands" }).getByRole("row").nth(1);
  await expect(slowest).toContainText(/gh run.*7 min 47 s/);
  await slowest.getByRole("link").click();
  await expect(shownStep(page)).toContainText("gh run watch");
});

/** Opens one session from records of a role, the minute past ten o'clock, and the content. */
async function openRecords(page: Page, records: [role: string, minute: number, content: unknown, more?: object][]) {
  const lines = records.map(([role, minute, content, more]) => {
    const timestamp = new Date(Date.UTC(2026, 8, 14, 10, minute)).toISOString();
    return `${JSON.stringify({ type: role, timestamp, message: { role, content }, ...more })}\n`;
  });
  await openPage(page);
  await drop(page, writeFolder(test.info().outputPath("session"), { "session.jsonl": lines.join("") }));
}

test("a call that was held up is not called slow", async ({ page }) => {
  await openRecords(page, [
    ["user", 0, "Commit it."],
    ["assistant", 1, [{ type: "tool_use", id: "add", name: "Bash", input: { command: "git add cart.js" } }]],
    ["user", 541, [{ type: "tool_result", tool_use_id: "add", content: "" }]],
  ]);
  await expect(await openTab(page, "Time")).toContainText("git add (held up, not running)");
  await expect(await openTab(page, "Findings")).toContainText("a wait for permission, or a sleeping computer");
});

test("the red count holds a session's own failure, and not one that it got over", async ({ page }) => {
  const error = { isApiErrorMessage: true };
  await openRecords(page, [
    ["user", 0, "Go."],
    ["assistant", 1, [{ type: "text", text: "API Error: 529" }], error],
    ["user", 2, "Again."],
    ["assistant", 3, [{ type: "text", text: "Working." }]],
    ["assistant", 4, [{ type: "text", text: "API Error: 400" }], error],
  ]);
  await expect(page.getByRole("tab", { name: "Failures" }).locator(".fail")).toHaveText("1");
  const panel = await openTab(page, "Failures");
  await expect(panel.getByRole("listitem")).toHaveText([/400/, /ran again later.*529/]);
  await expect(panel).not.toContainText("its parent");
});

test("who changed this file", async ({ page }) => {
  await openExample(page);
  const panel = await openTab(page, "Files");
  await expect(panel.getByRole("button", { name: /total\.ts.*conflict/ })).toHaveAttribute("aria-current", "true");
  await expect(panel.getByRole("listitem")).toHaveText([
    /Fix discount stacking.*\+ {2}const best/s,
    /Fix VAT rounding.*edited it while this agent ran/s,
    /Fix VAT rounding.*netByRate\(cart\)/s,
  ]);
  await expect(panel).toContainText("shell commands are not seen");

  await panel.getByRole("searchbox").fill("catalog");
  await expect(panel.getByRole("listitem")).toHaveCount(5);
});

test("findings are ranked and link to their steps", async ({ page }) => {
  await openExample(page);
  await expect(page.getByRole("tab", { name: "Findings" })).toContainText("6");
  const panel = await openTab(page, "Findings");
  await expect(panel.getByRole("heading").first()).toHaveText("Unnoticed failure");
  await expect(panel).toContainText("Findings overlap");
  const reads = panel.getByRole("listitem").filter({ hasText: "Read again" });
  await reads.getByRole("button", { name: "Show 8 more" }).click();
  await expect(reads.getByRole("listitem")).toHaveCount(11);
  await panel.getByRole("link", { name: /gh run watch/ }).click();
  await expect(shownStep(page)).toContainText("gh run watch");
});

test("a run with no usage and no times says so", async ({ page }) => {
  const lines = ["user", "assistant"].map((role) =>
    JSON.stringify({ type: role, message: { role, content: "Hello." } }),
  );
  await openPage(page);
  await drop(page, writeFolder(test.info().outputPath("bare"), { "bare.jsonl": `${lines.join("\n")}\n` }));
  const said = ["No findings", "No usage", "No usage", "No times", "No agent failed", "No agent read"];
  for (const [index, name] of TABS.entries()) await expect(await openTab(page, name)).toContainText(said[index] ?? "");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 390],
] as const) {
  test(`every tab passes axe and fits, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openExample(page);
    for (const name of TABS) {
      const panel = await openTab(page, name);
      const { violations } = await new AxeBuilder({ page }).include('[role="tabpanel"]').analyze();
      expect(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0]?.html}`)).toEqual([]);
      expect(await panel.locator(".analysis").evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
    }
  });
}
