// The page of `banyan open`, whose engine is the command. Each run has a home folder of its own.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { download, openDialog, pressCreateLink, revokeIn, SECRETS, sessionFiles } from "./share";
import { button, sessionLinks, test, treeRow, writeLogs } from "./shell";
import { marked, openPage, startDrop, writeFolder } from "./support";
import { highlights, Log, rowWith } from "./transcripts";

const running: ChildProcess[] = [];
test.afterEach(() => {
  for (const command of running.splice(0)) command.kill();
});

async function start(args: string[], variables = {}): Promise<string> {
  const env = { HOME: test.info().outputPath("home"), PATH: "", ...variables };
  const command = spawn(resolve("../dist/banyan"), args, { env });
  running.push(command);
  const [said] = await once(command.stdout, "data");
  return String(said).split("\n")[0] ?? "";
}

const open = (path: string, variables = {}) => start(["open", path, "--no-browser", "--port", "0"], variables);

/** A log whose first record is some seconds old. */
const recent = (session: string, seconds: number) =>
  new Log(session, "", Math.round((Date.now() - Date.UTC(2026, 10, 10, 9)) / 1000) - seconds);

test("banyan alone opens the browser on the clients' folders, and puts no token in a command line", async ({
  page,
}) => {
  writeLogs("home/.claude/projects/shop", new Log("s1").user("Count the pears").reply("Nine."));
  const tools = writeFolder(test.info().outputPath("tools"), { "xdg-open": '#!/bin/sh\necho "$@" > "$HOME/opened"\n' });
  await once(spawn("chmod", ["+x", `${tools}/xdg-open`]), "exit");
  const address = await start([], { PATH: tools });
  const opened = () => readFileSync(test.info().outputPath("home/opened"), "utf8").trim();
  await expect(() => expect(opened()).toMatch(/^file:/)).toPass();
  expect(opened()).not.toContain(new URL(address).searchParams.get("token"));
  expect(statSync(new URL(opened())).mode & 0o077).toBe(0);
  await page.goto(opened());
  await expect(rowWith(page, "Nine.")).toBeVisible();
  for (const mark of ["ready", "dropped", "listed", "indexed", "opened"]) await marked(page, mark);
  expect(page.workers()).toEqual([]);
  await page.reload();
  await expect(rowWith(page, "Nine.")).toBeVisible();
});

test("sessions come, grow, wait and go as their files do", async ({ page }) => {
  await openPage(page, await start(["open", "--no-browser", "--port", "0"]));
  await expect(page.getByText("Sessions will appear here")).toBeVisible();
  const log = recent("live", 60).user("Paint the fence").model({ type: "tool_use", id: "c", name: "Bash", input: {} });
  const folder = writeLogs("home/.claude/projects/shop", log, new Log("old").user("Mow the lawn").reply("Mown."));
  await expect(sessionLinks(page)).toHaveText([/fence.*Running/, /lawn/]);
  await sessionLinks(page).first().click();
  log.user([{ type: "tool_result", tool_use_id: "c", content: "ok" }]).reply("Which colour?");
  appendFileSync(`${folder}/live.jsonl`, `${log.lines.slice(2).join("\n")}\n`);
  await expect(rowWith(page, "Which colour?")).toBeVisible();
  await expect(sessionLinks(page).first()).toContainText("Waiting for you");
  await expect(page).toHaveTitle("(1) Paint the fence · Banyan");
  rmSync(`${folder}/old.jsonl`);
  await expect(sessionLinks(page)).toHaveCount(1);
  await startDrop(page, folder);
  await expect(page.getByRole("status").filter({ hasText: "banyan open PATH" })).toBeVisible();
  running[0]?.kill();
  await expect(page.getByRole("alert")).toContainText("Banyan has stopped.");
});

test("every tab, search, prices and the resume command work", async ({ page, context, exampleFolder }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, await open(exampleFolder));
  await expect(treeRow(page, "Audit pricing")).toBeVisible();
  for (const [tab, text] of Object.entries({
    Findings: "cache",
    Cost: "Cache read",
    Time: "model",
    Files: "total.ts",
  })) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(page.getByRole("tabpanel")).toContainText(text);
  }
  await button(page, "Copy resume command").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^cd '.*' && claude --resume [\w-]+$/);
  await page.getByRole("button", { name: /at list prices/ }).click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Load a price table").click();
  await (await chooser).setFiles({
    name: "p.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("model,input,output\nx,1,1"),
  });
  await expect(page.getByRole("dialog")).toContainText("matches no loaded model");
  await page.keyboard.press("Escape");
  await page.getByLabel("Search transcripts").fill("idempotencyKey");
  await page
    .getByRole("link", { name: /idempotencyKey/ })
    .first()
    .click();
  await expect.poll(() => highlights(page)).toContain("idempotencyKey");
});

test("an export is redacted, and a link is made and revoked on BANYAN_SERVER", async ({ page, browser }) => {
  const said = await start(["serve", "--addr", "127.0.0.1:0"], { BANYAN_UPLOAD_TOKEN: "open-sesame" });
  const server = said.match(/http:\S+/)?.[0] ?? "";
  const folder = writeFolder(test.info().outputPath("shop"), sessionFiles("first", "checkout"));
  await openPage(page, await open(folder, { BANYAN_SERVER: server, BANYAN_UPLOAD_TOKEN: "open-sesame" }));
  const dialog = await openDialog(page);
  const exported = await download(dialog.getByRole("button", { name: "HTML" }));
  expect(exported.text).not.toContain(new URL(page.url()).searchParams.get("token"));
  const link = await pressCreateLink(dialog);
  expect(link.startsWith(`${server}/s/`)).toBe(true);
  const tokens = test.info().outputPath("home/.config/banyan/delete-tokens");
  expect(readdirSync(tokens)).toHaveLength(1);

  const recipient = await browser.newPage();
  for (const address of [`file://${exported.path}`, link]) {
    await recipient.goto(address);
    await treeRow(recipient, "Audit pricing").click();
    await expect(rowWith(recipient, "cat /home")).toBeVisible();
    for (const secret of SECRETS) await expect(recipient.locator("#app")).not.toContainText(secret);
  }
  await revokeIn(dialog);
  await expect.poll(() => readdirSync(tokens)).toHaveLength(0);
  await recipient.reload();
  await expect(recipient.getByRole("heading")).toContainText("revoked");
  await recipient.close();
});
