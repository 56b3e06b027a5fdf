import type { RefObject } from "preact";
import { useMemo } from "preact/hooks";
import type { Bars } from "../engine/messages";
import { formatClock, formatDuration } from "../format";
import { type RunView, useRun } from "../run/view";
import { type Scale, ticksOf } from "./axis";

const HEIGHT = 16;

function concurrencyPath({ origin, levels = [] }: Bars, peak: number, scale: Scale): string {
  let path = `M-1 ${HEIGHT}`;
  for (let i = 0; i < levels.length; i += 2) {
    const x = Math.max(-1, Math.min(scale.width, scale.x(origin + (levels[i] ?? 0))));
    path += `H${x.toFixed(1)}V${(HEIGHT * (1 - (levels[i + 1] ?? 0) / Math.max(peak, 1))).toFixed(1)}`;
  }
  return `${path}V${HEIGHT}z`;
}

export function placeCursor(run: RunView, scale: Scale, x: number): void {
  run.look.cursor.value = Math.round(Math.max(scale.axis.start, Math.min(scale.axis.end, scale.timeAt(x))));
}

/** The head of the bars: local times, how many agents were at work, and the handle of the time cursor. */
export function Ruler({
  scale,
  bars,
  peak,
  box,
}: {
  scale: Scale;
  bars?: Bars;
  peak: number;
  box: RefObject<HTMLDivElement | null>;
}) {
  const run = useRun();
  const { start, end, gaps } = scale.axis;
  const ticks = useMemo(() => (start ? ticksOf(scale) : []), [scale]);
  const scrub = (event: PointerEvent) =>
    placeCursor(run, scale, event.clientX - (box.current?.getBoundingClientRect().left ?? 0));
  if (!start) {
    return (
      <div class="tree-time ruler" ref={box}>
        <span class="ruler-tick">No times are on record</span>
      </div>
    );
  }
  return (
    <div
      class="tree-time ruler"
      ref={box}
      role="slider"
      tabIndex={0}
      aria-label="Time cursor"
      aria-valuemin={start}
      aria-valuemax={end}
      aria-valuenow={run.look.cursor.value || start}
      aria-valuetext={run.look.cursor.value ? formatClock(run.look.cursor.value) : "not set"}
      title="Drag to see who was doing what. The grey area is how many agents were at work."
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
      }}
      onKeyDown={(event) => {
        const x = run.look.cursor.value ? scale.x(run.look.cursor.value) : 0;
        const to = { ArrowLeft: x - 4, ArrowRight: x + 4, Home: 0, End: scale.width }[event.key];
        if (to === undefined) return;
        event.preventDefault();
        placeCursor(run, scale, to);
      }}
    >
      <svg class="ruler-levels" width={scale.width} height={HEIGHT} aria-hidden="true">
        {bars && <path d={concurrencyPath(bars, peak, scale)} />}
      </svg>
      {ticks.map(({ x, label }) => (
        <span key={x} class="ruler-tick" style={{ left: `${x}px` }}>
          {label}
        </span>
      ))}
      {gaps.map(([from, to]) => {
        const left = Math.max(0, scale.x(from));
        const right = Math.min(scale.width, scale.x(to));
        const style = { left: `${left}px`, width: `${right - left}px` };
        return (
          right - left >= 2 && (
            <span key={from} class="ruler-gap" style={style} title={`Idle for ${formatDuration(to - from)}`} />
          )
        );
      })}
    </div>
  );
}

/** What lies across all rows: the ticks' lines, the shrunk gaps and the time cursor. */
export function Backdrop({ scale }: { scale: Scale }) {
  const run = useRun();
  const [lines, gaps] = useMemo(() => {
    const tall = (x: number) => `M${Math.round(x) + 0.5} 0v9999`;
    const inView = (time: number) => Math.max(0, Math.min(scale.width, scale.x(time)));
    return [
      scale.axis.start ? ticksOf(scale).map(({ x }) => tall(x)) : [],
      scale.axis.gaps.map(([from, to]) => `${tall(inView(from))}H${Math.round(inView(to)) + 0.5}V0z`),
    ];
  }, [scale]);
  const x = scale.x(run.look.cursor.value);
  return (
    <div class="tree-backdrop tree-columns" aria-hidden="true">
      <div class="tree-time">
        <svg aria-hidden="true">
          <path class="backdrop-gaps" d={gaps.join("")} />
          <path class="backdrop-lines" d={lines.join("")} />
        </svg>
        {run.look.cursor.value > 0 && x >= 0 && x <= scale.width + 1 && (
          <span class="tree-cursor" style={{ left: `${x}px` }} />
        )}
      </div>
    </div>
  );
}
