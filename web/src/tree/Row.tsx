// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, by aria-activedescendant

import { ChevronDown, ChevronRight } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Amounts } from "../amounts";
import type { Bars, NodeMoment, Spend, TreeNode } from "../engine/messages";
import { explainSpend, formatCount, formatDateTime, formatSpan, plural } from "../format";
import { type RunView, useRun } from "../run/view";
import { problemName } from "../sessions/Problems";
import { StatusMark } from "../widgets/StatusMark";
import type { Scale } from "./axis";
import { Shapes, shapesOf, wholeBar } from "./Bar";

interface Props {
  id: string;
  node: TreeNode;
  /** Its index among the rows that are not folded away. */
  position: number;
  open: boolean;
  selected: boolean;
  amounts: Amounts;
  scale: Scale;
  bars?: Bars;
  /** Given while the time cursor is set. */
  moment?: NodeMoment;
  /** The time of the selected step, if it is this agent's. */
  stepTime?: number;
}

const WEAK_LINKS: Record<string, string> = {
  prompt: "Linked to its call by an equal prompt.",
  time: "Linked to its call by time alone.",
  none: "No call that started it is on record.",
};

/** Indentation shrinks with depth, and ends. */
const INDENTED_LEVELS = 10;
const indent = (level: number) => Math.min(level - 1, 5) * 14 + Math.max(0, Math.min(level, INDENTED_LEVELS) - 6) * 4;

function detailOf(run: RunView, node: TreeNode): string {
  if (node.members && node.kind === "housekeeping") return plural(node.members, "run");
  if (node.members) return node.kind === "teammate" ? plural(node.members, "spawn") : plural(node.members, "agent");
  if (node.kind === "main") return node.model ?? "";
  const type =
    node.typeInferred && node.kind === "agent" ? `${node.type} (inferred)` : node.typeInferred ? "" : node.type;
  return [
    node.name !== node.label && node.name !== run.tree.value?.nodes[node.parent]?.label && node.name,
    node.kind !== "agent" && node.kind !== "teammate" && node.kind,
    type,
    node.background && node.kind !== "teammate" && "background",
  ]
    .filter(Boolean)
    .join(" · ");
}

function tooltipOf(run: RunView, node: TreeNode): string {
  const started = node.start && `Started ${formatDateTime(node.start)}`;
  const link = node.kind !== "main" && WEAK_LINKS[node.linkedBy ?? ""];
  return [node.label, detailOf(run, node), node.kind !== "main" && node.model, started, link]
    .filter(Boolean)
    .join("\n");
}

function Cost({ column, spend, amounts }: { column: "own" | "total"; spend: Spend; amounts: Amounts }) {
  return (
    <div
      role="gridcell"
      class={`tree-${column} figure`}
      title={`${column === "own" ? "Own" : "Total"} cost. ${explainSpend(spend)}`}
    >
      {amounts.format(spend)}
    </div>
  );
}

/** Every move in the transcript draws the tree again, and changes two rows at most. */
export function Row(props: Props) {
  return useMemo(() => <DrawnRow {...props} />, Object.values(props));
}

function DrawnRow({ id, node, position, open, selected, amounts, scale, bars, moment, stepTime }: Props) {
  const run = useRun();
  const bar = bars?.bars[node.id];
  const shapes = useMemo(() => {
    if (!bar || !bars) return {};
    const parts = shapesOf(bar, bars.origin, scale);
    return bar.model || bar.tool || bar.waiting || bar.backOff ? parts : { ...wholeBar(node, scale), ...parts };
  }, [bar, scale, node]);
  const status = moment ? moment.status : node.status;
  const cursorX = moment?.doing ? scale.x(run.look.cursor.value) : -1;
  return (
    <div
      id={id}
      role="row"
      class={`tree-row kind-${node.kind} ${node.members ? "group" : ""} ${status ? "" : "unborn"}`}
      style={{ "--agent": `var(--agent-${node.color})` }}
      data-position={position}
      aria-level={node.depth + 1}
      aria-rowindex={position + 1}
      aria-expanded={node.below ? open : undefined}
      aria-selected={selected}
    >
      <div
        role="gridcell"
        class="tree-agent"
        style={{ "--indent": `${indent(node.level)}px` }}
        title={tooltipOf(run, node)}
      >
        <span class="tree-twisty" data-twisty={node.below > 0 || undefined}>
          {node.below > 0 && (open ? <ChevronDown /> : <ChevronRight />)}
        </span>
        <span class="dot" />
        {node.depth >= INDENTED_LEVELS && (
          <span class="chip" title="Its depth">
            {formatCount(node.depth)}
          </span>
        )}
        <span class="tree-text clip">
          <span class="tree-label">{node.label}</span> <span class="tree-detail">{detailOf(run, node)}</span>
        </span>
        {node.notes?.map(({ kind, message }) => (
          <span key={kind} class="chip warn" title={message}>
            {problemName(kind)}
          </span>
        ))}
        {!open && node.failedBelow && <span class="chip fail">{formatCount(node.failedBelow)} failed</span>}
      </div>
      <div role="gridcell" class="tree-status">
        {status ? (
          <StatusMark status={status} quietFrom={moment ? 0 : node.quietFrom} />
        ) : (
          <span class="status-word dim">not yet</span>
        )}
      </div>
      <Cost column="own" spend={node.own} amounts={amounts} />
      <Cost column="total" spend={node.total} amounts={amounts} />
      <div role="gridcell" class="tree-duration figure">
        {formatSpan(node.start, node.end)}
      </div>
      <div role="gridcell" class="tree-time">
        <Shapes shapes={shapes} width={scale.width} />
        {stepTime ? (
          <span class="tree-step" title="The selected step" style={{ left: `${scale.x(stepTime)}px` }} />
        ) : null}
        {cursorX >= 0 && cursorX <= scale.width && (
          <span
            class="tree-doing clip"
            style={
              cursorX < scale.width / 2 ? { left: `${cursorX + 5}px` } : { right: `calc(100% - ${cursorX - 5}px)` }
            }
          >
            {moment?.doing}
          </span>
        )}
      </div>
    </div>
  );
}
