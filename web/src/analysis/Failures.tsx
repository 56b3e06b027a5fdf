import { useState } from "preact/hooks";
import type { Failure } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatClock } from "../format";
import { useRun } from "../run/view";
import { StatusMark } from "../widgets/StatusMark";
import { AgentLink, StepLink } from "./links";
import { More, Pending } from "./parts";

export function FailureCount() {
  const run = useRun();
  const { session } = run;
  const answer = useQuery("failures", { session, limit: 0 }).answer;
  if (!answer?.count) return null;
  if (answer.failed) return <span class="chip fail">{answer.failed}</span>;
  return <span class="chip">{answer.count}</span>;
}

export function Failures() {
  const run = useRun();
  const { session } = run;
  const [limit, setLimit] = useState(25);
  const { answer, error } = useQuery("failures", { session, limit });
  if (!answer) return <Pending error={error} />;
  if (answer.count === 0) return <p class="empty">No agent failed, was stopped or was left unfinished.</p>;
  return (
    <div class="analysis">
      <ol class="entries" aria-label="Failures">
        {answer.failures.map((failure) => (
          <Entry key={failure.agent + failure.last?.step} failure={failure} />
        ))}
      </ol>
      <More shown={limit} count={answer.count} onMore={setLimit} />
    </div>
  );
}

const VERDICTS = {
  informed: "Its parent was told",
  misled: "Its parent was told all was well",
  untold: "Its parent was never told",
  scripted: "The outcome went to its workflow",
  unknown: "",
};

function Entry({ failure }: { failure: Failure }) {
  const run = useRun();
  const ended = failure.status !== "running" && failure.status !== "spawning";
  const { agent, ownThread, status, time, last, parent, unnoticed, recovered } = failure;
  return (
    <li class="failure">
      <div class="failure-head">
        <StatusMark status={status} quietFrom={ended ? 0 : run.node(agent)?.quietFrom} />
        <AgentLink agent={agent} />
        <time class="dim">{formatClock(time)}</time>
        {VERDICTS[parent] && <span class={unnoticed ? "chip fail" : "chip"}>{VERDICTS[parent]}</span>}
        {recovered && <span class="chip">It ran again later</span>}
      </div>
      <dl>
        <div>
          <dt>{status === "failed" ? "The error" : "Its last step"}</dt>
          <dd class="wrapped">{last ? <StepLink step={last} /> : "None is on record."}</dd>
        </div>
        {!ownThread && <Aftermath failure={failure} />}
      </dl>
    </li>
  );
}

function Aftermath({ failure: { told, next } }: { failure: Failure }) {
  return (
    <>
      <div>
        <dt>What its parent was told</dt>
        <dd class="wrapped">{told ? <StepLink step={told} /> : "Nothing that is on record."}</dd>
      </div>
      <div>
        <dt>What its parent did next</dt>
        {next.map((step) => (
          <dd key={step.step}>
            <StepLink step={step} />
          </dd>
        ))}
        {next.length === 0 && <dd>Nothing that is on record.</dd>}
      </div>
    </>
  );
}
