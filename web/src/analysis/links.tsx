// Links to agents and steps, which open in the transcript below.
import type { ComponentChildren } from "preact";
import { fragmentOf, navigate } from "../route";
import { agentColor, agentNode } from "../tree/open";
import type { Citation } from "./messages";

interface JumpProps {
  agent: string;
  step?: string;
  title?: string;
  class?: string;
  children: ComponentChildren;
}

export function Jump({ agent, step = "", class: extra = "", ...rest }: JumpProps) {
  const follow = (event: MouseEvent) => {
    event.preventDefault();
    navigate({ agent, step });
  };
  return <a class={`jump ${extra}`} href={fragmentOf({ agent, step })} onClick={follow} {...rest} />;
}

/** Teammates often share a description, so a name comes first. */
export function agentLabel(agent: string): string {
  const { name, label = agent } = agentNode(agent) ?? {};
  return name && name !== label ? `${name} · ${label}` : label;
}

export function AgentDot({ agent }: { agent: string }) {
  const label = agentLabel(agent);
  return <span class="dot" role="img" aria-label={label} title={label} style={{ "--agent": agentColor(agent) }} />;
}

export function AgentName({ agent }: { agent: string }) {
  return (
    <span class="agent-name" style={{ "--agent": agentColor(agent) }} title={agentLabel(agent)}>
      <span class="dot" />
      <span class="clip">{agentLabel(agent)}</span>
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
