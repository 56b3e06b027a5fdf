import type { Bar as Drawn, TreeNode } from "../engine/messages";
import type { Scale } from "./axis";

/** Bars are drawn in a box this tall, and centred in their row. */
const HEIGHT = 22;

const clamp = (x: number, scale: Scale) => Math.max(-4, Math.min(scale.width + 4, x));

function boxes(list: number[] = [], origin: number, scale: Scale, top: number, height: number): string {
  let path = "";
  for (let i = 0; i < list.length; i += 2) {
    const left = clamp(scale.x(origin + (list[i] ?? 0)), scale);
    const width = Math.max(0.75, clamp(scale.x(origin + (list[i + 1] ?? 0)), scale) - left);
    path += `M${left.toFixed(1)} ${top}h${width.toFixed(2)}v${height}H${left.toFixed(1)}z`;
  }
  return path;
}

const marks = (list: number[] = [], origin: number, scale: Scale, shape: (x: string) => string) =>
  list.map((time) => shape(clamp(scale.x(origin + time), scale).toFixed(1))).join("");

/** The outline of each part of a bar, by its class. */
export function shapesOf(bar: Drawn, origin: number, scale: Scale): Record<string, string> {
  return {
    waiting: boxes(bar.waiting, origin, scale, 10, 2),
    tool: boxes(bar.tool, origin, scale, 6, 10),
    "back-off": boxes(bar.backOff, origin, scale, 9, 4),
    model: boxes(bar.model, origin, scale, 6, 10),
    critical: boxes(bar.critical, origin, scale, 18, 2),
    compaction: marks(bar.compactions, origin, scale, (x) => `M${x} 6l4 5l-4 5l-4-5z`),
    error: marks(bar.errors, origin, scale, (x) => `M${x} 6l-3-5h6z`),
  };
}

export function Shapes({ shapes, width }: { shapes: Record<string, string>; width: number }) {
  return (
    <svg class="bar" width={width} height={HEIGHT} aria-hidden="true">
      {Object.entries(shapes).map(([part, path]) => path && <path key={part} class={`bar-${part}`} d={path} />)}
    </svg>
  );
}

/** An agent with no steps to divide its time by still shows when it ran. */
export function wholeBar({ start, end }: TreeNode, scale: Scale): Record<string, string> {
  const inView = start && scale.x(start) <= scale.width && scale.x(end) >= 0;
  return { unknown: inView ? boxes([start, Math.max(start, end)], 0, scale, 6.5, 9) : "" };
}
