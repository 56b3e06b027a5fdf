import { expect, type Page, test } from "@playwright/test";
import { openExample } from "./support";
import { Log, openLogs, press, rows, rowWith, selectedRow, transcript } from "./transcripts";

// Only the rows in view are drawn.
test.use({ viewport: { width: 1440, height: 1500 } });

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

async function open(page: Page, name: RegExp) {
  await press(page, name);
  await expect(selectedRow(page).getByRole("button", { name, expanded: true })).toBeVisible();
  return selectedRow(page);
}

test("commands, files and edits have their own views", async ({ page }) => {
  const edits = [{ old_string: "keep\nold", new_string: "keep\nnew" }];
  const log = new Log()
    .user("Go.")
    .tool("Bash", { command: "npm test" }, "Exit code 2\n\u001b[32mgreen\u001b[0m plain", { failed: true })
    .tool("Read", { file_path: "/shop/cart.js" }, "    41→const total = 0;\n    42→return total;")
    .tool("Write", { file_path: "/shop/new.py", content: "def vat():\n  pass\n" }, "Written.")
    .tool("MultiEdit", { file_path: "/shop/cart.js", edits }, "Edited.");
  await openLogs(page, log);

  const row = await open(page, /^Bash npm test exit 2/);
  await expect(row).toContainText("Output, exit status 2");
  const plain = await row.getByText("green plain").evaluate((element) => getComputedStyle(element).color);
  await expect(row.getByText("green", { exact: true })).not.toHaveCSS("color", plain);

  await open(page, /^Read cart.js/);
  await expect(row.locator('[data-number="42"]')).toHaveText("return total;");
  await expect(row.locator(".hljs-keyword")).toHaveText(["const", "return"]);
  await open(page, /^Write new.py/);
  await expect(row.locator('[data-number="1"] .hljs-keyword')).toHaveText("def");
  await open(page, /^MultiEdit cart.js \+1 −1/);
  await expect(row.locator(".line")).toHaveText([" keep", "-old", "+new"]);
});

test("every other kind of step says what it holds", async ({ page }) => {
  const todos = [
    { content: "Audit", status: "completed" },
    { content: "Ship", status: "in_progress" },
  ];
  const questions = [{ question: "Which rate?", options: [{ label: "Reduced" }, { label: "Full" }] }];
  const log = new Log()
    .user("<command-name>/review</command-name>\n<command-args>cart</command-args>")
    .model({ type: "thinking", thinking: "Perhaps **this**." })
    .tool("Grep", { pattern: "vat", path: "/shop/src" }, "src/a.js:3:vat = 7")
    .tool("Glob", { pattern: "*.css" }, "static/main.css")
    .tool("WebSearch", { query: "vat rates" }, "[Rates](https://example.com/rates)")
    .tool("WebFetch", { url: "https://example.com/vat", prompt: "Which?" }, "Seven.")
    .tool("TodoWrite", { todos }, "Updated.")
    .tool("ExitPlanMode", { plan: "# Steps\n1. Fix" }, "Approved.")
    .tool("AskUserQuestion", { questions }, "Reduced it is.")
    .tool("Skill", { skill: "release", args: "spring" }, "Launched.")
    .tool("mcp__tracker__close", { id: 388 }, '{"state":"closed"}')
    .tool("Novel", { depth: 3 }, "Fine.")
    .record({ type: "attachment", attachment: { type: "hook_success", hookName: "Stop", content: "Lint passed." } })
    .record({ type: "system", subtype: "compact_boundary", content: "Conversation compacted" })
    .record({
      type: "assistant",
      isApiErrorMessage: true,
      message: { content: [{ type: "text", text: "Overloaded" }] },
    })
    .record({ type: "brand-new", answer: 42 });
  await openLogs(page, log);
  for (const [name, shown] of [
    [/^Command \/review cart/, /cart/],
    [/^Thinking/, /Perhaps this\./],
    [/^Grep vat in src/, /src\/a.js:3:vat = 7/],
    [/^Glob \*.css/, /static\/main.css/],
    [/^WebSearch vat rates/, /Result\s*Rates\s*$/],
    [/^WebFetch https/, /Which\?.*Seven/s],
    [/^TodoWrite 1 of 2 done: Ship/, /Audit.*completed.*Ship.*in progress/],
    [/^ExitPlanMode/, /Plan\s*Steps\s*Fix.*Approved/s],
    [/^AskUserQuestion Which rate/, /Reduced.*Full.*Answer.*Reduced it is/],
    [/^Skill release spring/, /Launched/],
    [/^tracker › close id: 388/, /"state": "closed"/],
    [/^Novel depth: 3/, /Fine\./],
    [/^Hook Stop/, /Lint passed/],
    [/^Compaction/, /compacted/i],
    [/^API error.*Overloaded/, /Overloaded/],
    [/^Unknown/, /"answer": 42/],
  ] as const) {
    await expect((await open(page, name)).locator(".detail")).toContainText(shown);
    await page.keyboard.press("o");
  }
});

test("an image is shown", async ({ page }) => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: PIXEL } };
  await openLogs(page, new Log().user([{ type: "text", text: "Look." }, image]));
  await expect(transcript(page).getByRole("img")).toHaveJSProperty("naturalWidth", 1);
});

test("a step has copy, a link and its raw record", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await openExample(page);
  await press(page, /^Lead release audit/);
  const row = await open(page, /^Bash npm test/);
  await row.getByRole("button", { name: "Copy", exact: true }).click();
  await expect.poll(clipboard).toMatch(/^npm test\n\n.*cart/s);
  await row.getByRole("button", { name: "Raw record" }).click();
  await expect(row).toContainText(/agent-\w+\.jsonl, line \d+.*"parentUuid"/s);
  await row.getByRole("button", { name: "Copy link" }).click();
  await expect.poll(clipboard).toContain("&e=");

  const link = await clipboard();
  await page.getByRole("treegrid").getByText("Fix VAT rounding").click();
  await page.goto(link);
  await expect(selectedRow(page)).toContainText("npm test");
  await expect(selectedRow(page)).toBeInViewport();
});

test("a 15 MB result opens in pages", async ({ page }) => {
  const output = Array.from({ length: 250_000 }, (_, i) => `line ${i + 1} `.padEnd(60, ".")).join("\n");
  await openLogs(page, new Log().user("Go.").tool("Bash", { command: "make" }, output));
  const row = await open(page, /^Bash make/);
  await expect(row).toContainText("250,000 lines, 15 MB");
  await expect(row).not.toContainText("line 17 ");
  await press(page, "Show more");
  await press(page, "Next page");
  await expect(row).toContainText("line 251 ");
  await row.getByRole("spinbutton", { name: "Page" }).fill("1000");
  await page.keyboard.press("Enter");
  await expect(row).toContainText("line 250000 ");
});

test("a message links to where it arrived, and back", async ({ page }) => {
  const spawn = { name: "ada", team_name: "shop", description: "Review", prompt: "Review it." };
  const from = (sender: string, text: string) =>
    `<teammate-message teammate_id="${sender}">\n${text}\n</teammate-message>`;
  const detail = { status: "teammate_spawned", agentId: "aada", name: "ada", team_name: "shop" };
  const main = new Log().user("Go.").tool("Agent", spawn, "Spawned.", { detail });
  const ada = new Log("s1", "aada", 3).user(from("team-lead", "Review it."));
  ada.tool("SendMessage", { to: "team-lead", message: "It is fine." }, "Sent.");
  main.second = 9;
  await openLogs(page, main.user(from("ada", "It is fine.")), ada);
  await transcript(page).getByRole("link", { name: "Sent by ada" }).click();
  await expect(selectedRow(page)).toContainText(/SendMessage.*to team-lead/);
  await selectedRow(page).getByRole("link", { name: "Received by main" }).click();
  await expect(selectedRow(page)).toContainText(/Message.*from ada/);
});

test("abandoned and inherited steps are marked", async ({ page }) => {
  const origin = new Log().user("First.").reply("One.").user("Wrong turn.").reply("Two.");
  origin.user("Right turn.", { parentUuid: "s1--2" }).reply("Three.");
  const fork = new Log("s2", "", 60).user("Forked.", { parentUuid: "s1--2" });
  fork.lines.unshift(...origin.lines.slice(0, 2).map((line) => line.replace('"sessionId":"s1"', '"sessionId":"s2"')));
  await openLogs(page, origin, fork);
  await page.evaluate(() => location.assign("#s=s1"));
  await expect(rowWith(page, "abandoned")).toContainText(["Wrong turn.", "Two."]);
  await page.evaluate(() => location.assign("#s=s2"));
  await expect(rowWith(page, "inherited")).toContainText(["First.", "One."]);
});

test("hostile text stays text", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => /^https?:/.test(request.url()) && requests.push(request.url()));
  const hostile =
    '</script><img src=x onerror="document.title=1"> [click](javascript:document.title=1) ![pixel](https://example.invalid/p.png)';
  const log = new Log()
    .user(hostile)
    .tool("Write", { file_path: "/shop/a.html", content: hostile }, hostile)
    .tool("Bash", { command: hostile }, `\u001b]8;;javascript:1\u0007${hostile}`)
    .tool("WebFetch", { url: "javascript:document.title=1" }, hostile)
    .reply(`\`\`\`html\n${hostile}\n\`\`\`\n\nAnd ${hostile}`);
  await openLogs(page, log);
  for (const name of [/^Write/, /^Bash/, /^WebFetch/]) await press(page, name);
  await expect(rows(page).locator(".detail")).toContainText(Array(5).fill('<img src=x onerror="document.title=1">'));
  await expect(transcript(page).locator("img, script, a:not([href^='https://'], [href^='#'])")).toHaveCount(0);
  expect(await page.title()).not.toBe("1");
  expect(requests).toEqual([]);
});
