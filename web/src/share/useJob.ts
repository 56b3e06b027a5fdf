import { useEffect, useRef, useState } from "preact/hooks";

export interface Control {
  signal: AbortSignal;
  /** Takes the share that is done, from 0 to 1. */
  onPartial(done: number): void;
  progressOnly: true;
  /** Names what the job does from now on. */
  stage(doing: string): void;
}

interface JobState {
  /** What is being done, or "" if nothing is. */
  doing: string;
  done?: number;
  error?: unknown;
}

export interface Job extends JobState {
  /** A failure becomes the job's error, so the promise need not be awaited. */
  run<T>(doing: string, work: (control: Control) => Promise<T>): Promise<T>;
  cancel(): void;
}

/** Runs one cancellable job at a time. A new one, or leaving the page, cancels the last. */
export function useJob(): Job {
  const [state, setState] = useState<JobState>({ doing: "" });
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state,
    run(doing, work) {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      const report: typeof setState = (next) => {
        if (!signal.aborted) setState(next);
      };
      report({ doing });
      const outcome = work({
        signal,
        progressOnly: true,
        onPartial: (done) => report((now) => ({ ...now, done })),
        stage: (doing) => report({ doing }),
      });
      outcome.then(
        () => report({ doing: "" }),
        (error) => report({ doing: "", error }),
      );
      return outcome;
    },
    cancel() {
      running.current?.abort();
      setState({ doing: "" });
    },
  };
}
