// What the tests of the shell share: the example on disk, the served page, and ways to find what is shown.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { writeFolder } from "./support";
import type { Log } from "./transcripts";

export const exampleZip = resolve("../.cache/example.zip");

export const test = base.extend<{ servedURL: string }, { exampleFolder: string }>({
  exampleFolder: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, worker) => {
      const folder = resolve(worker.project.outputDir, `example-${worker.workerIndex}`);
      execFileSync("go", ["run", "./example", folder], { cwd: ".." });
      await use(resolve(folder, "projects"));
    },
    { scope: "worker" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  servedURL: async ({}, use, info) => {
    const server = spawn("../dist/banyan", ["serve", "--addr", "127.0.0.1:0", "--store", info.outputPath("links")]);
    const [said] = await once(server.stdout, "data");
    await use(`${String(said).match(/http:\S+/)?.[0]}/`);
    server.kill();
  },
});

/** Writes logs into a folder of the running test. */
export const writeLogs = (name: string, ...logs: Log[]) =>
  writeFolder(
    test.info().outputPath(name),
    Object.fromEntries(logs.map((log) => [log.path, `${log.lines.join("\n")}\n`])),
  );

export const treeRows = (page: Page) => page.getByRole("treegrid").getByRole("row");
export const treeRow = (page: Page, text: string) => treeRows(page).filter({ hasText: text });
export const sessionLinks = (page: Page) => page.getByRole("navigation", { name: "Sessions" }).getByRole("link");
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
