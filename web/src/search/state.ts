// The search that is under way, and its hits.

import { signal } from "@preact/signals";
import { engine } from "../engine/engine";
import type { Hit, Query } from "../engine/messages";

/** The query whose hits are listed. A step that is revealed meanwhile highlights it. */
export const sought = signal<Query | undefined>(undefined);

export interface Results {
  hits: Hit[];
  running: boolean;
  more?: boolean;
  unreadable?: string[];
  error?: string;
}

export const results = signal<Results>({ hits: [], running: false });

/** Starts a search, whose hits replace the last one's as soon as it has any. The returned function cancels it. */
export function search(query: Query, session: string, limit: number): () => void {
  const abort = new AbortController();
  let hits: Hit[] = [];
  const report = (state: Omit<Results, "hits">) => {
    if (abort.signal.aborted) return;
    sought.value = state.error ? undefined : query;
    results.value = { ...state, hits };
  };
  const onPartial = (found: Hit[]) => {
    hits = hits.concat(found);
    report({ running: true });
  };
  results.value = { hits: results.peek().hits, running: true };
  engine.ask("search", { ...query, session, limit }, { signal: abort.signal, onPartial }).then(
    (answer) => report({ ...answer, running: false }),
    (cause: Error) => report({ running: false, error: cause.message }),
  );
  return () => abort.abort();
}

export function clearSearch(): void {
  sought.value = undefined;
  results.value = { hits: [], running: false };
}
