import { useState } from "preact/hooks";
import { amountsOf } from "../amounts";
import type { Money, Part } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { explainSpend, formatTokens, NOT_RECORDED } from "../format";
import { useRun } from "../run/view";
import { amountsFor, Icicle } from "./Icicle";
import { AgentLink, Jump } from "./links";
import { BarCell, Figures, formatShare, Loads, More, Pending, Section } from "./parts";

export function Cost() {
  const run = useRun();
  const { session } = run;
  const { costAgent } = run.look;
  const agent = run.node(costAgent.value) ? costAgent.value : "";
  const zoom = (to: string) => {
    costAgent.value = to;
  };
  const [limit, setLimit] = useState(10);
  const { answer: money, error } = useQuery("money", { session, agent, limit });
  if (!money) return <Pending error={error} />;
  if (money.cells.length === 0) return <p class="empty">No usage is on record for this run.</p>;
  return (
    <div class="analysis">
      <Icicle money={money} onZoom={zoom} />
      {money.byTokens && <p class="footnote">{explainSpend(money.total)} Shares are of tokens.</p>}
      <div class="columns cost-columns">
        <div>
          <Parts title="By cause" head="Cause" parts={money.causes} />
          <Parts title="By model" head="Model" parts={money.models} />
        </div>
        {money.delegated > 0 && <Delegations money={money} onMore={setLimit} />}
        <Loads loads={money.results} />
      </div>
    </div>
  );
}

function Parts({ title, head, parts }: { title: string; head: string; parts: Part[] }) {
  const amounts = amountsOf(parts.map(({ spend }) => spend));
  return (
    <Section title={title}>
      <Figures heads={[head, "Tokens", amounts.head("Cost"), "Share"]}>
        {parts.map(({ name, spend, share }) => (
          <tr key={name}>
            <BarCell share={share}>
              <span title={name}>{name}</span>
            </BarCell>
            <td class="figure">{spend.tokens ? formatTokens(spend.tokens) : NOT_RECORDED}</td>
            <td class="figure">{amounts.format(spend)}</td>
            <td class="figure dim">{share ? formatShare(share) : NOT_RECORDED}</td>
          </tr>
        ))}
      </Figures>
    </Section>
  );
}

function Delegations({ money, onMore }: { money: Money; onMore: (limit: number) => void }) {
  const amounts = amountsFor(money, money.delegations);
  return (
    <Section title="Delegations" note="cost beside what came back, in tokens">
      <Figures heads={["Agent", amounts.head("Cost"), "Context", "Handed back"]}>
        {money.delegations.map(({ agent, total, peak, returned, receiver, step }) => (
          <tr key={agent}>
            <td class="wide">
              <AgentLink agent={agent} />
            </td>
            <td class="figure">{amounts.format(total)}</td>
            <td class="figure">{peak ? formatTokens(peak) : NOT_RECORDED}</td>
            <td class="figure">
              {receiver ? (
                <Jump agent={receiver} step={step}>
                  ~{formatTokens(returned)}
                </Jump>
              ) : (
                <span class="dim">nothing</span>
              )}
            </td>
          </tr>
        ))}
      </Figures>
      <More shown={money.delegations.length} count={money.delegated} onMore={onMore} />
    </Section>
  );
}
