import { useEffect, useState } from "preact/hooks";
import type { AgentContext } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatCount, formatEstimate, formatTokens, plural } from "../format";
import { useRun } from "../run/view";
import { bars, ContextChart } from "./ContextChart";
import { AgentName } from "./links";
import { BarCell, Figures, Loads, More, Pending, Section } from "./parts";

export function Contexts() {
  const run = useRun();
  const { session } = run;
  const [limit, setLimit] = useState(50);
  const { answer: list, error } = useQuery("contexts", { session, limit });
  // The chart follows the page's selection, but choosing here leaves the transcript where it is.
  const [chosen, choose] = useState(run.route.agent.value);
  useEffect(() => choose(run.route.agent.value), [run.route.agent.value]);
  const shown = useQuery("context", { session, agent: chosen });
  if (!list) return <Pending error={error} />;
  if (list.count === 0) return <p class="empty">No usage is on record for this run.</p>;
  const peak = Math.max(...list.agents.map((entry) => entry.peak));
  return (
    <div class="analysis paired">
      <nav class="choices" aria-label="Agents' contexts">
        {list.agents.map(({ agent, peak: own, sizes }) => (
          <button type="button" key={agent} aria-current={agent === shown.answer?.agent} onClick={() => choose(agent)}>
            <AgentName agent={agent} />
            <svg
              class="spark"
              viewBox={`0 ${-peak} ${Math.max(sizes.length, 12)} ${peak}`}
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <path d={bars(sizes)} style={{ fill: run.color(agent) }} />
            </svg>
            <span class="figure dim peak">{formatTokens(own)}</span>
          </button>
        ))}
        <More shown={limit} count={list.count} onMore={setLimit} />
      </nav>
      <div class="chosen">{shown.answer ? <Detail context={shown.answer} /> : <Pending error={shown.error} />}</div>
    </div>
  );
}

function Detail({ context }: { context: AgentContext }) {
  const run = useRun();
  const { agent, responses, peak, sources, results } = context;
  if (responses === 0) return <p class="empty">No usage is on record for {run.label(agent)}.</p>;
  const size = (source: AgentContext["sources"][number]) => (sources[0]?.usd ? source.usd : source.tokens);
  const largest = Math.max(...sources.map(size));
  return (
    <>
      <Section
        title={`Context of ${run.label(agent)}`}
        note={`${plural(responses, "response")}, ${formatTokens(peak)} tokens at most`}
      >
        <ContextChart key={agent} context={context} />
      </Section>
      <div class="columns context-columns">
        <Section title="What filled it" note="beside the system prompt">
          <Figures heads={["Source", "Steps", "Tokens", "Cost"]}>
            {sources.map((source) => (
              <tr key={source.name}>
                <BarCell share={size(source) / largest}>{source.name}</BarCell>
                <td class="figure">{formatCount(source.count)}</td>
                <td class="figure">~{formatTokens(source.tokens)}</td>
                <td class="figure">{formatEstimate(source.usd)}</td>
              </tr>
            ))}
          </Figures>
        </Section>
        <Loads loads={results} />
      </div>
    </>
  );
}
