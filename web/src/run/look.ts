import { signal } from "@preact/signals";

/** How the user has zoomed, folded and chosen in one session's tabs. It outlasts going to another tab or session. */
export class Look {
  /** The time cursor, or 0. */
  readonly cursor = signal(0);
  /** The times in view, or null for the whole session. */
  readonly timeWindow = signal<[number, number] | null>(null);
  /** The nodes that the user has opened or closed. */
  readonly toggled = signal<ReadonlyMap<string, boolean>>(new Map());
  /** The node that the tree was last unfolded to show. */
  unfoldedFor = "";
  /** The agent that the chart of cost is zoomed to. */
  readonly costAgent = signal("");
  readonly fileFilter = signal("");
  readonly file = signal("");
}
