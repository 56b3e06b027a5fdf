// Every feature after loading, on the page and with the command, each set against loading the same files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { drop, marked, openPage } from "../tests/support";
import { BANYAN, generated, type Job, type Line, onPage, projectsOf, scratch, timeCommand } from "./rig";

async function timed(job: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await job();
  return performance.now() - began;
}

async function onThePage(page: Page, url: string, paths: string[]): Promise<Record<string, number>> {
  const button = (name: string) => page.getByRole("button", { name }).last();
  const save = (name: string) => timed(() => Promise.all([page.waitForEvent("download"), button(name).click()]));
  await openPage(page, url);
  const times = {
    load: await timed(() => drop(page, ...paths).then(() => marked(page, "opened"))),
    findings: await timed(async () => {
      await page.getByRole("tab", { name: "Findings" }).click();
      await page.locator(".finding, [role=tabpanel] .empty:has-text('No findings')").first().waitFor();
    }),
    redaction: await timed(async () => {
      await button("Share").click();
      await button("HTML").click({ trial: true });
    }),
    Markdown: await save("Markdown"),
    HTML: await save("HTML"),
    bundle: await save("Bundle"),
  };
  let link = "";
  const share = await timed(async () => {
    await button("Create link").click();
    link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  });
  const opening = await onPage((recipient) => recipient.goto(link).then(() => marked(recipient, "opened")));
  return { ...times, "a link": share, "opening the link": opening };
}

function withTheCommand(url: string, paths: string[]): Record<string, number> {
  const run = (...args: string[]) => timeCommand(BANYAN, [...args, ...paths]);
  return {
    load: run("tree"),
    findings: run("findings"),
    search: run("search", "--json", "a phrase that no transcript holds"),
    Markdown: run("export", "-o", "out.md"),
    HTML: run("export", "-o", "out.html"),
    bundle: run("export", "--format", "bundle"),
    "a link": run("share", "--server", url),
  };
}

const linesOf = (where: string, { load = 0, ...rest }: Record<string, number>) =>
  Object.entries(rest).map(([name, took]): Line => [`${where}: ${name}`, took, "ms", "", ["loading", load]]);

export const features: Job = () => {
  const inputs = { Example: generated("example"), "100 MB": generated("session", 0.2) };
  return async () => {
    const server = spawn(BANYAN, ["serve", "--addr", "127.0.0.1:0", "--store", join(scratch, "links")]);
    try {
      const url = String(await once(server.stdout, "data")).match(/http:\S+/)?.[0] ?? "";
      const lines: Line[] = [];
      for (const [name, folder] of Object.entries(inputs)) {
        lines.push(...linesOf(`${name}, page`, await onPage((page) => onThePage(page, url, projectsOf(folder)))));
        lines.push(...linesOf(`${name}, command`, withTheCommand(url, projectsOf(folder))));
      }
      return lines;
    } finally {
      server.kill();
    }
  };
};
