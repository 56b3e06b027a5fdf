// Ten times the usual sizes, each set against a tenth of itself: a ratio of 10 is growth in proportion.
import { rmSync } from "node:fs";
import { load, memory } from "./jobs";
import { BANYAN, generated, type Job, type Line, onPage, projectsOf, timeCommand } from "./rig";

const SHAPES = {
  history: "3 GB in 30,000 files",
  file: "A 3 GB file",
  agents: "5,000 agents",
  chain: "A chain 1,000 deep",
  events: "A million events",
};

async function measure(shape: string, size: number) {
  const folder = generated(shape, size);
  const command = timeCommand(BANYAN, ["tree", "--json", ...projectsOf(folder)]);
  return onPage(async (page) => {
    const { indexed, since } = await load(page, projectsOf(folder));
    return { command, page: shape === "history" ? indexed : await since("opened"), memory: await memory(page) };
  }).finally(() => rmSync(folder, { recursive: true }));
}

export const scale: Job = () => async () => {
  const lines: Line[] = [];
  for (const [shape, name] of Object.entries(SHAPES)) {
    const [tenth, whole] = [await measure(shape, 0.1), await measure(shape, 1)];
    lines.push(
      [`${name}: command`, whole.command, "ms", "", ["a tenth", tenth.command]],
      [`${name}: page`, whole.page, "ms", "", ["a tenth", tenth.page]],
      [`${name}: page's memory`, whole.memory, "MB", "", ["a tenth", tenth.memory]],
    );
  }
  return lines;
};
