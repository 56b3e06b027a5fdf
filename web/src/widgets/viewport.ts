// Which part of a long list is in view, while the heights of its rows become known.
import type { Heights } from "./heights";

export type Align = "start" | "center" | "end" | "nearest";

/** Firefox collapses elements taller than 17.9 million pixels. A longer list scrolls proportionally faster. */
const MAX_HEIGHT = 15_000_000;
/** Within this many pixels of the top, the rows catch up with the scroll bar, so that both arrive together. */
const CATCH_UP = 200;

/** Keeps a point of one row at a point of the view while heights change around it. */
interface Anchor {
  index: number;
  /** From 0, the top of both the row and the view, to 1, the bottom of both. */
  along: number;
  offset: number;
}

/**
 * Setting an element's scrollTop ends the browser's smooth or momentum scrolling. So while the user scrolls, the
 * position among the rows may drift from scrollTop, and the rows are drawn that much higher or lower.
 */
export class Viewport {
  anchor: Anchor;
  /** The element's, when it was last read. */
  scrollTop = 0;
  /** From the user's first scroll event until the browser says that scrolling has ended. */
  scrolling = false;

  constructor(
    public heights: Heights,
    start: number,
    public height: number,
  ) {
    this.anchor = { index: start, along: 0, offset: 0 };
  }

  private total(): number {
    return this.heights.startOf(this.heights.count);
  }

  private slack(): number {
    return Math.max(0, this.total() - this.height);
  }

  private scale(): number {
    return Math.max(1, this.slack() / (MAX_HEIGHT - this.height));
  }

  /** How many pixels of rows lie above the view. */
  position(): number {
    const { along, offset } = this.anchor;
    const index = Math.min(this.anchor.index, this.heights.count);
    const wanted = this.heights.startOf(index) + along * (this.heights.of(index) - this.height) + offset;
    return Math.max(0, Math.min(this.slack(), wanted));
  }

  /** The scrollTop at which there is no drift. */
  restingScrollTop(): number {
    return this.position() / this.scale();
  }

  /** The height to scroll through, so that the scroll bar and the rows reach their ends together. */
  scrollHeight(): number {
    const drift = this.scrolling ? this.restingScrollTop() - this.scrollTop : 0;
    return Math.min(this.total(), MAX_HEIGHT) - drift;
  }

  /** Where a row is drawn in what scrolls. */
  placeOf(index: number): number {
    return this.heights.startOf(index) - Math.round(this.position() - this.scrollTop);
  }

  top(): { index: number; offset: number } {
    const position = this.position();
    const index = this.heights.indexAt(position);
    return { index, offset: position - this.heights.startOf(index) };
  }

  atEnd(): boolean {
    return this.position() >= this.slack() - 2;
  }

  /** The rows to draw, from the first up to but not including the second. */
  range(overscan: number): [number, number] {
    const position = this.position();
    const last = this.heights.indexAt(position + this.height + overscan);
    return [this.heights.indexAt(position - overscan), Math.min(this.heights.count, last + 1)];
  }

  inView(index: number): boolean {
    const [first, end] = this.range(0);
    return first <= index && index < end;
  }

  /** Whether a row is wholly in view, or fills the view. */
  shows(index: number): boolean {
    const above = this.heights.startOf(index) < this.position();
    const below = this.heights.startOf(index + 1) > this.position() + this.height;
    return above === below && this.height > 0;
  }

  moveTo(index: number, align: Align, offset: number): void {
    const above = this.heights.startOf(index) < this.position();
    const taller = this.heights.of(index) > this.height;
    const along = { start: 0, center: taller ? 0 : 0.5, end: 1, nearest: above || taller ? 0 : 1 }[align];
    this.anchor = { index, along, offset };
    this.scrolling = false;
  }

  /** Makes rows that change their height grow downwards. */
  anchorAtTop(): void {
    this.anchor = { ...this.top(), along: 0 };
  }

  /** Moves as far as the user has scrolled the element. */
  follow(scrollTop: number): void {
    const moved = scrollTop - this.scrollTop;
    const before = this.position();
    let position = Math.max(0, before + moved * this.scale());
    if (moved < 0 && Math.min(position, scrollTop) < CATCH_UP) position = (before * scrollTop) / this.scrollTop;
    this.scrollTop = scrollTop;
    this.scrolling = true;
    // A leap to the end must stay there when the last rows turn out taller than the estimate.
    if (moved > this.height && position >= this.slack() - 2) {
      this.anchor = { index: this.heights.count - 1, along: 1, offset: 0 };
      return;
    }
    // Rows that come into view are yet to be measured, so the anchor is on the side that they move towards.
    const rising = moved < 0 && position > 0;
    const index = this.heights.indexAt(rising ? position + this.height : position);
    this.anchor = { index, along: 0, offset: position - this.heights.startOf(index) };
  }

  rest(): void {
    if (this.scrolling && this.anchor.along === 0) this.anchorAtTop();
    this.scrolling = false;
  }
}
