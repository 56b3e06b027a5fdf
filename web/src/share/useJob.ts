import { useEffect, useRef, useState } from "preact/hooks";

export interface Control {
  signal: AbortSignal;
  /** Takes the share that is done, from 0 to 1. */
  onPartial(done: number): void;
  progressOnly: true;
  /** Names what the job does from now on. */
  stage(doing: string): void;
}

export interface Job {
  /** What is being done, or "" if nothing is. */
  doing: string;
  done?: number;
  error?: unknown;
  run(doing: string, work: (control: Control) => Promise<void>): void;
  cancel(): void;
}

/** Runs one cancellable job at a time. A new one, or leaving the page, cancels the last. */
export function useJob(): Job {
  const [state, setState] = useState<Pick<Job, "doing" | "done" | "error">>({ doing: "" });
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...state,
    run(doing, work) {
      current.current?.abort();
      current.current = new AbortController();
      const { signal } = current.current;
      const set: typeof setState = (next) => signal.aborted || setState(next);
      set({ doing });
      work({
        signal,
        progressOnly: true,
        onPartial: (done) => set((now) => ({ ...now, done })),
        stage: (doing) => set({ doing }),
      }).then(
        () => set({ doing: "" }),
        (error) => set({ doing: "", error }),
      );
    },
    cancel() {
      current.current?.abort();
      setState({ doing: "" });
    },
  };
}
