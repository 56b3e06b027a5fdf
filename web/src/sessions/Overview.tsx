import { useMemo } from "preact/hooks";
import { amountsOf } from "../amounts";
import type { Part, SessionList } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { explainSpend, formatCount, formatDay, formatTokens, NOT_RECORDED } from "../format";
import { progress } from "../intake/intake";
import { CostFacts, Fact, Header } from "../shell/Header";
import { filter, filtered, listing } from "./listing";

const LONGEST_SESSION_DAYS = 400;
const MOST_ROWS = 366;

/** The local midnights of the days on which the sessions ran. Only the browser knows the time zone. */
function midnightsOf({ groups }: SessionList): number[] {
  const midnights = new Set<number>();
  for (const { start, end } of groups.flatMap(({ sessions }) => sessions)) {
    const day = new Date(end);
    for (let n = 0; start && n < LONGEST_SESSION_DAYS && day.getTime() >= start; n++) {
      midnights.add(day.setHours(0, 0, 0, 0));
      day.setMilliseconds(-1);
    }
  }
  return [...midnights].sort((a, b) => a - b);
}

function Shares({ title, column, shares }: { title: string; column: string; shares: Part[] }) {
  const most = shares.reduce((max, { spend }) => Math.max(max, spend.usd ?? 0), 0);
  const amounts = amountsOf(shares.map(({ spend }) => spend));
  return (
    <table class="shares">
      <caption>{title}</caption>
      <thead>
        <tr>
          <th>{column}</th>
          <td />
          <th class="figure">{amounts.head("Cost")}</th>
          <th class="figure">Tokens</th>
          <th class="figure">Responses</th>
        </tr>
      </thead>
      <tbody>
        {shares.slice(0, MOST_ROWS).map(({ name, time, responses, spend: total }) => (
          <tr key={time ?? name}>
            <td class="clip" title={name}>
              {time ? formatDay(time) : name}
            </td>
            <td>{total.usd ? <div class="share-bar" style={{ width: `${(100 * total.usd) / most}%` }} /> : null}</td>
            <td class="figure" title={explainSpend(total)}>
              {amounts.format(total)}
            </td>
            <td class="figure dim">{total.tokens === null ? NOT_RECORDED : formatTokens(total.tokens)}</td>
            <td class="figure dim">{formatCount(responses)}</td>
          </tr>
        ))}
        {shares.length > MOST_ROWS && (
          <tr>
            <td class="dim" colSpan={5}>
              {formatCount(shares.length - MOST_ROWS)} more are not shown.
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Totals of the sessions that pass the filter, shown while none is open. */
export function Overview() {
  const all = listing.value;
  const midnights = useMemo(() => (all ? midnightsOf(all) : []), [all]);
  const { answer } = useQuery("overview", progress.value ? null : { filter: filter.value, midnights });
  if (!all) return null;
  return (
    <main class="workspace">
      <Header
        title={filtered.value ? "Filtered sessions" : "All sessions"}
        subtitle="Choose a session to see its agents."
      >
        <CostFacts total={all.total} />
        <Fact label={all.shown === 1 ? "session" : "sessions"} value={formatCount(all.shown)} />
        <Fact label={all.agents === 1 ? "agent" : "agents"} value={formatCount(all.agents)} />
        {all.failed > 0 && <Fact label="failed" value={formatCount(all.failed)} failure />}
      </Header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus */}
      <section class="overview" aria-label="Totals" tabIndex={0}>
        {progress.value && <p class="dim">Totals by day, model and agent type follow once all is read.</p>}
        {answer && (
          <>
            <Shares title="By day" column="Day" shares={answer.days} />
            <div>
              {answer.projects.length > 1 && <Shares title="By project" column="Project" shares={answer.projects} />}
              <Shares title="By model" column="Model" shares={answer.models} />
              <Shares title="By agent type" column="Type" shares={answer.types} />
            </div>
          </>
        )}
      </section>
    </main>
  );
}
