// The time axis of the bars: real time, except that long idle gaps are shrunk.

type Stretch = [number, number];

/** A shrunk gap takes this share of the busy time, and all of them together at most the second. */
const GAP_SHARE = 0.02;
const GAPS_SHARE = 0.25;
const NARROWEST = 20;

/** Maps x, which must rise, to y along straight lines, with a slope of 1 beyond the ends. */
function interpolate(xs: number[], ys: number[], x: number): number {
  let low = 0;
  let high = xs.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((xs[middle] ?? 0) <= x) low = middle;
    else high = middle - 1;
  }
  const [x0 = 0, y0 = 0, x1 = x0, y1 = y0] = [xs[low], ys[low], xs[low + 1], ys[low + 1]];
  return y0 + (x - x0) * (x1 > x0 && x >= x0 ? (y1 - y0) / (x1 - x0) : 1);
}

/** Positions are milliseconds of busy time. */
export class Axis {
  private readonly times: number[];
  private readonly positions = [0];
  readonly length: number;

  constructor(
    readonly start: number,
    readonly end: number,
    readonly gaps: Stretch[],
  ) {
    const busy = gaps.reduce((sum, [from, to]) => sum - (to - from), end - start);
    const shrunk = busy * Math.min(GAP_SHARE, GAPS_SHARE / gaps.length);
    this.times = [start, ...gaps.flat(), end];
    let position = 0;
    this.times.slice(1).forEach((time, i) => {
      const real = time - (this.times[i] ?? 0);
      position += i % 2 ? Math.min(real, shrunk) : real;
      this.positions.push(position);
    });
    this.length = Math.max(position, 1);
  }

  positionOf = (time: number) => interpolate(this.times, this.positions, time);
  timeAt = (position: number) => interpolate(this.positions, this.times, position);
}

/** The part of an axis that is in view, across some pixels. */
export class Scale {
  private readonly from: number;
  /** Milliseconds of busy time in a pixel. */
  readonly grain: number;

  constructor(
    readonly axis: Axis,
    /** In real time. Null shows everything. */
    readonly window: Stretch | null,
    readonly width: number,
  ) {
    const [from = 0, to = axis.length] = window?.map(axis.positionOf) ?? [];
    this.from = from;
    this.grain = Math.max(to - from, 1) / Math.max(width, 1);
  }

  x = (time: number) => (this.axis.positionOf(time) - this.from) / this.grain;
  timeAt = (x: number) => this.axis.timeAt(this.from + x * this.grain);

  /** The window that shows what now lies between two pixels, kept within the session. */
  between(left: number, right: number): Stretch | null {
    const span = Math.max(NARROWEST, (right - left) * this.grain);
    if (span >= this.axis.length) return null;
    const from = Math.max(0, Math.min(this.axis.length - span, this.from + left * this.grain));
    return [this.axis.timeAt(from), this.axis.timeAt(from + span)];
  }

  /** Zooms in by a factor, keeping the time at a pixel in its place. */
  zoomed = (factor: number, x: number) => this.between(x - x / factor, x + (this.width - x) / factor);
  panned = (pixels: number) => this.between(pixels, this.width + pixels);
}

const MINUTE = 60e3;
const STEPS = [
  ...[10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 10e3, 15e3, 30e3],
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440].map((minutes) => minutes * MINUTE),
];
const TICK_SPACE = 76;

const two = (n: number) => String(n).padStart(2, "0");

/** Round local times, far enough apart to be read, none of them inside a gap. */
export function ticksOf(scale: Scale): { x: number; label: string }[] {
  const step = STEPS.find((ms) => ms >= scale.grain * TICK_SPACE) ?? 1440 * MINUTE;
  const ticks = [];
  let day = new Date(scale.axis.start).toDateString();
  for (let x = 0; x < scale.width; ) {
    const earliest = scale.timeAt(x);
    const zone = new Date(earliest).getTimezoneOffset() * MINUTE;
    const time = Math.ceil((earliest - zone) / step) * step + zone;
    const gap = scale.axis.gaps.find(([from, to]) => from < time && time < to);
    x = Math.max(x, scale.x(gap?.[1] ?? time));
    if (gap) {
      x += 0.01;
      continue;
    }
    const date = new Date(time);
    let label = `${two(date.getHours())}:${two(date.getMinutes())}`;
    if (step < MINUTE) label += `:${two(date.getSeconds())}`;
    if (step < 1000) label += (date.getMilliseconds() / 1000).toFixed(2).slice(1);
    if (date.toDateString() !== day)
      label = `${date.toLocaleDateString(undefined, { month: "short", day: "numeric" })} ${label}`;
    day = date.toDateString();
    const room = label.length * 6.5 + 4;
    if (x + room <= scale.width) ticks.push({ x, label });
    x += room + 10;
  }
  return ticks;
}
