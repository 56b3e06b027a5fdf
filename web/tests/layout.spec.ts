import { expect, type Locator, type Page } from "@playwright/test";
import { button, sessionLinks, test, treeRow, writeLogs } from "./shell";
import { drop, openExample } from "./support";
import { Log, openLogs, press, rows, rowWith, selectedRow, transcript } from "./transcripts";

const tab = (page: Page, name: string) => page.getByRole("tab", { name });
const bottomOf = (box: Locator) => box.evaluate((element) => element.getBoundingClientRect().bottom);

/** Adds a response of a million input tokens. One that never stopped has no final usage, and is a lower bound. */
function spend(log: Log, stop_reason: string | null): Log {
  const message = {
    id: `paid-${log.agent}`,
    role: "assistant",
    model: "claude-haiku-4-5",
    stop_reason,
    content: [{ type: "text", text: "Done." }],
    usage: { input_tokens: 1e6, output_tokens: 1 },
  };
  return log.record({ type: "assistant", message });
}

test("an analysis has the whole height until a step is chosen", async ({ page }) => {
  await openExample(page);
  await treeRow(page, "Audit pricing").getByText("Audit pricing").click();
  const panel = page.getByRole("tabpanel");
  for (const name of ["Findings", "Cost", "Context", "Failures", "Files", "Time"]) {
    await tab(page, name).click();
    await expect(transcript(page)).toBeHidden();
    expect(await bottomOf(panel)).toBe(900);
  }
  const link = panel.getByRole("region", { name: "Critical path" }).getByRole("link").last();
  for (const close of [() => page.goBack(), () => press(page, "Close the transcript")]) {
    await link.click();
    await expect(selectedRow(page)).toBeInViewport();
    await expect(link).toBeInViewport();
    await close();
    await expect(transcript(page)).toBeHidden();
  }
});

test("a link from before the address named a pane opens its step beneath its tab", async ({ page }) => {
  await openLogs(page, new Log().user("Go.").delegate("Plan", "a1"), new Log("s1", "a1", 3).user("Do: Plan"));
  await page.evaluate(() => location.assign("#s=s1&a=a1&e=start&t=time"));
  await expect(selectedRow(page)).toContainText("Plan");
  await expect(selectedRow(page)).toBeInViewport();
  await expect(page.getByRole("tabpanel", { name: "Time" })).toBeVisible();
});

test("a tab keeps its zoom and its choice", async ({ page }) => {
  await openExample(page);
  await tab(page, "Cost").click();
  await button(page, /^Audit pricing: /).click();
  await tab(page, "Files").click();
  await page.getByLabel("Filter files").fill("catalog");
  await tab(page, "Cost").click();
  await expect(button(page, /^Audit pricing: .*100%/)).toBeVisible();
  await tab(page, "Files").click();
  await expect(page.getByLabel("Filter files")).toHaveValue("catalog");
});

test("Back restores a tree's zoom, folds and time cursor", async ({ page }) => {
  const main = new Log().user("First").delegate("Outer", "a1").reply("Done.");
  const outer = new Log("s1", "a1", 2).user("Do: Outer").delegate("Inner", "a2");
  await openLogs(page, main, outer, new Log("s1", "a2", 4).user("Do: Inner"));
  await drop(page, writeLogs("more", new Log("s2").user("Second").reply("Done.")));
  await sessionLinks(page).filter({ hasText: "First" }).click();
  await treeRow(page, "Inner").getByText("Inner").click();
  await treeRow(page, "Outer").locator("[data-twisty]").click();
  const ruler = page.getByRole("slider", { name: "Time cursor" });
  const whole = await ruler.innerText();
  await ruler.click();
  await button(page, "Zoom in").click();
  const zoomed = await ruler.innerText();
  expect(zoomed).not.toBe(whole);
  const cursor = await ruler.getAttribute("aria-valuenow");

  await sessionLinks(page).filter({ hasText: "Second" }).click();
  await expect(ruler).toHaveAttribute("aria-valuetext", "not set");
  await page.goBack();
  await expect(treeRow(page, "Outer")).toHaveAttribute("aria-expanded", "false");
  await expect(ruler).toHaveAttribute("aria-valuenow", String(cursor));
  await expect.poll(() => ruler.innerText()).toBe(zoomed);
});

test("what precedes the first prompt is one closed row", async ({ page }) => {
  const log = new Log()
    .user("<local-command-caveat>Do not answer these.</local-command-caveat>")
    .user("<command-name>/clear</command-name>")
    .user("<local-command-stdout></local-command-stdout>");
  await openLogs(page, log.user("Fix the cart."));
  await expect(rows(page)).toHaveText([/^Start-up\/clear and 2 notes/, /Fix the cart/]);
  await press(page, /^Start-up/);
  await rows(page).first().locator("button.block-label").first().click();
  await expect(rows(page).first()).toContainText("Do not answer these.");
});

test("a table of lower bounds says so once", async ({ page }) => {
  const main = spend(new Log().user("Go.").delegate("Plan", "a1"), null);
  await openLogs(page, main, spend(new Log("s1", "a1", 2).user("Do: Plan"), null));
  await expect(button(page, /sort by cost/)).toHaveText("Total ≥");
  await expect(treeRow(page, "Plan")).toContainText("$1.00");
  await expect(page.getByRole("treegrid")).not.toContainText("≥");
  await tab(page, "Cost").click();
  await expect(page.getByRole("region", { name: "By model" }).getByRole("row")).toHaveText([/Cost ≥/, /^[^≥]*\$2/]);
  await button(page, "All sessions").click();
  await expect(page.getByRole("table", { name: "By day" }).getByRole("row")).toHaveText([/Cost ≥/, /^[^≥]*\$2/]);
});

test("a table with an exact amount marks each lower bound", async ({ page }) => {
  const main = spend(new Log().user("Go.").delegate("Plan", "a1"), null);
  await openLogs(page, main, spend(new Log("s1", "a1", 2).user("Do: Plan"), "end_turn"));
  await expect(treeRow(page, "main")).toContainText("≥$2.00");
  await expect(treeRow(page, "Plan")).not.toContainText("≥");
  await expect(button(page, /sort by cost/)).toHaveText("Total");
});

test("no view shows a control character or a direction override", async ({ page }) => {
  const odd = "a\u202eb\u0007\u001b[31mc";
  const main = new Log().user(`Title ${odd}`, { cwd: `/${odd}` });
  main.tool("Task", { description: odd, subagent_type: odd, prompt: "Go." }, "agentId: a1");
  const agent = new Log("s1", "a1", 2).user("Go.").tool(odd, {}, "ok");
  agent.tool("Write", { file_path: `/shop/${odd}`, content: "written" }, "ok");
  await openLogs(page, main, spend(agent, "end_turn"));
  await expect(treeRow(page, "a\ufffdb\ufffdc")).toBeVisible();
  expect(await page.title()).toBe("Title a\ufffdb\ufffdc · Banyan");
  await treeRow(page, "a\ufffdb\ufffdc").click();
  for (const name of ["Tree", "Findings", "Cost", "Context", "Time", "Failures", "Files"]) {
    await tab(page, name).click();
    await expect(page.getByText("Working it out")).toHaveCount(0);
    expect(await page.locator(".app").innerHTML(), name).not.toMatch(/\u202e|[^\P{Cc}\n]/u);
  }
  await expect(page.getByRole("tabpanel")).toContainText("written");
});

test("side by side opens at each agent's brief", async ({ page }) => {
  const main = new Log().user("Go.").delegate("Early", "early").delegate("Late", "late");
  const early = new Log("s1", "early", 2).user("Do: Early");
  for (let i = 0; i < 100; i++) early.tool("Bash", { command: `step ${i}` }, "ok");
  await openLogs(page, main, early, new Log("s1", "late", 100).user("Do: Late").reply("Done."));
  await treeRow(page, "Early").getByText("Early").click();
  await press(page, "Side by side");
  await press(page, /^Panes/);
  await page.getByRole("checkbox", { name: /Late/ }).check();
  await expect(page.getByRole("list", { name: "Steps of Late" }).getByText("Do: Late")).toBeInViewport();
  await expect(page.getByRole("list", { name: "Steps of Early" }).getByText("Do: Early")).toBeInViewport();
  await expect(page.getByRole("list", { name: "Steps of main" }).getByText("Go.")).toBeInViewport();
});

test("a failed edit changed no lines, and Files counts each agent's edits", async ({ page }) => {
  const edit = { file_path: "/shop/cart.js", old_string: "a", new_string: "b" };
  const main = new Log().user("Go.").tool("Edit", edit, "Not found.", { failed: true }).tool("Edit", edit, "ok");
  const agent = new Log("s1", "a1", 9).user("Do: Fix").tool("Edit", edit, "ok").tool("Edit", edit, "ok");
  agent.tool("Edit", { ...edit, file_path: "/shop/tax.js" }, "ok");
  await openLogs(page, main.delegate("Fix", "a1"), agent);
  await expect(rowWith(page, /^Edit/).locator(".chip")).toHaveText(["error", "+1 −1"]);
  await tab(page, "Files").click();
  const ofFile = page.getByRole("region", { name: "History of cart.js" }).locator("tbody tr");
  await expect(ofFile).toHaveText(["Fix2", "main1"]);
  await page.getByText("Edits by agent").click();
  await expect(page.getByRole("navigation", { name: "Files" }).locator("tbody tr")).toHaveText(["Fix3", "main1"]);
});
