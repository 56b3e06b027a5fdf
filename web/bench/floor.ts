// The floor: only listing and reading some files in the browser, by handles and in joined batches.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { marked, startDrop } from "../tests/support";
import { FINDING_THE_FOLDER } from "./jobs";

function readDrops(): void {
  const BATCH = 6 << 20;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    performance.mark("banyan:dropped");
    const reads: Promise<unknown>[] = [];
    let batch: Blob[] = [];
    let size = 0;
    const flush = () => {
      const blob = new Blob(batch);
      const read = () => blob.arrayBuffer().then(() => {});
      reads.push(reads.at(-3)?.then(read) ?? read()); // three at a time
      [batch, size] = [[], 0];
    };
    const take = async (handle?: FileSystemHandle | null): Promise<unknown> => {
      if (handle instanceof FileSystemDirectoryHandle)
        return Promise.all((await Array.fromAsync(handle.values())).map(take));
      const file = await (handle as FileSystemFileHandle).getFile();
      for (let at = 0; at < file.size; at += BATCH) {
        batch.push(file.size > BATCH ? file.slice(at, at + BATCH) : file);
        size += Math.min(BATCH, file.size - at);
        if (size >= BATCH) flush();
      }
    };
    await Promise.all([...(event.dataTransfer?.items ?? [])].map((item) => item.getAsFileSystemHandle?.().then(take)));
    flush();
    await Promise.all(reads);
    performance.mark("banyan:indexed");
  });
}

export async function floor(page: Page, paths: string[]): Promise<number> {
  const file = resolve("../.cache/floor.html");
  writeFileSync(file, "<!doctype html><title>The floor</title>");
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(readDrops);
  await page.waitForTimeout(FINDING_THE_FOLDER);
  await startDrop(page, ...paths);
  return (await marked(page, "indexed")) - (await marked(page, "dropped"));
}
