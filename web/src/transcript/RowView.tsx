// One row of the transcript: its line, and under it whatever it has open.

import { useComputed } from "@preact/signals";
import { ArrowLeftRight, ArrowUpRight, ChevronDown, ChevronRight, Focus, TriangleAlert } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Row, View } from "../engine/messages";
import {
  explainSpend,
  formatClock,
  formatDateTime,
  formatDuration,
  formatSpan,
  formatSpend,
  formatTokens,
  plural,
} from "../format";
import { type RunView, useRun } from "../run/view";
import { IconButton } from "../widgets/IconButton";
import { StatusMark } from "../widgets/StatusMark";
import { Actions } from "./Actions";
import { DetailView } from "./DetailView";
import { iconOf } from "./icons";
import { useTranscript } from "./state";
import "./rows.css";

interface Props {
  row: Row;
  layout: View["layout"];
}

export function RowView({ row, layout }: Props) {
  const run = useRun();
  const { details, selected } = useTranscript();
  // Computed, so that a change to one row does not draw them all again.
  const opened = details.of(row, useComputed(() => details.choice(row)).value);
  const current = useComputed(() => selected.value === row.key).value;
  const grown = `${row.duration} ${row.steps}`;
  const seen = useRef(grown);
  useEffect(() => {
    if (seen.current !== grown) details.reopen(row);
    seen.current = grown;
  }, [grown]);
  const [near, setNear] = useState(false);
  const Line = LINES[row.type];
  const classes = [
    `row row-${row.type}`,
    row.kind && `kind-${row.kind}`,
    row.failed && "failed",
    row.faded && "faded",
    isSpeech(row) && !opened?.raw && !row.tags && "speech",
  ];
  return (
    <div
      role="listitem"
      class={classes.filter(Boolean).join(" ")}
      aria-current={current ? "true" : undefined}
      onPointerEnter={() => setNear(true)}
      onPointerLeave={(event) => setNear(event.currentTarget.matches(":focus-within"))}
      onFocusIn={() => setNear(true)}
      style={{ "--agent": run.color(row.agent), ...rails(run, row) }}
    >
      <div class="row-inner">
        <Line row={row} layout={layout} open={opened !== null} active={near || current} />
        {opened && <DetailView row={row} opened={opened} />}
      </div>
    </div>
  );
}

/** Whether a row's summary is only the start of its text, which takes its place when the row is open. */
const isSpeech = ({ kind }: Row) => kind === "prompt" || kind === "reply" || kind === "thinking";

/** The width of each level's indentation. Of more levels, the outermost and the row's own are drawn. */
const INDENTS = [16, 14, 12, 9, 7, 5, 4, 4, 4, 4];

/** Draws a line in each enclosing agent's colour. An agent's block draws its own as its border. */
function rails(run: RunView, row: Row) {
  const agents = run.lineage(row.agent, row.depth);
  agents.splice(INDENTS.length - 1, agents.length - INDENTS.length);
  if (row.type === "agent") agents.pop();
  let left = 8;
  const lines = agents.map(({ id }, level) => {
    const line = `linear-gradient(${run.color(id)} 0 0) ${left}px 0 / 2px 100% no-repeat`;
    left += INDENTS[level] ?? 0;
    return line;
  });
  return { background: lines.join(), paddingLeft: `${left}px` };
}

type LineProps = Props & {
  open: boolean;
  /** Selected, or under the pointer or the focus. Only then does an open row show its actions. */
  active: boolean;
};

function StepLine({ row, layout, open, active }: LineProps) {
  const run = useRun();
  const transcript = useTranscript();
  const Icon = iconOf(row);
  const [link] = row.links ?? [];
  return (
    <div class="row-line">
      <button type="button" class="row-head" aria-expanded={open} onClick={() => transcript.toggle(row)}>
        {layout === "timeline" && <Speaker agent={row.agent} />}
        <Icon aria-hidden="true" />
        <span class="row-label clip">{row.label}</span>
        <span class="row-summary clip">{open && isSpeech(row) ? "" : row.summary}</span>
        <Tags row={row} />
      </button>
      {link && !open && (
        <a
          class="row-link"
          href={run.route.fragmentOf(link)}
          title={link.text}
          aria-label={link.text}
          onClick={() => transcript.select(row)}
        >
          <ArrowUpRight aria-hidden="true" />
        </a>
      )}
      {open && <span class="row-actions">{active && <Actions row={row} />}</span>}
      <span class="row-tokens figure" title="Tokens, estimated from its length">
        {row.tokens ? `~${formatTokens(row.tokens)}` : ""}
      </span>
      <span class="row-duration figure">{row.duration === undefined ? "" : formatDuration(row.duration)}</span>
      <Clock time={row.time} />
    </div>
  );
}

function AgentLine({ row, layout, open, active }: LineProps) {
  const run = useRun();
  const transcript = useTranscript();
  const node = run.node(row.agent);
  const expanded = layout === "nested" ? Boolean(row.open) : open;
  const Chevron = expanded ? ChevronDown : ChevronRight;
  return (
    <>
      <div class="row-line">
        <button type="button" class="row-head" aria-expanded={expanded} onClick={() => transcript.toggle(row)}>
          <Chevron aria-hidden="true" />
          <span class="agent-label clip">{row.label}</span>
          {node?.name && node.name !== row.label && <span class="chip agent-chip agent-name">{node.name}</span>}
          {node?.type && node.type !== node.name && (
            <span class="chip agent-chip">{node.typeInferred ? `${node.type} (inferred)` : node.type}</span>
          )}
          {node?.background && <span class="chip agent-chip">background</span>}
          {row.depth > INDENTS.length && <span class="chip">depth {row.depth}</span>}
          <Tags row={row} />
          {node && <StatusMark status={node.status} quietFrom={node.quietFrom} />}
        </button>
        {open && <span class="row-actions">{active && <Actions row={row} />}</span>}
        <IconButton
          icon={ArrowLeftRight}
          label="Brief and result"
          pressed={open}
          onClick={() => transcript.details.toggle(row)}
        />
        <IconButton icon={Focus} label="Focus this agent" onClick={() => run.route.navigate({ agent: row.agent })} />
        <AgentFigures row={row} />
      </div>
      {row.summary && (!row.steps || (!row.open && !open)) && (
        <div class="agent-latest clip">{row.steps ? `${plural(row.steps, "step")} · ${row.summary}` : row.summary}</div>
      )}
    </>
  );
}

/** The focused agent's heading, over its brief and result. */
function ExchangeLine({ row, open, active }: LineProps) {
  const run = useRun();
  const { details } = useTranscript();
  const node = run.node(row.agent);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <div class="row-line">
      <button type="button" class="row-head" aria-expanded={open} onClick={() => details.toggle(row)}>
        <Chevron aria-hidden="true" />
        <span class="agent-label clip">{row.label}</span>
        {node?.type && <span class="chip agent-chip">{node.typeInferred ? `${node.type} (inferred)` : node.type}</span>}
        {node?.model && <span class="chip agent-chip">{node.model}</span>}
        {node && <StatusMark status={node.status} quietFrom={node.quietFrom} />}
      </button>
      {open && <span class="row-actions">{active && <Actions row={row} />}</span>}
      <AgentFigures row={row} />
    </div>
  );
}

function AgentFigures({ row }: { row: Row }) {
  const run = useRun();
  const node = run.node(row.agent);
  return (
    <>
      <span class="row-cost figure" title={node && explainSpend(node.total)}>
        {node && formatSpend(node.total)}
      </span>
      <span class="row-duration figure">{node && formatSpan(node.start, node.end)}</span>
      <Clock time={row.time} />
    </>
  );
}

function ProblemLine({ row }: LineProps) {
  return (
    <p class="row-warning">
      <TriangleAlert aria-hidden="true" />
      <span>
        <strong>{row.label}.</strong> {row.summary}
      </span>
    </p>
  );
}

const LINES = { step: StepLine, agent: AgentLine, exchange: ExchangeLine, problem: ProblemLine };

function Speaker({ agent }: { agent: string }) {
  const run = useRun();
  return (
    <span class="row-speaker clip" title={run.node(agent)?.label}>
      {run.shortName(agent)}
    </span>
  );
}

/** A failed row's last tag says how it failed. */
function Tags({ row: { tags = [], failed, type } }: { row: Row }) {
  return tags.map((tag, i) => (
    <span key={tag} class={failed && type === "step" && i === tags.length - 1 ? "chip fail" : "chip"}>
      {tag}
    </span>
  ));
}

function Clock({ time }: { time: number }) {
  return (
    <span class="row-clock figure" title={time ? formatDateTime(time) : "No time is on record"}>
      {formatClock(time)}
    </span>
  );
}
