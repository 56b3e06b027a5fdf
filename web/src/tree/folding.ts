// Which of the tree's nodes are open, and so which are rows.
import { toggled } from "./cursor";
import type { Tree, TreeNode } from "./messages";
import { nodeIndex } from "./open";

/** A tree of up to this many agents starts fully open, housekeeping aside. */
export const SMALL_TREE = 50;

export function isOpen(tree: Tree, node: TreeNode): boolean {
  // Housekeeping sorts last, so a node whose first child is housekeeping holds nothing else.
  const firstChild = tree.nodes[(nodeIndex(node.id) ?? 0) + 1];
  const small = tree.agents <= SMALL_TREE && firstChild?.kind !== "housekeeping";
  return toggled.value.get(node.id) ?? (small || node.level === 1);
}

export function setOpen(nodes: TreeNode[], open: boolean): void {
  toggled.value = new Map([...toggled.peek(), ...nodes.map(({ id }) => [id, open] as const)]);
}

export function rowsOf(tree: Tree): TreeNode[] {
  const rows = [];
  for (let i = 0, node = tree.nodes[0]; node; node = tree.nodes[i]) {
    rows.push(node);
    i += isOpen(tree, node) ? 1 : 1 + node.below;
  }
  return rows;
}

export function ancestorsOf(tree: Tree, node: TreeNode): TreeNode[] {
  const ancestors = [];
  for (let above = tree.nodes[node.parent]; above; above = tree.nodes[above.parent]) ancestors.push(above);
  return ancestors;
}

export function subtreeOf(tree: Tree, node: TreeNode): TreeNode[] {
  const index = tree.nodes.indexOf(node);
  return tree.nodes.slice(index, index + 1 + node.below);
}
