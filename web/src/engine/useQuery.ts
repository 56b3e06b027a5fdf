import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "./engine";
import type { Answer, Name, Request } from "./queries";

export interface Asked<N extends Name> {
  /** The latest answer, which is kept while a newer one is on its way. */
  answer?: Answer<N>;
  error?: string;
  /** Whether the answer is to an earlier request, or there is none yet. */
  loading: boolean;
}

/** Asks whenever the request or what is loaded changes. A null request asks nothing. */
export function useQuery<N extends Name>(name: N, request: Request<N> | null): Asked<N> {
  const json = JSON.stringify(request);
  const revision = engine.revision.value;
  const [state, setState] = useState<{ json?: string; answer?: Answer<N>; error?: string }>({});
  useLayoutEffect(() => {
    if (request === null) return;
    const abort = new AbortController();
    engine.ask(name, request, { signal: abort.signal }).then(
      (answer) => setState({ json, answer }),
      (error: Error) => error.name === "AbortError" || setState({ json, error: error.message }),
    );
    return () => abort.abort();
  }, [name, json, revision]);
  if (request === null) return { loading: false };
  return { answer: state.answer, error: state.error, loading: state.json !== json };
}
