// What a user does on the page, timed inside the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Locator, Page } from "@playwright/test";
import { drop, marked, openPage } from "../tests/support";
import { BANYAN, scratch } from "./rig";

/** No person drops a folder sooner than this after opening the page. */
export const FINDING_THE_FOLDER = 3000;

/** Drops files on a new page. Times are from the drop. */
export async function load(page: Page, paths: string[], pause = FINDING_THE_FOLDER) {
  await openPage(page);
  await page.waitForTimeout(pause);
  await drop(page, ...paths);
  const [ready, dropped] = [await marked(page, "ready"), await marked(page, "dropped")];
  const since = async (mark: string) => (await marked(page, mark)) - dropped;
  return { ready, dropped, listed: await since("listed"), indexed: await since("indexed"), since };
}

/** From starting the command to all the sessions on screen, in a browser that is already running. */
export async function openNatively(page: Page, paths: string[]): Promise<number> {
  const began = Date.now();
  const command = spawn(BANYAN, ["open", "--no-browser", "--port", "0", ...paths], { env: { HOME: scratch } });
  try {
    const [address] = await once(command.stdout, "data");
    await page.goto(String(address).trim());
    const listed = await marked(page, "listed");
    return (await page.evaluate(() => performance.timeOrigin)) + listed - began;
  } finally {
    command.kill();
  }
}

/** The longest task on the main thread since a time. The browser reports only those over 50 ms. */
export const longestTask = (page: Page, since: number) =>
  page.evaluate((from) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "longtask", buffered: true });
    return Math.max(0, ...observer.takeRecords().map((task) => (task.startTime >= from ? task.duration : 0)));
  }, since);

/** Megabytes of WebAssembly memory and of the page's JavaScript heap. */
export async function memory(page: Page): Promise<number> {
  const wasm = await page.workers()[0]?.evaluate("banyanMemory.buffer.byteLength");
  const heap = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  return (Number(wasm) + heap.usedSize) / 1e6;
}

/** Clicks, and returns the time until the page's last change before it fell quiet. */
export const timeClick = (target: Locator) =>
  target.evaluate(
    (element) =>
      new Promise<number>((resolve) => {
        const QUIET = 500;
        const began = performance.now();
        let last = began;
        const finish = () => {
          observer.disconnect();
          resolve(last - began);
        };
        let timer = setTimeout(finish, 10 * QUIET);
        const observer = new MutationObserver(() => {
          document.body.getBoundingClientRect(); // layout is part of the cost
          last = performance.now();
          clearTimeout(timer);
          timer = setTimeout(finish, QUIET);
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
        (element as HTMLElement).click();
      }),
  );

/** Searches for text that is nowhere, so that everything is read. */
export const search = (page: Page) =>
  page.getByLabel("Search transcripts").evaluate(
    (field: HTMLInputElement) =>
      new Promise<number>((resolve) => {
        const began = performance.now();
        let started = false;
        new MutationObserver(() => {
          const said = document.querySelector(".search-progress")?.textContent;
          if (said?.startsWith("Searching")) started = true;
          else if (started) resolve(performance.now() - began);
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
        field.value = "a phrase that no transcript holds";
        field.dispatchEvent(new InputEvent("input", { bubbles: true }));
      }),
  );

/** Moves about an open session with everything expanded. */
export async function read(page: Page) {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const elements = () => page.evaluate(() => document.querySelectorAll("*").length);
  await page.getByRole("treegrid").press("*");
  const expand = await timeClick(button("Open all agents"));
  let dom = await elements();

  const since = await page.evaluate(() => performance.now());
  await page.getByRole("list", { name: "Steps" }).hover();
  for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, 1500);
  await page.waitForTimeout(300);
  const scrolling = await longestTask(page, since);

  const jump = await timeClick(button("Next error"));
  const views: [string, number][] = [];
  for (const view of ["Timeline", "Side by side", "Nested"]) {
    views.push([view, await timeClick(button(view))]);
    dom = Math.max(dom, await elements());
  }
  const select = await timeClick(page.locator("[role=treegrid] [role=row]:not(.group)").nth(1));
  const zoom = await timeClick(button("Zoom in"));
  return { expand, jump, select, zoom, views, dom, scrolling };
}
