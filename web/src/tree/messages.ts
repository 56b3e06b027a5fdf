import type { Spend, Status } from "../engine/queries";

export type TreeOrder = "start" | "cost" | "duration";

declare module "../engine/queries" {
  interface Queries {
    tree: { request: { session: string; order: TreeOrder }; answer: Tree };
    bars: { request: { session: string; nodes: string[]; from: number; to: number; grain: number }; answer: Bars };
    moment: { request: { session: string; nodes: string[]; time: number }; answer: Moment };
    stepTime: { request: { session: string; agent: string; step: string }; answer: { time: number } };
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
  bill?: { usd: number; unaccounted: number | null; withOrigin?: boolean };
  /** Long stretches in which no agent worked. */
  gaps?: [number, number][];
  /** How many agents worked at once. */
  peak: number;
  mean: number;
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
  /** How many delegations lie above it. Unlike `level`, it counts no group. */
  depth: number;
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

/** Flat lists of starts and ends, or of moments, in milliseconds after Bars.origin. */
export interface Bar {
  model?: number[];
  tool?: number[];
  backOff?: number[];
  waiting?: number[];
  critical?: number[];
  errors?: number[];
  compactions?: number[];
}

export interface Bars {
  origin: number;
  bars: Record<string, Bar>;
  /** Pairs of a time and how many agents are at work from then on. */
  levels?: number[];
}

export interface NodeMoment {
  /** Absent before the agent was started. */
  status?: Status;
  doing?: string;
  step?: string;
}

export interface Moment {
  counts: { [status in Status]?: number };
  nodes: Record<string, NodeMoment>;
}
