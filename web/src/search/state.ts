// The search that is under way, its hits, and the way through them.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { createRef } from "preact";
import { engine } from "../engine/engine";
import type { Hit, Query } from "../engine/messages";
import { drops } from "../intake/follow";
import { route } from "../route";
import { rewrites } from "../sessions/listing";
import type { ListHandle } from "../widgets/VirtualList";

/** How long typing must pause before a search starts, and how many hits it lists before it asks. */
const TYPING_PAUSE = 100;
const FIRST_LIMIT = 500;

/** The query whose hits are listed. A step that is revealed meanwhile highlights it. */
export const sought = signal<Query | undefined>(undefined);

export interface Results {
  /** An earlier query's stay listed until the new one has some, so that the list does not flicker. */
  hits: Hit[];
  running: boolean;
  more?: boolean;
  unreadable?: string[];
  unquoted?: string;
  error?: string;
}

type Place = Pick<Hit, "session" | "agent" | "step">;

export const placeOf = ({ session, agent, step }: Place): Place => ({ session, agent, step });

export const isAt = (hit: Hit, place?: Place) =>
  hit.step === place?.step && hit.agent === place.agent && hit.session === place.session;

export class SearchState {
  readonly text = signal("");
  readonly regex = signal(false);
  readonly everywhere = signal(true);
  readonly results = signal<Results>({ hits: [], running: false });
  readonly list = createRef<ListHandle | null>();

  private readonly limit = signal(FIRST_LIMIT);
  private readonly session = computed(() => (this.everywhere.value ? "" : route.session.value));
  private readonly repeats = signal(0);
  /** The revision of the files that was last searched. */
  private readonly searched = signal(0);
  /** Whether the listed hits are those of the query in the field. */
  private answered = false;
  /** The hit last gone to. "Next" counts from it after the reader has moved to some other step. */
  private visited?: Place;
  /** A move that was asked for before the query had hits. */
  private waiting?: 1 | -1;

  /** Searches whenever the query changes or files are dropped or rewritten, until the returned function is called. */
  connect(): () => void {
    const stop = effect(() => {
      const query = { text: this.text.value, regex: this.regex.value };
      const session = this.session.value;
      const limit = this.limit.value;
      this.repeats.value;
      drops.value;
      rewrites.value;
      return untracked(() => this.start(query, session, limit));
    });
    return () => {
      stop();
      sought.value = undefined;
    };
  }

  /** Whether a running session has grown since the search. */
  isOutdated(): boolean {
    return !this.results.value.running && this.searched.value !== engine.revision.value;
  }

  type(text: string): void {
    this.visited = undefined;
    this.waiting = undefined;
    batch(() => {
      this.text.value = text;
      this.limit.value = FIRST_LIMIT;
    });
    this.list.current?.scrollTo(0, "start");
  }

  findMore(): void {
    this.limit.value *= 10;
  }

  repeat(): void {
    this.repeats.value++;
  }

  open(hit: Hit): void {
    this.visited = hit;
    route.navigate(placeOf(hit));
  }

  /** Opens the next hit or the one before, as soon as the query has any. */
  go(by: 1 | -1): void {
    if (!this.answered) {
      this.waiting = by;
      return;
    }
    const { hits } = this.results.peek();
    const selected = hits.findIndex((hit) => isAt(hit, route.address.peek()));
    const from = selected >= 0 ? selected : hits.findIndex((hit) => isAt(hit, this.visited));
    const index = from < 0 && by < 0 ? hits.length - 1 : (from + by + hits.length) % hits.length;
    const hit = hits[index];
    if (!hit) return;
    this.open(hit);
    this.list.current?.scrollTo(index);
  }

  /** The returned function cancels the search. */
  private start(query: Query, session: string, limit: number): (() => void) | undefined {
    this.answered = false;
    if (!query.text) {
      sought.value = undefined;
      this.results.value = { hits: [], running: false };
      return;
    }
    this.results.value = { hits: this.results.peek().hits, running: true };
    const abort = new AbortController();
    const timer = setTimeout(() => this.ask(query, session, limit, abort.signal), TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }

  private async ask(query: Query, session: string, limit: number, signal: AbortSignal): Promise<void> {
    let hits: Hit[] = [];
    const report = (state: Omit<Results, "hits">) => {
      if (signal.aborted) return;
      sought.value = state.error ? undefined : query;
      this.show({ ...state, hits });
    };
    const onPartial = (found: Hit[]) => {
      hits = hits.concat(found);
      report({ running: true });
    };
    const begin = () => {
      hits = [];
      this.searched.value = engine.revision.peek();
    };
    begin();
    try {
      const answer = await engine.ask("search", { ...query, session, limit }, { signal, onPartial, onRepeat: begin });
      report({ ...answer, running: false });
    } catch (cause) {
      report({ running: false, error: (cause as Error).message });
    }
  }

  private show(results: Results): void {
    this.results.value = results;
    this.answered = true;
    const by = this.waiting;
    // Going backwards starts from the last hit, which is known only at the end.
    if (!by || (by < 0 && results.running)) return;
    this.waiting = undefined;
    this.go(by);
  }
}
