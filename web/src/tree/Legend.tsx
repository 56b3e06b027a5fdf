import { FoldHorizontal, Maximize2, X, ZoomIn, ZoomOut } from "lucide-preact";
import type { Bar, Moment, SessionTree, Status } from "../engine/messages";
import { formatClock, formatCount } from "../format";
import { type RunView, useRun } from "../run/view";
import { IconButton } from "../widgets/IconButton";
import { Axis, Scale } from "./axis";
import { Shapes, shapesOf } from "./Bar";
import { showCritical, shrinkGaps } from "./choices";
import "./legend.css";

const STATUSES: Status[] = ["spawning", "running", "completed", "failed", "stopped"];
const SAMPLE = new Scale(new Axis(0, 12, []), null, 12);
const KEYS: [string, Bar][] = [
  ["model", { model: [0, 12] }],
  ["tools", { tool: [0, 12] }],
  ["waiting", { waiting: [0, 12] }],
  ["back-off", { backOff: [0, 12] }],
  ["error", { errors: [6] }],
  ["compaction", { compactions: [6] }],
];

export function zoom(run: RunView, scale: Scale, factor: number): void {
  const x = scale.x(run.look.cursor.value);
  run.look.timeWindow.value = scale.zoomed(
    factor,
    run.look.cursor.value && x >= 0 && x <= scale.width ? x : scale.width / 2,
  );
}

export function showAll(run: RunView): void {
  run.look.timeWindow.value = null;
}

export function clearCursor(run: RunView): void {
  run.look.cursor.value = 0;
}

export function toggleCritical(): void {
  showCritical.value = !showCritical.value;
}

function toggleGaps(): void {
  shrinkGaps.value = !shrinkGaps.value;
}

function AtCursor({ moment }: { moment?: Moment }) {
  const run = useRun();
  const counts = STATUSES.flatMap((status) =>
    moment?.counts[status] ? `${formatCount(moment.counts[status])} ${status}` : [],
  );
  return (
    <div class="legend-moment">
      <IconButton icon={X} label="Clear the time cursor" onClick={() => clearCursor(run)} />
      <output class="clip" aria-label="At the time cursor">
        <strong>{formatClock(run.look.cursor.value)}</strong> {moment && (counts.join(" · ") || "no agent had started")}
      </output>
    </div>
  );
}

/** The strip under the tree: what the bars' parts mean, or how things stood at the cursor. */
export function Legend({ tree, scale, moment }: { tree: SessionTree; scale: Scale; moment?: Moment }) {
  const run = useRun();
  return (
    <div class="legend">
      {run.look.cursor.value ? (
        <AtCursor moment={moment} />
      ) : (
        <div class="legend-keys">
          {KEYS.map(([label, bar]) => (
            <span key={label} class={`legend-${label}`}>
              <Shapes shapes={shapesOf(bar, 0, SAMPLE)} width={SAMPLE.width} />
              {label}
            </span>
          ))}
          {tree.peak > 1 && (
            <span class="legend-levels">
              at work together: {tree.mean.toFixed(1)} on average, {formatCount(tree.peak)} at most
            </span>
          )}
        </div>
      )}
      <button
        type="button"
        class="legend-critical"
        aria-pressed={showCritical.value}
        title="The chain of work that set the wall time"
        onClick={toggleCritical}
      >
        critical path
      </button>
      {tree.gaps && (
        <IconButton icon={FoldHorizontal} label="Shrink idle gaps" pressed={shrinkGaps.value} onClick={toggleGaps} />
      )}
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(run, scale, 0.5)} />
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(run, scale, 2)} />
      <IconButton icon={Maximize2} label="Show the whole session" onClick={() => showAll(run)} />
    </div>
  );
}
