import { useState } from "preact/hooks";
import { useQuery } from "../engine/useQuery";
import { formatClock } from "../format";
import type { SessionProps } from "../places";
import { openTree } from "../tree/open";
import { AgentLink, StepLink } from "./links";
import type { Finding } from "./messages";
import { More, Pending } from "./parts";

export function FindingCount({ session }: SessionProps) {
  // The tree is drawn first.
  const count = useQuery("findings", openTree.value ? { session } : null).answer?.findings.length;
  return count ? <span class="chip">{count}</span> : null;
}

export function Findings({ session }: SessionProps) {
  const { answer, error } = useQuery("findings", { session });
  if (!answer) return <Pending error={error} />;
  if (answer.findings.length === 0) return <p class="empty">No findings in this run.</p>;
  return (
    <div class="analysis">
      <ol class="entries" aria-label="Findings">
        {answer.findings.map((finding, index) => (
          <Entry key={finding.kind + index} session={session} finding={finding} index={index} />
        ))}
      </ol>
      <p class="footnote">{answer.caveat}</p>
    </div>
  );
}

function Entry({ session, finding, index }: SessionProps & { finding: Finding; index: number }) {
  const [limit, setLimit] = useState(3);
  const cases = useQuery("findingCases", { session, finding: index, limit }).answer ?? [];
  return (
    <li class="finding">
      <div class="finding-head">
        <h2 class={finding.kind === "unnoticed_failure" ? "fail" : undefined}>{finding.title}</h2>
        <span class="finding-size">{finding.size}</span>
      </div>
      <div>
        <p>{finding.message}</p>
        <p class="dim">{finding.advice}</p>
      </div>
      <div>
        <ul class="cases">
          {cases.map(({ step, note, size }) => (
            <li key={step.agent + step.step}>
              <time class="dim">{formatClock(step.time)}</time>
              <AgentLink agent={step.agent} step={step.step} />
              {/* What a response said has no bearing on why its cache was rebuilt. */}
              <StepLink step={step} {...(finding.kind === "cache_rebuild" ? { before: note } : { after: note })} />
              <span class="figure">{size}</span>
            </li>
          ))}
        </ul>
        <More shown={limit} count={finding.cases} onMore={setLimit} />
      </div>
    </li>
  );
}
