// The open session's tree, which every view may read.
import { computed, effect, signal } from "@preact/signals";
import { engine } from "../engine/engine";
import { session } from "../route";
import type { Tree, TreeOrder } from "./messages";

export const treeOrder = signal<TreeOrder>("start");

const asked = signal<{ session: string; tree?: Tree; error?: string }>({ session: "" });
export const openTree = computed(() => (asked.value.session === session.value ? asked.value.tree : undefined));
export const treeError = computed(() => (asked.value.session === session.value ? asked.value.error : undefined));

effect(() => {
  const request = { session: session.value, order: treeOrder.value };
  if (engine.revision.value === 0 || !request.session) return;
  const abort = new AbortController();
  engine.ask("tree", request, { signal: abort.signal }).then(
    (tree) => {
      asked.value = { session: request.session, tree };
    },
    (error: Error) => {
      if (error.name !== "AbortError") asked.value = { session: request.session, error: error.message };
    },
  );
  return () => abort.abort();
});

const indexes = computed(() => new Map(openTree.value?.nodes.map((node, index) => [node.id, index])));

/** An agent's index in the open tree's nodes. An empty id is the session's own thread. */
export const nodeIndex = (agent: string) => (agent ? indexes.value.get(agent) : 0);

export const agentNode = (agent: string) => openTree.value?.nodes[nodeIndex(agent) ?? -1];

/** An agent's colour in every view, as a CSS value. */
export const agentColor = (agent: string) => `var(--agent-${agentNode(agent)?.color ?? 0})`;
