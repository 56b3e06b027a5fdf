import { useQuery } from "../engine/useQuery";
import { formatCount } from "../format";
import { listingProblems } from "../intake/intake";
import { route } from "../route";
import { Dialog } from "../widgets/Dialog";
import { VirtualList } from "../widgets/VirtualList";

const KINDS: Record<string, string> = {
  missing_log: "Missing log",
  missing_main: "Missing main file",
  bad_line: "Damaged line",
  cycle: "Circular delegation",
  too_deep: "Too deep",
  too_large: "Too large",
  unknown_format: "Unknown format",
  unreadable: "Unreadable",
};

export const problemName = (kind: string) => KINDS[kind] ?? kind.replaceAll("_", " ");

/** What was missing, damaged or unknown in one session, or with "" in all that is loaded. */
export function Problems({ session, onClose }: { session: string; onClose: () => void }) {
  const { answer, error } = useQuery("problems", { session });
  const problems = [...(session ? [] : listingProblems.value), ...(answer?.problems ?? [])];
  const left = answer ? answer.count - answer.problems.length : 0;
  const row = (index: number) => {
    const problem = problems[index];
    if (!problem) return null;
    const go = () => {
      route.navigate({ session: problem.session, agent: problem.agent ?? "" });
      onClose();
    };
    return (
      <div key={index} class="problem" role="listitem">
        <span class="chip warn">{problemName(problem.kind)}</span>
        <div>
          {problem.message}
          <code class="dim">
            {problem.path}
            {problem.line > 0 && `:${problem.line}`}
          </code>
        </div>
        {problem.session && (
          <button type="button" class="link-button" onClick={go}>
            Show
          </button>
        )}
      </div>
    );
  };
  return (
    <Dialog title={session ? "Problems in this session" : "Problems"} class="problems" onClose={onClose}>
      <p class="dim">
        {error ?? "What was missing, damaged or unknown. Everything else was loaded."}
        {left > 0 && ` ${formatCount(left)} more are not listed.`}
      </p>
      <VirtualList role="list" tabIndex={0} aria-label="Problems" count={problems.length} estimate={54} row={row} />
    </Dialog>
  );
}
