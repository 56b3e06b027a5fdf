// Links to agents and steps, which open in the transcript below.

import type { ComponentChildren } from "preact";
import type { Citation } from "../engine/messages";
import { useRun } from "../run/view";

interface JumpProps {
  agent: string;
  step?: string;
  title?: string;
  class?: string;
  children: ComponentChildren;
}

export function Jump({ agent, step = "", class: extra = "", ...rest }: JumpProps) {
  const run = useRun();
  const follow = (event: MouseEvent) => {
    event.preventDefault();
    run.route.navigate({ agent, step });
  };
  return <a class={`jump ${extra}`} href={run.route.fragmentOf({ agent, step })} onClick={follow} {...rest} />;
}

export function AgentDot({ agent }: { agent: string }) {
  const run = useRun();
  const label = run.label(agent);
  return <span class="dot" role="img" aria-label={label} title={label} style={{ "--agent": run.color(agent) }} />;
}

export function AgentName({ agent }: { agent: string }) {
  const run = useRun();
  return (
    <span class="agent-name" style={{ "--agent": run.color(agent) }} title={run.label(agent)}>
      <span class="dot" />
      <span class="clip">{run.label(agent)}</span>
    </span>
  );
}

export function AgentLink({ agent, step }: { agent: string; step?: string }) {
  return (
    <Jump agent={agent} step={step}>
      <AgentName agent={agent} />
    </Jump>
  );
}

/** What is said of the step can stand before or after its summary. */
export function StepLink({ step, before, after }: { step: Citation; before?: string; after?: string }) {
  const text = [before, step.summary, after].filter(Boolean).join(" · ");
  return (
    <Jump agent={step.agent} step={step.step} class="step-link" title={text}>
      <b>{step.label}</b> <span class="dim">{text}</span>
    </Jump>
  );
}
