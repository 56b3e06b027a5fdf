import { useState } from "preact/hooks";
import type { Finding } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatClock } from "../format";
import { useRun } from "../run/view";
import { AgentLink, StepLink } from "./links";
import { More, Pending } from "./parts";

export function FindingCount() {
  const run = useRun();
  const { session } = run;
  const count = useQuery("findings", { session }).answer?.findings.length;
  return count ? <span class="chip">{count}</span> : null;
}

export function Findings() {
  const run = useRun();
  const { session } = run;
  const { answer, error } = useQuery("findings", { session });
  if (!answer) return <Pending error={error} />;
  if (answer.findings.length === 0) return <p class="empty">No findings in this run.</p>;
  return (
    <div class="analysis">
      <ol class="entries" aria-label="Findings">
        {answer.findings.map((finding, index) => (
          <Entry key={finding.kind + index} finding={finding} index={index} />
        ))}
      </ol>
      <p class="footnote">{answer.caveat}</p>
    </div>
  );
}

function Entry({ finding, index }: { finding: Finding; index: number }) {
  const run = useRun();
  const { session } = run;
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
