// A list that draws only the rows in view. Rows may have any height and may change it.
import type { ComponentChild, HTMLAttributes, RefObject, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { Heights } from "./heights";
import { type Align, Viewport } from "./viewport";

export interface ListHandle {
  /** "nearest" moves as little as will show the row. `offset` is added to the resulting scroll position. */
  scrollTo(index: number, align?: Align, offset?: number): void;
  /** The row at the top of the view, and how many of its pixels are scrolled past. */
  top(): { index: number; offset: number };
  atEnd(): boolean;
  /** Whether any of a row is in view. */
  inView(index: number): boolean;
  height(): number;
}

interface Props extends Omit<HTMLAttributes<HTMLDivElement>, "children" | "onScroll" | "onKeyDown" | "ref"> {
  count: number;
  /** The usual height of a row. */
  estimate: number;
  /** The height of a row that should be much taller, or 0. It spares drawing the rows that it pushes out of view. */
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
  /** Home, End and the page keys scroll the list, unless this prevents the default. */
  onKeyDown?: (event: TargetedKeyboardEvent<HTMLDivElement>) => void;
}

/** How much of the view's height a page key scrolls, so that a few lines stay in sight. */
const PAGE = 0.875;

/** Where a key leads, if anywhere. A Mac has Command and an arrow for the two ends. */
function moveOf(event: KeyboardEvent): "start" | "end" | "up" | "down" | undefined {
  const { key, metaKey, shiftKey, altKey, ctrlKey, target } = event;
  if (key === " " && target === event.currentTarget) return shiftKey ? "up" : "down";
  if (shiftKey || altKey || (target as Element).matches("input, textarea, select")) return undefined;
  if (key === "Home" || (metaKey && key === "ArrowUp")) return "start";
  if (key === "End" || (metaKey && key === "ArrowDown")) return "end";
  if (key === "PageUp" && !ctrlKey) return "up";
  if (key === "PageDown" && !ctrlKey) return "down";
  return undefined;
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
  onKeyDown,
  ...rest
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const spacer = useRef<HTMLDivElement>(null);
  const rows = useRef<HTMLDivElement>(null);
  const heights = useMemo(() => new Heights(count, estimate), [count, estimate, layout]);
  const view = useMemo(() => new Viewport(heights, start, tall), []);
  view.heights = heights;
  const pending = useRef({
    /** The element is yet to be scrolled to the view's position, so its scrollTop says nothing of the user. */
    move: true,
    /** The user has scrolled, and onUserScroll is yet to be told. */
    report: false,
  }).current;
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);

  if (guess) {
    const reach = Math.ceil((view.height + overscan) / estimate);
    for (let i = Math.max(0, view.anchor.index - reach); i < Math.min(count, view.anchor.index + reach); i++) {
      if (heights.of(i) === estimate) heights.set(i, guess(i) || estimate);
    }
  }
  const [first, end] = view.range(overscan);

  const followUser = (box: HTMLElement) => {
    // A change of height moves scrollTop too, and Safari's goes below 0 as the list bounces.
    const scrollTop = Math.max(0, box.scrollTop);
    if (pending.move || box.clientHeight !== view.height || scrollTop === view.scrollTop) return;
    view.follow(scrollTop);
    pending.report = true;
    redraw();
  };
  const settle = () => {
    const box = scroller.current;
    if (!box?.clientHeight || !spacer.current || !rows.current) {
      pending.move = true; // a hidden element forgets its scrollTop
      view.rest();
      return;
    }
    followUser(box);
    view.height = box.clientHeight;
    [...rows.current.children].forEach((child, i) => {
      heights.set(first + i, Math.max(1, child.getBoundingClientRect().height));
    });
    spacer.current.style.height = `${view.scrollHeight()}px`;
    const resting = view.restingScrollTop();
    if (!view.scrolling && Math.abs(box.scrollTop - resting) >= 1) box.scrollTop = resting;
    pending.move = false;
    view.scrollTop = Math.max(0, box.scrollTop);
    rows.current.style.top = `${view.placeOf(first)}px`;
    const [newFirst, newEnd] = view.range(overscan);
    if (newFirst !== first || newEnd !== end) {
      redraw();
    } else if (pending.report) {
      pending.report = false;
      onUserScroll?.(view.top().index);
    }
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
  // When the row that has the focus is no longer drawn, the list takes it, so that the next key still scrolls.
  const hadFocus = rest.tabIndex !== undefined && scroller.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
  });

  const scrollTo: ListHandle["scrollTo"] = (index, align = "nearest", offset = 0) => {
    if (align === "nearest" && view.shows(index)) return;
    view.moveTo(index, align, offset);
    pending.move = true;
    redraw();
  };
  if (handle) {
    handle.current = {
      height: () => view.height,
      top: () => view.top(),
      atEnd: () => view.atEnd(),
      inView: (index) => view.inView(index),
      scrollTo,
    };
  }

  // The browser's own End glides to where the end was thought to be before the last rows were measured,
  // and the rest of a glide that PageDown began would be added to a Home pressed soon after.
  const keyed = (event: TargetedKeyboardEvent<HTMLDivElement>) => {
    onKeyDown?.(event);
    const move = moveOf(event);
    if (!move || event.defaultPrevented || count === 0) return;
    event.preventDefault();
    if (move === "up" || move === "down") {
      event.currentTarget.scrollBy(0, (move === "up" ? -PAGE : PAGE) * view.height);
      followUser(event.currentTarget);
    } else {
      scrollTo(move === "start" ? 0 : count - 1, move);
      pending.report = true;
    }
  };
  const rested = (event: Event) => {
    followUser(event.currentTarget as HTMLElement);
    view.rest();
    settle();
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the caller gives the role
    <div
      {...rest}
      class={`virtual ${rest.class ?? ""}`}
      ref={scroller}
      onScroll={(event) => followUser(event.currentTarget)}
      onScrollEnd={rested}
      onKeyDown={keyed}
      // A row that a click opens should grow downwards, away from the pointer.
      onPointerDownCapture={() => view.anchorAtTop()}
    >
      <div class="virtual-spacer" ref={spacer}>
        <div class="virtual-rows" ref={rows}>
          {Array.from({ length: end - first }, (_, i) => row(first + i))}
        </div>
      </div>
    </div>
  );
}
