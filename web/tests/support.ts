// What every browser test does to the page. Paths are relative to web/, where the tests run.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";

export const offlineURL = pathToFileURL(resolve("../dist/banyan.html")).href;

/** Waits for one of the page's performance marks, and returns its time. */
export function marked(page: Page, name: string): Promise<number> {
  return page.evaluate(
    (mark) =>
      new Promise<number>((found) => {
        new PerformanceObserver((list) => {
          const [entry] = list.getEntriesByName(mark);
          if (entry) found(entry.startTime);
        }).observe({ type: "mark", buffered: true });
      }),
    `banyan:${name}`,
  );
}

export async function openPage(page: Page, url = offlineURL): Promise<void> {
  await page.goto(url);
  await marked(page, "ready");
}

/** Drops files and folders as a file manager would, without waiting for them to load. */
export async function startDrop(page: Page, ...paths: string[]): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** Drops files and folders, and waits until all is read. */
export async function drop(page: Page, ...paths: string[]): Promise<void> {
  await page.evaluate(() => performance.clearMarks("banyan:indexed"));
  await startDrop(page, ...paths);
  await marked(page, "indexed");
}

export async function openExample(page: Page, url = offlineURL): Promise<void> {
  await openPage(page, url);
  await page.getByRole("button", { name: "Open an example" }).click();
  await marked(page, "opened");
}

/** Writes files under a folder, such as test.info().outputPath("projects"), and returns the folder. */
export function writeFolder(folder: string, files: Record<string, string>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Makes a file look as if it was last changed long ago. */
export const age = (path: string) => utimesSync(path, 1e9, 1e9);

export const searchField = (page: Page) => page.getByRole("searchbox", { name: "Search transcripts" });

export const hits = (page: Page) => page.getByRole("navigation", { name: "Hits" }).getByRole("link");
