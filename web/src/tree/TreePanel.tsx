import { ArrowDown } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { amountsOf } from "../amounts";
import { engine } from "../engine/engine";
import type { SessionTree, TreeNode, TreeOrder } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { useKeys } from "../keys";
import { SMALL_TREE, useRun } from "../run/view";
import { hasOnePane } from "../shell/layout";
import { type ListHandle, VirtualList } from "../widgets/VirtualList";
import { Axis, Scale } from "./axis";
import { showCritical, shrinkGaps } from "./choices";
import { useGestures, useWidth, within } from "./gestures";
import { clearCursor, Legend, showAll, toggleCritical, zoom } from "./Legend";
import { Row } from "./Row";
import { Backdrop, placeCursor, Ruler } from "./Ruler";
import "./tree.css";
import "./narrow.css";

const PAGE = 10;
const rowId = (position: number) => `tree-row-${position}`;

function Sorter({ order, label, column }: { order: TreeOrder; label: string; column: string }) {
  const run = useRun();
  const chosen = run.order.value === order;
  const choose = () => {
    run.order.value = order;
  };
  return (
    <button
      type="button"
      class={column}
      aria-label={`${label}: sort by ${order}`}
      title={`Sort by ${order}`}
      aria-pressed={chosen}
      onClick={choose}
    >
      {label}
      {chosen && order !== "start" && <ArrowDown />}
    </button>
  );
}

/** The selected row is the route's agent, unless a group has been chosen since. */
function useSelection() {
  const run = useRun();
  const [group, setGroup] = useState({ id: "", visit: -1 });
  const selected = run.node(group.visit === run.route.visit.value ? group.id : run.route.agent.value);
  const selectGroup = (node: TreeNode) => setGroup({ id: node.id, visit: run.route.visit.peek() });
  const choose = (node: TreeNode, step = "") => {
    if (node.members) selectGroup(node);
    else run.route.navigate({ agent: node.id, step });
  };
  /** Selects a row, and stays in the tree. */
  const moveTo = (node: TreeNode) => {
    if (node.members) selectGroup(node);
    else run.route.navigate({ agent: node.id, pane: hasOnePane() ? "tab" : "" }, { replace: true });
  };
  // Coming back to a tree leaves it folded as it was, even over the selected agent.
  const firstVisit = useRef(run.route.visit.peek()).current;
  useLayoutEffect(() => {
    const cameBack = run.route.visit.peek() === firstVisit && run.look.unfoldedFor === selected?.id;
    if (!selected || cameBack) return;
    run.look.unfoldedFor = selected.id;
    const closed = run.ancestors(selected).filter((node) => !run.isOpen(node));
    if (closed.length > 0) run.setOpen(closed, true);
  }, [selected?.id, run.route.visit.value]);
  return { selected, choose, moveTo };
}

function TreeGrid({ tree }: { tree: SessionTree }) {
  const run = useRun();
  const { session } = tree;
  const ruler = useRef<HTMLDivElement>(null);
  const list = useRef<ListHandle>(null);
  const width = useWidth(ruler);
  const axis = useMemo(
    () => new Axis(tree.start, tree.end, (shrinkGaps.value && tree.gaps) || []),
    [tree, shrinkGaps.value],
  );
  const scale = useMemo(
    () => new Scale(axis, run.look.timeWindow.value, width),
    [axis, run.look.timeWindow.value, width],
  );
  const rows = useMemo(() => run.rows(), [tree, run.look.toggled.value]);
  const { selected, choose, moveTo } = useSelection();
  const amounts = useMemo(() => amountsOf(tree.nodes.flatMap(({ own, total }) => [own, total])), [tree]);
  const position = selected ? rows.indexOf(selected) : -1;

  const [[first, end], setRange] = useState([0, 0] as [number, number]);
  const nodes = rows.slice(first, end).map(({ id }) => id);
  const view = { from: Math.floor(scale.timeAt(0)), to: Math.ceil(scale.timeAt(width)), grain: Math.ceil(scale.grain) };
  const bars = useQuery("bars", width && tree.start ? { session, nodes, ...view } : null).answer;
  const moment = useQuery(
    "moment",
    run.look.cursor.value ? { session, nodes, time: run.look.cursor.value } : null,
  ).answer;
  const step = run.route.step.value;
  const stepTime = useQuery("stepTime", step ? { session, agent: run.route.agent.value, step } : null).answer?.time;

  useLayoutEffect(() => void performance.mark("banyan:opened"), []);
  useLayoutEffect(() => {
    if (position >= 0) list.current?.scrollTo(position);
  }, [selected?.id, position >= 0, run.route.visit.value]);

  const xOf = (event: MouseEvent) => event.clientX - (ruler.current?.getBoundingClientRect().left ?? 0);
  const gestures = useGestures(scale, xOf);
  const zoomTo = (node?: TreeNode) => {
    if (!node?.start) return;
    const left = scale.x(node.start);
    const right = scale.x(node.end);
    run.look.timeWindow.value = scale.between(left - (right - left) / 20, right + (right - left) / 20);
  };
  const pan = (key: string) => {
    run.look.timeWindow.value = scale.panned(((key === "[" ? -1 : 1) * width) / 4);
  };
  useKeys("Tree and time", [
    { keys: ["ArrowUp", "ArrowDown"], label: "Previous or next agent" },
    { keys: ["ArrowLeft", "ArrowRight"], label: "Close or open an agent" },
    { keys: ["Enter"], label: "Read the agent's transcript" },
    { keys: ["*"], label: "Open all under an agent" },
    { keys: ["+", "=", "-"], label: "Zoom in or out", run: (key) => zoom(run, scale, key === "-" ? 0.5 : 2) },
    { keys: ["[", "]"], label: "Pan", run: pan },
    { keys: ["z"], label: "Zoom to the selected agent", run: () => zoomTo(selected) },
    { keys: ["0"], label: "Show the whole session", run: () => showAll(run) },
    {
      keys: ["{", "}"],
      label: "Move the time cursor",
      run: (key) =>
        placeCursor(run, scale, (run.look.cursor.value ? scale.x(run.look.cursor.value) : 0) + (key === "{" ? -8 : 8)),
    },
    { keys: ["x"], label: "Clear the time cursor", run: () => clearCursor(run) },
    { keys: ["c"], label: "Show or hide the critical path", run: toggleCritical },
  ]);

  const nodeOf = (event: Event) => rows[Number(within(event, "[role=row]")?.dataset.position)];
  const clicked = async (event: MouseEvent) => {
    const node = nodeOf(event);
    if (!node || gestures.dragged()) return;
    const onTwisty = within(event, "[data-twisty]");
    if (onTwisty || node.members) run.setOpen([node], !run.isOpen(node));
    if (onTwisty) return;
    if (!within(event, ".tree-time") || node.members || !tree.start) return choose(node);
    const at = await engine.ask("moment", { session, nodes: [node.id], time: Math.round(scale.timeAt(xOf(event))) });
    choose(node, at.nodes[node.id]?.step);
  };
  const read = (node: TreeNode) => {
    choose(node);
    run.focusWanted.value = "transcript";
  };
  const keyed = (event: KeyboardEvent) => {
    const node = rows[Math.max(0, position)];
    if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
    const go = (to: number) => moveTo(rows[Math.max(0, Math.min(rows.length - 1, to))] ?? node);
    const open = node.below > 0 && run.isOpen(node);
    const actions: Record<string, () => void> = {
      ArrowDown: () => go(position + 1),
      ArrowUp: () => go(position - 1),
      PageDown: () => go(position + PAGE),
      PageUp: () => go(position - PAGE),
      Home: () => go(0),
      End: () => go(rows.length),
      ArrowRight: () => (open ? go(position + 1) : run.setOpen([node], true)),
      ArrowLeft: () => (open ? run.setOpen([node], false) : moveTo(tree.nodes[node.parent] ?? node)),
      Enter: () => (node.members ? run.setOpen([node], !open) : read(node)),
      "*": () => run.setOpen(run.subtree(node), true),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  const row = (index: number) => {
    const node = rows[index];
    if (!node) return null;
    const mine = node === selected;
    return (
      <Row
        key={node.id}
        id={rowId(index)}
        node={node}
        position={index}
        open={run.isOpen(node)}
        selected={mine}
        amounts={amounts}
        scale={scale}
        bars={bars}
        moment={moment?.nodes[node.id]}
        stepTime={mine && !node.members ? stepTime : 0}
      />
    );
  };

  return (
    <div class="tree" data-critical={showCritical.value && tree.agents > 0} style={{ "--nodes": tree.nodes.length }}>
      <div class="tree-body" {...gestures.handlers}>
        <Backdrop scale={scale} />
        <div class="tree-head tree-columns">
          <Sorter order="start" label="Agent" column="tree-agent" />
          <div class="tree-status">
            <span class="status-word">{run.look.cursor.value ? "At cursor" : "Status"}</span>
          </div>
          <div class="tree-own figure">{amounts.head("Own")}</div>
          <Sorter order="cost" label={amounts.head("Total")} column="tree-total" />
          <Sorter order="duration" label="Time" column="tree-duration" />
          <Ruler scale={scale} bars={bars} peak={tree.peak} box={ruler} />
        </div>
        <VirtualList
          role="treegrid"
          tabIndex={0}
          aria-label={`Agents: status, ${amounts.head("own cost")}, ${amounts.head("total cost")}, duration and time`}
          aria-rowcount={rows.length}
          aria-activedescendant={position >= first && position < end ? rowId(position) : undefined}
          count={rows.length}
          estimate={26}
          uniform
          overscan={rows.length <= SMALL_TREE + PAGE ? 2000 : undefined}
          row={row}
          handle={list}
          onRange={(from, to) => setRange([from, to])}
          onClick={clicked}
          onDblClick={(event) => {
            if (!within(event, "[data-twisty]")) zoomTo(nodeOf(event));
          }}
          onKeyDown={keyed}
        />
      </div>
      <Legend tree={tree} scale={scale} moment={moment} />
    </div>
  );
}

/** The agents of the open session, with a bar of time for each. */
export function TreePanel() {
  const run = useRun();
  return run.tree.value && <TreeGrid tree={run.tree.value} />;
}
