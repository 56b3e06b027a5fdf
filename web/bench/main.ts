// Times the page and the command beside their yardsticks, in turns, and prints medians. Run by `make bench`.
import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { join, relative } from "node:path";
import { features } from "./features";
import { floor } from "./floor";
import { indexing } from "./indexing";
import { load, longestTask, memory, openNatively, read, search } from "./jobs";
import { BANYAN, browser, generated, type Job, type Line, onPage, projectsOf, scratch, timeCommand } from "./rig";
import { scale } from "./scale";

const { DATA = "", CCUSAGE = "", RUNS = "5", JOBS = "history,indexing,session,large" } = process.env;
const history = join(DATA, "history");

/** Copies the session with the most bytes into a folder of its own. */
function largestSession(): string {
  const sizes = new Map<string, number>();
  const files = readdirSync(join(history, "projects"), { recursive: true, encoding: "utf8" });
  const sessionOf = (file: string) =>
    file
      .split("/")
      .slice(0, 2)
      .join("/")
      .replace(/\.jsonl$/, "");
  for (const file of files) {
    sizes.set(sessionOf(file), (sizes.get(sessionOf(file)) ?? 0) + statSync(join(history, "projects", file)).size);
  }
  const [largest = ""] = [...sizes].reduce((a, b) => (b[1] > a[1] ? b : a));
  const filter = (path: string) => {
    const session = sessionOf(relative(join(history, "projects"), path));
    return session === largest || largest.startsWith(session);
  };
  cpSync(join(history, "projects"), join(scratch, "largest/projects"), {
    recursive: true,
    filter,
    preserveTimestamps: true,
  });
  return join(scratch, "largest");
}

const ccusage = (folder: string) =>
  timeCommand(process.execPath, [CCUSAGE, "session", "--json", "--offline"], { CLAUDE_CONFIG_DIR: folder });

const jobs: Record<string, Job> = {
  history: () => async () => {
    const least: Line[4] = ["the floor", await onPage((page) => floor(page, projectsOf(history)))];
    const peer: Line[4] = ["ccusage", ccusage(history)];
    const command = timeCommand(BANYAN, ["tree", "--json", ...projectsOf(history)]);
    const opened = await onPage((page) => openNatively(page, projectsOf(history)));
    const cold = await onPage((page) => load(page, projectsOf(history), 0));
    return onPage(async (page) => {
      const { ready, dropped, listed, indexed } = await load(page, projectsOf(history));
      return [
        ["Page size", statSync("../dist/banyan.html").size / 1e6, "MB", "< 7"],
        ["Page ready", ready, "ms", "< 500"],
        ["History: first sessions", listed, "ms", "≤ 0.50×", least],
        ["History: all totals", indexed, "ms", "≤ 1.50×", least],
        ["History: all totals", indexed, "ms", "≤ 0.33×", peer],
        ["History: all totals, dropped as the page opens", cold.indexed, "ms", "", least],
        ["History: longest task over 50 ms", await longestTask(page, dropped), "ms", "0"],
        ["History: memory", await memory(page), "MB", ""],
        ["History: search", await search(page), "ms", "≤ 1.50×", least],
        ["History: banyan tree --json", command, "ms", "≤ 0.10×", peer],
        [
          "History: banyan open, from the command to the sessions",
          opened,
          "ms",
          "≤ 0.33×",
          ["a drop", cold.dropped + cold.indexed],
        ],
      ];
    });
  },
  indexing: () => async () => {
    const { index, parse } = await onPage((page) => indexing(page, projectsOf(history)));
    return [["History: indexing from memory", index, "ms", "≤ 0.50×", ["JSON.parse", parse]]];
  },
  session:
    (folder = largestSession()) =>
    async () => {
      const peer: Line[4] = ["ccusage", ccusage(folder)];
      return onPage(async (page) => {
        const opened = await (await load(page, projectsOf(folder))).since("opened");
        await page.waitForTimeout(1000);
        const { expand, jump, select, zoom, views, dom, scrolling } = await read(page);
        return [
          ["Largest session: tree", opened, "ms", "≤ 0.33×", peer],
          ["Largest session: open all agents", expand, "ms", "< 50"],
          ["Largest session: jump to an error", jump, "ms", "< 50"],
          ["Largest session: select an agent", select, "ms", ""],
          ...views.map(([view, took]): Line => [`Largest session: view ${view}`, took, "ms", "< 50"]),
          ["Largest session: zoom", zoom, "ms", ""],
          ["Largest session: most elements", dom, "", "< 5000"],
          ["Largest session: scrolling task over 50 ms", scrolling, "ms", "0"],
        ];
      });
    },
  large:
    (folder = generated("session")) =>
    async () => {
      const peer: Line[4] = ["ccusage", ccusage(folder)];
      return onPage(async (page) => [
        ["500 MB session: tree", await (await load(page, projectsOf(folder))).since("opened"), "ms", "≤ 0.25×", peer],
        ["500 MB session: memory", await memory(page), "MB", "< 250"],
      ]);
    },
  features,
  scale,
};

const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[figures.length >> 1] ?? Number.NaN;
const shown = (figure: number, unit: string) => `${figure.toFixed(figure > 0 && figure < 10 ? 2 : 0)} ${unit}`.trim();

console.log(`Medians of ${RUNS} runs. Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0]?.model}.\n`);
console.log("| Job | Banyan | Against | Ratio | Target |\n|---|--:|---|--:|---|");
try {
  for (const [name, prepare] of Object.entries(jobs)) {
    if (!JOBS.split(",").includes(name)) continue;
    const run = prepare();
    const runs: Line[][] = [];
    while (runs.length < Number(RUNS)) runs.push(await run());
    runs[0]?.forEach(([job, , unit, target, yardstick], i) => {
      const figure = median(runs.map((lines) => lines[i]?.[1] ?? Number.NaN));
      const other = median(runs.map((lines) => lines[i]?.[4]?.[1] ?? Number.NaN));
      const against = yardstick ? `${yardstick[0]}, ${shown(other, unit)} | ${(figure / other).toFixed(2)}×` : " | ";
      console.log(`| ${job} | ${shown(figure, unit)} | ${against} | ${target} |`);
    });
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
