// Drives the system's WebKitGTK through WebDriver. Playwright can drive only a WebKit that it has built itself.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { webkitDriverPath } from "./browsers";
import { freePort } from "./ports";
import { test as base } from "./shell";

/** The key under which WebDriver gives an element's id. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function send<T>(method: "POST" | "DELETE", url: string, body?: object): Promise<T> {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message}`);
  return value;
}

export class WebKit {
  constructor(private readonly session: string) {}

  async goto(url: string): Promise<void> {
    await this.post("url", { url });
  }

  /** Runs a function in the page. It can use nothing of the test but its arguments. */
  evaluate<A extends unknown[], T>(run: (...args: A) => T, ...args: A): Promise<Awaited<T>> {
    return this.post("execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  /** Waits for an element that matches the selector and holds the text, and returns its id. */
  async find(selector: string, text = ""): Promise<string> {
    const first = (selector: string, text: string): unknown =>
      [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text) && !e.matches(":disabled"));
    let id = "";
    await expect(async () => {
      const found = (await this.evaluate(first, selector, text)) as Record<string, string> | null;
      id = found?.[ELEMENT] ?? "";
      if (id) return;
      const shown = await this.text();
      throw new Error(`No ${selector} holds "${text}". The page shows:\n${shown}`);
    }).toPass({ timeout: 30_000 });
    return id;
  }

  /** All the text of the app, without that of the page's scripts. */
  text(): Promise<string> {
    return this.evaluate(() => document.getElementById("app")?.textContent ?? "");
  }

  async click(selector: string, text = ""): Promise<void> {
    await this.post(`element/${await this.find(selector, text)}/click`, {});
  }

  /** Types into a field. A file input takes paths, one on each line. */
  async type(selector: string, text: string): Promise<void> {
    await this.post(`element/${await this.find(selector)}/value`, { text });
  }

  async resize(width: number, height: number): Promise<void> {
    await this.post("window/rect", { width, height });
  }

  private post<T>(command: string, body: object): Promise<T> {
    return send("POST", `${this.session}/${command}`, body);
  }
}

export const test = base.extend<{ webkit: WebKit }, { webkitDriver: string }>({
  webkitDriver: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, worker) => {
      const port = await freePort();
      const home = `${worker.project.outputDir}/webkit-home-${worker.workerIndex}`;
      mkdirSync(home, { recursive: true });
      const command = ["--auto-servernum", "--server-args=-screen 0 1440x900x24", "dbus-run-session"];
      // In a group of its own, so that the X server and the bus end with it.
      const driver = spawn("xvfb-run", [...command, webkitDriverPath(), "--host=127.0.0.1", `--port=${port}`], {
        env: { PATH: process.env.PATH, HOME: home, TMPDIR: home },
        detached: true,
        stdio: "ignore",
      });
      await once(driver, "spawn");
      const url = `http://127.0.0.1:${port}`;
      try {
        await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000 });
        await use(url);
      } finally {
        if (driver.pid) process.kill(-driver.pid);
      }
    },
    { scope: "worker" },
  ],
  // With no options, the driver starts the MiniBrowser that was built with it.
  webkit: async ({ webkitDriver }, use) => {
    const { sessionId } = await send<{ sessionId: string }>("POST", `${webkitDriver}/session`, { capabilities: {} });
    const session = `${webkitDriver}/session/${sessionId}`;
    const webkit = new WebKit(session);
    await webkit.resize(1440, 900);
    await use(webkit);
    await send("DELETE", session);
  },
});
