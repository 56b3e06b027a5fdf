// A list that draws only the rows in view. Rows may have any height and may change it.
import type { ComponentChild, HTMLAttributes, RefObject } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { Heights } from "./heights";

export interface ListHandle {
  /** "nearest" moves as little as will show the row. `offset` is added to the resulting scroll position. */
  scrollTo(index: number, align?: "start" | "center" | "end" | "nearest", offset?: number): void;
  /** The row at the top of the view, and how many of its pixels are scrolled past. */
  top(): { index: number; offset: number };
  atEnd(): boolean;
  height(): number;
}

interface Props extends Omit<HTMLAttributes<HTMLDivElement>, "children" | "onScroll" | "ref"> {
  count: number;
  /** The usual height of a row. */
  estimate: number;
  /** The height of a row that is expected to be much taller, or 0. It spares drawing the rows that it pushes out of view. */
  guess?: (index: number) => number;
  /** Says that all rows have one height, so that drawing them again needs no measuring. */
  uniform?: boolean;
  /** The row to start at, and the likely height of the list, so that it need not be drawn twice. */
  start?: number;
  tall?: number;
  /** How many pixels of rows are drawn beyond each edge of the view. */
  overscan?: number;
  /** Returns exactly one keyed element, with no vertical margin. */
  row: (index: number) => ComponentChild;
  /** Measured heights are forgotten when this or the count changes. The top row keeps its index. */
  layout?: unknown;
  handle?: RefObject<ListHandle | null>;
  /** Told which rows are drawn, from first up to but not including end. */
  onRange?: (first: number, end: number) => void;
  /** Told the top row when the user scrolls, but not after scrollTo. */
  onUserScroll?: (index: number) => void;
}

/** Firefox collapses elements taller than 17.9 million pixels. A longer list scrolls proportionally faster. */
const MAX_HEIGHT = 15_000_000;

/** Keeps a point of one row at a point of the view while heights change around it. */
interface Anchor {
  index: number;
  /** From 0, the top of both the row and the view, to 1, the bottom of both. */
  along: number;
  offset: number;
}

export function VirtualList({
  count,
  estimate,
  guess,
  uniform,
  start = 0,
  tall = 0,
  overscan = 300,
  row,
  layout,
  handle,
  onRange,
  onUserScroll,
  ...rest
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const spacer = useRef<HTMLDivElement>(null);
  const rows = useRef<HTMLDivElement>(null);
  const heights = useMemo(() => new Heights(count, estimate), [count, estimate, layout]);
  const view = useRef({ anchor: { index: start, along: 0, offset: 0 } as Anchor, height: tall, scrollTop: 0 }).current;
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);

  const slack = () => Math.max(0, heights.startOf(count) - view.height);
  const scale = () => Math.max(1, slack() / (MAX_HEIGHT - view.height));
  const position = () => {
    const { along, offset } = view.anchor;
    const index = Math.min(view.anchor.index, count);
    return Math.max(0, Math.min(slack(), heights.startOf(index) + along * (heights.of(index) - view.height) + offset));
  };
  const topAt = (offset: number) => {
    const index = heights.indexAt(offset);
    return { index, offset: offset - heights.startOf(index) };
  };
  const range = () => {
    const top = position();
    return [
      heights.indexAt(top - overscan),
      Math.min(count, heights.indexAt(top + view.height + overscan) + 1),
    ] as const;
  };
  if (guess) {
    const reach = Math.ceil((view.height + overscan) / estimate);
    for (let i = Math.max(0, view.anchor.index - reach); i < Math.min(count, view.anchor.index + reach); i++) {
      if (heights.of(i) === estimate) heights.set(i, guess(i) || estimate);
    }
  }
  const [first, end] = range();

  const settle = () => {
    const box = scroller.current;
    if (!box?.clientHeight || !spacer.current || !rows.current) return;
    view.height = box.clientHeight;
    [...rows.current.children].forEach((child, i) => {
      heights.set(first + i, Math.max(1, child.getBoundingClientRect().height));
    });
    const top = position();
    const scrollTop = top / scale();
    spacer.current.style.height = `${Math.min(heights.startOf(count), MAX_HEIGHT)}px`;
    if (Math.abs(box.scrollTop - scrollTop) >= 1) box.scrollTop = scrollTop;
    view.scrollTop = box.scrollTop;
    rows.current.style.top = `${heights.startOf(first) - (scale() > 1 ? top - view.scrollTop : 0)}px`;
    const [newFirst, newEnd] = range();
    if (newFirst !== first || newEnd !== end) redraw();
  };
  const latestSettle = useRef(settle);
  latestSettle.current = settle;

  // Measuring forces a layout, which an empty list can leave to its ResizeObserver.
  useLayoutEffect(() => (count > 0 ? settle() : undefined), [first, end, heights, view.anchor, uniform || {}]);
  useLayoutEffect(() => onRange?.(first, end), [first, end, heights]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => latestSettle.current());
    for (const element of [scroller.current, rows.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  if (handle) {
    handle.current = {
      height: () => view.height,
      top: () => topAt(position()),
      atEnd: () => position() >= slack() - 2,
      scrollTo(index, align = "nearest", offset = 0) {
        const above = heights.startOf(index) < position();
        const below = heights.startOf(index + 1) > position() + view.height;
        if (align === "nearest" && above === below && view.height > 0) return;
        const taller = heights.of(index) > view.height;
        const along = { start: 0, center: taller ? 0 : 0.5, end: 1, nearest: above || taller ? 0 : 1 }[align];
        view.anchor = { index, along, offset };
        redraw();
      },
    };
  }

  const scrolled = () => {
    const scrollTop = scroller.current?.scrollTop ?? 0;
    if (scrollTop === view.scrollTop) return;
    const top = topAt(scrollTop * scale());
    // A leap to the end must stay there when the last rows turn out taller than the estimate.
    const leapt = scrollTop - view.scrollTop > view.height && scrollTop >= slack() / scale() - 2;
    view.scrollTop = scrollTop;
    view.anchor = leapt ? { index: count - 1, along: 1, offset: 0 } : { ...top, along: 0 };
    redraw();
    onUserScroll?.(top.index);
  };
  // A row that a click opens should grow downwards, away from the pointer.
  const anchorAtTop = () => {
    view.anchor = { ...topAt(position()), along: 0 };
  };

  return (
    <div
      {...rest}
      class={`virtual ${rest.class ?? ""}`}
      ref={scroller}
      onScroll={scrolled}
      onPointerDownCapture={anchorAtTop}
    >
      <div class="virtual-spacer" ref={spacer}>
        <div class="virtual-rows" ref={rows}>
          {Array.from({ length: end - first }, (_, i) => row(first + i))}
        </div>
      </div>
    </div>
  );
}
