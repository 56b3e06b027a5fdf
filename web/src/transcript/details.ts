// Which rows are open, and what they show.

import { signal } from "@preact/signals";
import { engine } from "../engine/engine";
import type { Detail, Query, Row, RowID, Subject } from "../engine/messages";

interface How {
  raw?: boolean;
  find?: Query;
}

export interface Opened extends How {
  detail?: Detail;
  error?: string;
}

export class Details {
  /** By row key. Null is a row that the user closed. */
  private readonly chosen = signal(new Map<string, Opened | null>());

  private readonly rows = new Map<string, Row>();

  constructor(private readonly session: string) {}

  /** What the user chose for a row, if anything. */
  choice(row: Row): Opened | null | undefined {
    return this.chosen.value.get(keyOf(row));
  }

  of(row: Row, chosen = this.chosen.peek().get(keyOf(row))): Opened | null {
    return chosen === undefined ? (row.detail ? { detail: row.detail } : null) : chosen;
  }

  /** Opens a row once its content is there, so that the list moves only once. */
  async open(row: Row, how: How = {}): Promise<void> {
    this.set(row, await this.load(row, how));
  }

  async load(place: RowID, how: How): Promise<Opened> {
    try {
      return { ...how, detail: await engine.ask("detail", this.subject(place, how)) };
    } catch (cause) {
      return { ...how, error: (cause as Error).message };
    }
  }

  async toggle(row: Row): Promise<void> {
    if (this.of(row)) this.set(row, null);
    else await this.open(row);
  }

  /** Reads an open row again, after more of it has been written. */
  reopen(row: Row): void {
    const opened = this.chosen.peek().get(keyOf(row));
    if (opened) this.open(row, { raw: opened.raw, find: opened.find });
  }

  /** Reads every open row again, after a file was rewritten. */
  reopenAll(): void {
    for (const row of this.rows.values()) this.reopen(row);
  }

  /** Shows another page of one block. */
  async turn(row: Row, block: number, page: number): Promise<void> {
    const before = this.of(row);
    try {
      const turned = await engine.ask("page", { ...this.subject(row, before ?? {}), block, page });
      const opened = this.of(row);
      if (!opened?.detail || opened.raw !== before?.raw) return;
      this.set(row, { ...opened, detail: { ...opened.detail, blocks: opened.detail.blocks.with(block, turned) } });
    } catch (cause) {
      this.set(row, { error: (cause as Error).message });
    }
  }

  /** The whole text of one block, or of the row. */
  async text(row: Row, block = -1): Promise<string> {
    const { output } = await engine.askWithOutput("copy", { ...this.subject(row, this.of(row) ?? {}), block });
    return output.text();
  }

  private subject({ agent, step }: RowID, { raw, find }: How): Subject {
    return { session: this.session, agent, step, raw, find };
  }

  set(row: Row, opened: Opened | null): void {
    this.rows.set(keyOf(row), row);
    this.chosen.value = new Map(this.chosen.peek()).set(keyOf(row), opened);
  }
}

/** An agent's block and its brief and result share a key, but open apart. */
const keyOf = (row: Row) => `${row.type} ${row.key}`;
