import type { Spend, Status } from "../engine/queries";

export type TreeOrder = "start" | "cost" | "duration";

declare module "../engine/queries" {
  interface Queries {
    tree: { request: { session: string; order: TreeOrder }; answer: Tree };
  }
}

export interface Tree {
  session: string;
  title: string;
  project: string;
  format: string;
  start: number;
  end: number;
  agents: number;
  failed: number;
  problems: number;
  bill?: { usd: number; unaccounted: number | null };
  /** The session's own thread first, then each node before its children. */
  nodes: TreeNode[];
}

/** An agent, or a group of sibling agents. */
export interface TreeNode {
  id: string;
  /** Its index in Tree.nodes, or -1. */
  parent: number;
  /** How many nodes follow that are under it. */
  below: number;
  level: number;
  kind: "main" | "agent" | "teammate" | "fork" | "housekeeping" | "refused";
  /** Set on a group: how many agents it holds. */
  members?: number;
  label: string;
  name?: string;
  type?: string;
  typeInferred?: boolean;
  model?: string;
  status: Status;
  failedBelow?: number;
  linkedBy?: string;
  background?: boolean;
  notes?: { kind: string; message: string }[];
  color: number;
  start: number;
  end: number;
  own: Spend;
  total: Spend;
}
