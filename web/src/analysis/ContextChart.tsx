import { useState } from "preact/hooks";
import type { AgentContext, ContextPoint } from "../engine/messages";
import { formatClock, formatCount, formatTokens } from "../format";
import { useRun } from "../run/view";
import { percent } from "./parts";

/** The outline of bars that stand side by side, each one unit wide, in a box whose y axis points up. */
export function bars(heights: number[], gap = 0): string {
  return heights.map((height, x) => (height > 0 ? `M${x} 0v${-height}h${1 - gap}V0z` : "")).join("");
}

function describe({ number, time, tokens, cached, rebuilt, afresh }: ContextPoint): string {
  const parts = [`${formatTokens(tokens)} tokens`, `${formatTokens(cached)} from the cache`];
  if (rebuilt) parts.push(`${formatTokens(rebuilt)} rebuilt`);
  if (afresh) parts.push("after a compaction");
  return `Response ${formatCount(number)} at ${formatClock(time)}: ${parts.join(", ")}`;
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** An agent's context by response. Choosing a bar shows that response. */
export function ContextChart({ context }: { context: AgentContext }) {
  const run = useRun();
  const { agent, points, peak, responses } = context;
  const [chosen, choose] = useState<number>();
  const slots = Math.max(points.length, 12);
  const gap = slots < 100 ? 0.1 : 0;
  const within = (index: number) => Math.max(0, Math.min(points.length - 1, index));
  const at = within(chosen ?? 0);
  const point = points[at];
  if (!point) return null;

  const under = (event: MouseEvent) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return within(Math.floor(((event.clientX - box.left) / box.width) * slots));
  };
  const show = (index: number, replace = false) => {
    choose(index);
    run.route.navigate({ agent, step: points[index]?.step }, { replace });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    show(within(at + move), true);
  };
  const layer = (name: string, height: (point: ContextPoint) => number) => (
    <path class={name} d={bars(points.map(height), gap)} />
  );

  return (
    <div>
      <div class="chart">
        <div class="chart-axis dim figure" aria-hidden="true">
          <span>{formatTokens(peak)}</span>
          <span>{formatTokens(peak / 2)}</span>
          <span>0</span>
        </div>
        <div
          class="chart-plot"
          role="slider"
          tabIndex={0}
          aria-label="Context size by response"
          aria-valuemin={1}
          aria-valuemax={responses}
          aria-valuenow={point.number}
          aria-valuetext={describe(point)}
          onPointerMove={(event) => choose(under(event))}
          onPointerLeave={() => choose(undefined)}
          onClick={(event) => show(under(event))}
          onKeyDown={onKeyDown}
        >
          <svg viewBox={`0 ${-peak} ${slots} ${peak}`} preserveAspectRatio="none" aria-hidden="true">
            {layer("new", ({ tokens }) => tokens)}
            {layer("rebuilt", ({ cached, rebuilt }) => (rebuilt ? cached + rebuilt : 0))}
            {layer("cached", ({ cached }) => cached)}
          </svg>
          {points.map(
            ({ step, afresh }, x) =>
              afresh && <i key={step} class="chart-compaction" style={{ left: percent(x / slots) }} />,
          )}
          {chosen !== undefined && (
            <i class="chart-cursor" style={{ left: percent(at / slots), width: percent(1 / slots) }} />
          )}
        </div>
      </div>
      <p class="swatches dim">
        {chosen === undefined ? (
          <>
            <span class="key cached">read from the cache</span>
            <span class="key new">new</span>
            <span class="key rebuilt">rebuilt</span>
            <span class="key compaction">compaction</span>
          </>
        ) : (
          describe(point)
        )}
      </p>
    </div>
  );
}
