// The rows of one view, as far as they have been asked for.

import { signal } from "@preact/signals";
import { createRef } from "preact";
import { engine } from "../engine/engine";
import type { Anchor, Row, View, Window } from "../engine/messages";
import type { ListHandle } from "../widgets/VirtualList";

/** Rows asked for beyond those in view, and how many are kept before the distant ones are dropped. */
const MARGIN = 7;
const SCREEN = 22;
export const ROW_HEIGHT = 26;
const KEPT = 1500;
/** How much of what precedes a revealed row stays in view, in pixels. */
const LEAD = 52;

export const viewOf = (layout: View["layout"], focus = ""): View => ({ focus, layout, allOpen: false, filter: {} });

interface Shown {
  view: View;
  /** Undefined until the first answer. */
  total?: number;
  rows: Map<number, Row>;
  error?: string;
}

export class Listing {
  readonly shown;
  readonly list = createRef<ListHandle | null>();
  /** The view last asked for, which changes build on even before it is shown. */
  view: View;
  /** Where a list that is made only now should start. */
  start = 0;
  private range = { first: 0, end: 0 };
  private changing?: AbortController;
  private filling = false;

  constructor(
    readonly session: string,
    view: View,
  ) {
    this.view = view;
    this.shown = signal<Shown>({ view, rows: new Map() });
  }

  /** The row at the top of the list. */
  top(): Row | undefined {
    return this.shown.peek().rows.get(this.list.current?.top().index ?? 0);
  }

  /** Shows a view from its start, or from the anchor's row. */
  show(view: View, anchor?: Anchor, offset = 0): Promise<void> {
    return this.change(view, anchor, -MARGIN, ({ at }) => {
      this.start = at;
      this.list.current?.scrollTo(at, "start", offset);
    });
  }

  /** Shows a view at the row, or failing that the time, that is now at the top. */
  keepPlace(view: View): Promise<void> {
    const top = this.top();
    const { index, offset } = this.list.current?.top() ?? { index: 0, offset: 0 };
    if (!top || index + offset === 0) return this.show(view);
    return this.show(view, { agent: top.agent, step: top.step, time: top.time }, Math.min(offset, LEAD));
  }

  /** Shows a view that differs only below the top row. */
  keepScroll(view: View): Promise<void> {
    return this.change(view, undefined, this.range.first);
  }

  /** Brings a place into view, opening and unfiltering what hides it. */
  reveal(view: View, anchor: Anchor, found: (row: Row) => void): Promise<void> {
    return this.change(view, { ...anchor, reveal: true }, -MARGIN, ({ at, first, rows }) => {
      this.list.current?.scrollTo(at, "start", -LEAD);
      const row = rows[at - first];
      if (row) found(row);
    });
  }

  /** Reads the rows again after the files have changed. A list that was at its end follows it. */
  async refresh(): Promise<void> {
    const totalBefore = this.shown.peek().total;
    if (this.changing || totalBefore === undefined) return;
    const following = this.list.current?.atEnd() && this.range.first > 0;
    const top = this.top();
    const { index, offset } = this.list.current?.top() ?? { index: 0, offset: 0 };
    const anchor = top && index > 0 ? { agent: top.agent, step: top.step, time: top.time } : undefined;
    await this.change(this.view, anchor, -MARGIN, ({ at, total }) => {
      if (following && total > totalBefore) this.list.current?.scrollTo(total - 1, "end");
      else if (at !== index) this.list.current?.scrollTo(at, "start", offset);
    });
  }

  /** Told by the list which rows it draws. */
  readonly draws = (first: number, end: number): void => {
    this.range = { first, end };
    this.fill();
  };

  /** Returns a row, asking for it if need be. */
  async row(index: number): Promise<Row | undefined> {
    if (!this.shown.peek().rows.has(index)) await this.fetch(index - MARGIN, 2 * MARGIN);
    return this.shown.peek().rows.get(index);
  }

  /** `arrived` runs before the new rows are drawn, so that they are drawn once, in the right place. */
  private async change(
    view: View,
    anchor: Anchor | undefined,
    first: number,
    arrived?: (window: Window) => void,
  ): Promise<void> {
    this.changing?.abort();
    const changing = new AbortController();
    this.changing = changing;
    this.view = view;
    const count = Math.max(SCREEN, Math.ceil((this.list.current?.height() ?? 0) / ROW_HEIGHT) + MARGIN) + MARGIN;
    const request = { session: this.session, view, anchor, first, count, screen: true };
    try {
      const window = await engine.ask("rows", request, changing);
      this.view = window.view;
      this.changing = undefined;
      this.shown.value = { view: window.view, total: window.total, rows: new Map(numbered(window)) };
      arrived?.(window);
    } catch (cause) {
      if (changing.signal.aborted) return;
      this.changing = undefined;
      if (anchor?.reveal && this.shown.peek().total === undefined) await this.show(view);
      this.fail(cause);
    }
  }

  /** Asks for the drawn rows that are missing, one request at a time, so that fast scrolling skips what it passes. */
  async fill(): Promise<void> {
    const { rows, total = 0 } = this.shown.peek();
    if (this.filling || this.changing) return;
    let first = this.range.first;
    let end = Math.min(total, this.range.end);
    while (first < end && rows.has(first)) first++;
    while (first < end && rows.has(end - 1)) end--;
    if (first >= end) return;
    if (!rows.has(first - 1)) first -= 2 * MARGIN;
    if (!rows.has(end)) end += 2 * MARGIN;
    this.filling = true;
    const fetched = await this.fetch(first, end - first);
    this.filling = false;
    if (fetched) this.fill();
  }

  private async fetch(first: number, count: number): Promise<boolean> {
    const { view } = this.shown.peek();
    try {
      const window = await engine.ask("rows", { session: this.session, view, first, count });
      const now = this.shown.peek();
      if (now.view !== view) return true;
      const kept = [...now.rows].filter(([index]) => Math.abs(index - first) < KEPT);
      this.shown.value = { view, total: window.total, rows: new Map([...kept, ...numbered(window)]) };
      return true;
    } catch (cause) {
      this.fail(cause);
      return false;
    }
  }

  private fail(cause: unknown): void {
    this.shown.value = { ...this.shown.peek(), error: (cause as Error).message };
  }
}

const numbered = ({ first, rows }: Window) => rows.map((row, i) => [first + i, row] as const);
