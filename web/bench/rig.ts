// What all the jobs share: inputs, the browser, and a way to time a command.
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../tests/browsers";

/** A figure, the target for it, and what it is set against. */
export type Line = [
  job: string,
  figure: number,
  unit: string,
  target: string,
  yardstick?: [name: string, figure: number],
];

/** Prepares its input, and returns one run. */
export type Job = () => () => Promise<Line[]>;

export const BANYAN = resolve("../dist/banyan");
export const scratch = mkdtempSync(join(tmpdir(), "banyan-bench-"));
export const browser = await chromium.launch(chromiumOptions());
export const projectsOf = (folder: string) => [join(folder, "projects")];

/** Writes invented sessions of a shape that example/generate knows, or the example. */
export function generated(shape: string, scale = 1): string {
  const folder = join(scratch, `${shape}-${scale}`);
  const program = shape === "example" ? ["./example", folder] : ["./example/generate", shape, folder, String(scale)];
  execFileSync("go", ["run", ...program], { cwd: "..", stdio: "ignore" });
  return folder;
}

export function timeCommand(program: string, args: string[], env: Record<string, string> = {}): number {
  const home = mkdtempSync(join(scratch, "home-")); // so that no tool can find the user's own sessions
  const began = performance.now();
  execFileSync(program, args, { env: { HOME: home, ...env }, cwd: home, stdio: "ignore" });
  return performance.now() - began;
}

export async function onPage<T>(job: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  return job(page).finally(() => page.close());
}
