// What the tests of sharing have in common: a session with things to hide, the dialog, and the two servers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { freePort } from "./ports";
import { drop, openPage, writeFolder } from "./support";

// Put together here so that scanners of source code do not take it for a real one.
const TOKEN = ["ghp", "Zq8Lw3Xv7Rt2Mn5Bk9Hd4Js6Fg1Yc0PaUeTi"].join("_");
export const SECRETS = [TOKEN.slice(-16), "Tr0ub4dor3x", "qmarsh", "quentin@"];
const HOSTILE = [
  '</script><script>window.ran = true</script><img src="https://example.test/a.png" onerror="window.ran = true">',
  "![b](https://example.test/b.png) [run](javascript:window.ran=true) \u001b]0;title\u0007\u001b[2J",
].join("\n\n");

/** A session as Claude Code logs it: main > "Audit pricing" > "Trace VAT". */
export function sessionFiles(id: string, topic: string): Record<string, string> {
  let count = 0;
  const record = (type: string, content: unknown, agentId?: string, more = {}) => {
    const usage = { input_tokens: 20_000, output_tokens: 1000 };
    const answer = { id: `msg-${id}-${count}`, model: "claude-haiku-4-5", usage, stop_reason: "end_turn" };
    count += 1;
    return JSON.stringify({
      type,
      uuid: `${id}-${count}`,
      sessionId: id,
      cwd: "/home/qmarsh/shop",
      timestamp: new Date(Date.UTC(2026, 10, 10, 9, 0, count)).toISOString(),
      isSidechain: agentId !== undefined,
      agentId,
      message: { role: type, content, ...(type === "assistant" ? answer : {}) },
      ...more,
    });
  };
  const say = (text: string, agent?: string) => record("assistant", [{ type: "text", text }], agent);
  const call = (n: number, name: string, input: object, agent?: string) =>
    record("assistant", [{ type: "tool_use", id: `toolu_${id}_${n}`, name, input }], agent);
  const result = (n: number, content: string, agent?: string, agentId?: string) =>
    record("user", [{ type: "tool_result", tool_use_id: `toolu_${id}_${n}`, content }], agent, {
      toolUseResult: { agentId, status: "completed" },
    });
  const audit = `audit-${id}`;
  const trace = `trace-${id}`;
  const main = [
    record("user", `Review the ${topic} for quentin@mailbox.org`),
    record("assistant", [{ type: "thinking", thinking: "A private thought." }]),
    call(1, "Agent", { description: "Audit pricing", prompt: "Audit the prices with Tr0ub4dor3x." }),
  ];
  const middle = [
    record("user", "Audit the prices with Tr0ub4dor3x.", audit),
    call(2, "Bash", { command: `GITHUB_TOKEN=${TOKEN} cat /home/qmarsh/.env` }, audit),
    result(2, `DB_PASSWORD=Tr0ub4dor3x\n${TOKEN.slice(0, 12)}\u001b[31m${TOKEN.slice(12)}`, audit),
    call(3, "mcp__crm__find", { query: JSON.stringify({ note: `a\n${TOKEN}` }) }, audit),
    result(3, "Nightjar is the customer.", audit),
    call(4, "Agent", { description: "Trace VAT", prompt: "Trace the VAT." }, audit),
  ];
  const inner = [record("user", "Trace the VAT.", trace), say(`VAT is added twice.\n\n${HOSTILE}`, trace)];
  middle.push(result(4, "It is added twice.", audit, trace), say("Prices are a fifth too high.", audit));
  main.push(result(1, "Prices are a fifth too high.", undefined, audit), say(`The ${topic} needs a fix.`));
  const lines = (records: string[]) => `${records.join("\n")}\n`;
  return {
    [`${id}.jsonl`]: lines(main),
    [`${id}/subagents/agent-${audit}.jsonl`]: lines(middle),
    [`${id}/subagents/agent-${trace}.jsonl`]: lines(inner),
  };
}

/** Opens the page with the session "first" loaded and open. */
export async function openSession(page: Page, url?: string): Promise<void> {
  await openPage(page, url);
  await drop(page, writeFolder(test.info().outputPath("first"), sessionFiles("first", "checkout")));
  await expect(treeRows(page)).toHaveCount(3);
}

export const treeRows = (page: Page) => page.getByRole("treegrid").locator("[aria-level]");

/** Opens the dialog, and waits until it has looked through the session. */
export async function openDialog(page: Page): Promise<Locator> {
  await page.getByRole("banner").or(page.locator("header")).getByRole("button", { name: "Share" }).click();
  const dialog = page.getByRole("dialog", { name: "Share" });
  await expect(dialog.getByRole("button", { name: "HTML" })).toBeEnabled();
  return dialog;
}

/** Presses a button that downloads, and returns the file's path and text. */
export async function download(button: Locator): Promise<{ path: string; text: string }> {
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  const path = test.info().outputPath("downloads", file.suggestedFilename());
  await file.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

/** Presses "Create link" in the open dialog, and returns the new link. */
export async function pressCreateLink(dialog: Locator): Promise<string> {
  const field = dialog.getByRole("textbox", { name: "Link" });
  const [earlier = "none"] = await field.evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => value));
  await dialog.getByRole("button", { name: "Create link" }).click();
  await expect(field).not.toHaveValue(earlier);
  return field.inputValue();
}

/** Presses "Revoke" inside an element, and confirms. */
export async function revokeIn(place: Locator): Promise<void> {
  await place.getByRole("button", { name: "Revoke", exact: true }).click();
  await place.getByRole("button", { name: "Revoke for good" }).click();
}

export interface Server {
  url: string;
  /** The ids of the links that it stores. */
  stored(): string[];
}

/** A test with a `banyan serve` of its own, which takes uploads without a token. */
export const servedTest = test.extend<{ server: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use, info) => {
    const store = info.outputPath("links");
    const child = spawn("../dist/banyan", ["serve", "--addr", "127.0.0.1:0", "--store", store], {
      env: { HOME: info.outputPath("home") },
    });
    const [line] = await once(createInterface(child.stdout), "line");
    await use({ url: line.slice(line.indexOf("http")), stored: () => readdirSync(store) });
    child.kill();
  },
});

/** Runs what `make worker` built in workerd, with its bucket in a folder. */
export async function startWorker(state: string, token: string): Promise<{ url: string; stop(): void }> {
  const port = await freePort();
  const settings = [`WORKER_PORT=${port}`, `WORKER_TOKEN=${token}`, `WORKER_STATE=${state}`];
  // In a group of its own, since wrangler starts further processes.
  const { pid } = spawn("make", ["-f", "worker.mk", "worker-run", ...settings], {
    cwd: "..",
    detached: true,
    stdio: "ignore",
  });
  const stop = () => {
    if (pid) process.kill(-pid, "SIGKILL");
  };
  const worker = { url: `http://127.0.0.1:${port}`, stop };
  try {
    await expect(() => fetch(`${worker.url}/api/info`)).toPass({ timeout: 30_000 });
  } catch (cause) {
    worker.stop();
    throw cause;
  }
  return worker;
}
