import type { WaitState, Waits } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatClock, formatCount, formatDuration, plural } from "../format";
import { useRun } from "../run/view";
import { AgentLink, Jump, StepLink } from "./links";
import { BarCell, Figures, formatShare, Pending, Section } from "./parts";

const STATES: Record<WaitState, string> = {
  model: "A model",
  tool: "Tools and commands",
  back_off: "Back-off after API errors",
  user: "The user",
  delegated: "Background work",
  idle: "Its next turn",
};

const WORTH_SAYING_MS = 1000;

export function Time() {
  const run = useRun();
  const { session } = run;
  const { answer: waits, error } = useQuery("waits", { session });
  if (!waits) return <Pending error={error} />;
  if (waits.ms === 0) return <p class="empty">No times are on record for this run.</p>;
  const parts = waits.parts.filter(({ ms }) => ms > 0);
  const agents = `at most ${plural(waits.peak, "agent")} worked at once, ${waits.mean.toFixed(1)} on average`;
  return (
    <div class="analysis">
      <Section title={`What the ${formatDuration(waits.ms)} waited for`} note={agents}>
        <div class="wall" aria-hidden="true">
          {parts.map(({ state, ms }) => (
            <span key={state} class={state} style={{ flexGrow: ms }} title={STATES[state]} />
          ))}
        </div>
        <ul class="swatches">
          {parts.map(({ state, ms }) => (
            <li key={state} class={`key ${state}`}>
              {STATES[state]} <b>{formatDuration(ms)}</b> <span class="dim">{formatShare(ms / waits.ms)}</span>
            </li>
          ))}
        </ul>
        {waits.userWorkMs >= WORTH_SAYING_MS && (
          <p class="dim">
            The user had the next word for another {formatDuration(waits.userWorkMs)} while agents worked. That time
            counts for their work.
          </p>
        )}
      </Section>
      <div class="columns time-columns">
        {waits.tools.length > 0 && <Tools waits={waits} />}
        <Path waits={waits} />
      </div>
      <p class="footnote">
        Where waits overlap, a moment goes to a running model, then to the longest-running tool, then to back-off, then
        to the user. “Waited” is a tool's part of that, and “In all” the length of its calls. Calls are “held up” where
        the log shows that they waited for permission, a hook or a sleeping computer.
      </p>
    </div>
  );
}

function Tools({ waits }: { waits: Waits }) {
  const longest = waits.tools[0]?.ms ?? 1;
  return (
    <Section title="Tools and commands" note="each links to its longest call">
      <Figures heads={["Tool or command", "Calls", "In all", "Waited", "Share"]}>
        {waits.tools.map(({ name, command, held, calls, totalMs, ms, longest: call }) => (
          <tr key={`${name} ${command} ${held}`}>
            <BarCell share={ms / longest} color="var(--tool)">
              <Jump agent={call.agent} step={call.step} title={call.summary}>
                {command ? <code>{name}</code> : name}
                {held && <span class="dim"> (held up, not running)</span>}
              </Jump>
            </BarCell>
            <td class="figure">{formatCount(calls)}</td>
            <td class="figure dim">{formatDuration(totalMs)}</td>
            <td class="figure">{formatDuration(ms)}</td>
            <td class="figure dim">{formatShare(ms / waits.ms)}</td>
          </tr>
        ))}
        {waits.otherMs > 0 && (
          <tr class="dim">
            <td colSpan={3}>All others</td>
            <td class="figure">{formatDuration(waits.otherMs)}</td>
            <td class="figure">{formatShare(waits.otherMs / waits.ms)}</td>
          </tr>
        )}
      </Figures>
    </Section>
  );
}

function Path({ waits: { path, stretches } }: { waits: Waits }) {
  const run = useRun();
  const longest = Math.max(...path.map(({ ms }) => ms));
  const which =
    path.length < stretches ? `its ${path.length} longest of ${formatCount(stretches)} stretches` : "in order";
  return (
    <Section title="Critical path" note={`the chain of work that set the length, ${which}`}>
      <Figures heads={["Agent", "Longest part", "From", "Time"]} wide={2}>
        {path.map(({ agent, start, ms, longest: part, workMs, step }) => (
          <tr key={start}>
            <BarCell share={ms / longest} color={run.color(agent)}>
              <AgentLink agent={agent} step={step?.step} />
            </BarCell>
            <td class="wide">
              {step && part.state === "tool" ? (
                <StepLink step={step} before={formatDuration(part.ms)} />
              ) : (
                <span class="dim">
                  {STATES[part.state]}, {formatDuration(part.ms)}
                </span>
              )}
              {workMs >= WORTH_SAYING_MS && <div class="dim">Agents worked {formatDuration(workMs)} of it</div>}
            </td>
            <td class="figure dim">{formatClock(start)}</td>
            <td class="figure">{formatDuration(ms)}</td>
          </tr>
        ))}
      </Figures>
    </Section>
  );
}
