// Agents' places in the open tree.
import { formatClock } from "../format";
import type { TreeNode } from "../tree/messages";
import { agentColor, agentNode, openTree } from "../tree/open";
import type { Choice } from "./Picker";

/** Every agent of the open session, without the tree's groups. */
export const allAgents = () => openTree.value?.nodes.filter((node) => !node.members) ?? [];

/** An agent and its nearest ancestors, outermost first. */
export function lineage(agent: string, most = Number.POSITIVE_INFINITY): TreeNode[] {
  const nodes = openTree.value?.nodes ?? [];
  const line: TreeNode[] = [];
  for (let node = agentNode(agent); node && line.length < most; node = nodes[node.parent]) {
    if (!node.members) line.push(node);
  }
  return line.reverse();
}

/** The shortest name that an agent is known by. */
export function shortName(agent: string): string {
  const node = agentNode(agent);
  return node?.name || node?.label || agent;
}

/** The agents to pick from, housekeeping last. Spawns of one teammate differ by their start. */
export const agentChoices = (): Choice[] =>
  allAgents()
    .sort((a, b) => Number(a.kind === "housekeeping") - Number(b.kind === "housekeeping"))
    .map(({ id, label, name, start }) => ({
      id,
      label: name && name !== label ? `${name}: ${label}` : label,
      note: formatClock(start),
      color: agentColor(id),
    }));
