// All the state of looking at one session. Every tab and pane reads it through useRun.
import { computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { engine } from "../engine/engine";
import type { SessionTree, TreeNode, TreeOrder } from "../engine/messages";
import type { Pane, Route } from "../route";
import { Look } from "./look";

/** A tree of up to this many agents starts fully open, housekeeping aside. */
export const SMALL_TREE = 50;

export class RunView {
  /** Undefined until the engine has answered. */
  readonly tree = signal<SessionTree | undefined>(undefined);
  /** Why there is no tree. */
  readonly error = signal("");
  readonly order = signal<TreeOrder>("start");
  readonly look: Look;
  /** Set to move the keyboard's focus to a pane. */
  readonly focusWanted = signal<Pane | undefined>(undefined);
  readonly filtersShown = signal(false);
  readonly outlineShown = signal(false);

  /** By session, for all that have been open. */
  private readonly looks: Map<string, Look>;
  private readonly nodes = computed(() => this.tree.value?.nodes ?? []);
  /** An agent goes by its call's id until its log arrives, and is still found by that afterwards. */
  private readonly indexes = computed(() => {
    const indexes = new Map(this.nodes.value.map((node, index) => [node.id, index]));
    for (const [index, { callId }] of this.nodes.value.entries()) {
      if (callId && !indexes.has(callId)) indexes.set(callId, index);
    }
    return indexes;
  });

  /** `asked` is the session's id or a prefix of it. The order and the open panels carry over from the view before. */
  constructor(
    readonly route: Route,
    readonly asked: string,
    before?: RunView,
  ) {
    this.looks = before?.looks ?? new Map();
    this.look = this.looks.get(asked) ?? new Look();
    this.looks.set(asked, this.look);
    if (!before) return;
    this.order.value = before.order.peek();
    this.filtersShown.value = before.filtersShown.peek();
    this.outlineShown.value = before.outlineShown.peek();
  }

  /** The session's whole id, once it is known. */
  get session(): string {
    return this.tree.peek()?.session ?? this.asked;
  }

  /** Keeps the tree up to date with the files, until the returned function is called. */
  connect(): () => void {
    return effect(() => {
      const request = { session: this.asked, order: this.order.value };
      if (engine.revision.value === 0) return;
      const abort = new AbortController();
      engine.ask("tree", request, { signal: abort.signal }).then(
        (tree) => this.show(tree, ""),
        (cause: Error) => {
          if (cause.name !== "AbortError") this.show(undefined, cause.message);
        },
      );
      return () => abort.abort();
    });
  }

  private show(tree: SessionTree | undefined, error: string): void {
    this.tree.value = tree;
    this.error.value = error;
    // The address takes the agent's own id, since the views compare it with their rows'.
    const address = this.route.address.peek();
    const agent = address.agent && this.node(address.agent)?.id;
    if (agent && agent !== address.agent) this.route.navigate({ ...address, agent }, { replace: true });
  }

  /** An empty id is the session's own thread. */
  node(agent: string): TreeNode | undefined {
    return this.nodes.value[this.indexOf(agent)];
  }

  private indexOf(agent: string): number {
    return agent ? (this.indexes.value.get(agent) ?? -1) : 0;
  }

  /** An agent's colour in every view, as a CSS value. */
  color(agent: string): string {
    return `var(--agent-${this.node(agent)?.color ?? 0})`;
  }

  label(agent: string): string {
    return this.node(agent)?.fullLabel ?? agent;
  }

  /** The shortest name that an agent is known by. */
  shortName(agent: string): string {
    const node = this.node(agent);
    return node?.name || node?.label || agent;
  }

  /** Every agent, without the tree's groups. */
  agents(): TreeNode[] {
    return this.nodes.value.filter((node) => !node.members);
  }

  /** An agent and its nearest ancestors, outermost first, without groups. */
  lineage(agent: string, most = Number.POSITIVE_INFINITY): TreeNode[] {
    const line: TreeNode[] = [];
    for (let node = this.node(agent); node && line.length < most; node = this.nodes.value[node.parent]) {
      if (!node.members) line.push(node);
    }
    return line.reverse();
  }

  /** The nodes above one, groups too, innermost first. */
  ancestors(node: TreeNode): TreeNode[] {
    const nodes = this.nodes.value;
    const ancestors = [];
    for (let above = nodes[node.parent]; above; above = nodes[above.parent]) ancestors.push(above);
    return ancestors;
  }

  subtree(node: TreeNode): TreeNode[] {
    const index = this.indexOf(node.id);
    return this.nodes.value.slice(index, index + 1 + node.below);
  }

  isOpen(node: TreeNode): boolean {
    // Housekeeping sorts last, so a node whose first child is housekeeping holds nothing else.
    const firstChild = this.nodes.value[this.indexOf(node.id) + 1];
    const small = (this.tree.value?.agents ?? 0) <= SMALL_TREE && firstChild?.kind !== "housekeeping";
    return this.look.toggled.value.get(node.id) ?? (small || node.level === 1);
  }

  setOpen(nodes: TreeNode[], open: boolean): void {
    const { toggled } = this.look;
    toggled.value = new Map([...toggled.peek(), ...nodes.map(({ id }) => [id, open] as const)]);
  }

  /** The nodes that are not folded away. */
  rows(): TreeNode[] {
    const nodes = this.nodes.value;
    const rows = [];
    let index = 0;
    for (let node = nodes[0]; node; node = nodes[index]) {
      rows.push(node);
      index += this.isOpen(node) ? 1 : 1 + node.below;
    }
    return rows;
  }
}

export const RunContext = createContext<RunView | undefined>(undefined);

export const useRun = () => useContext(RunContext) as RunView;
