import type { Spend, Status } from "../engine/queries";
import type { Page } from "../transcript/messages";

interface Listing {
  session: string;
  limit: number;
}

declare module "../engine/queries" {
  interface Queries {
    findings: { request: { session: string }; answer: { findings: Finding[]; caveat: string } };
    findingCases: { request: Listing & { finding: number }; answer: FindingCase[] };
    failures: { request: Listing; answer: { failures: Failure[]; count: number; failed: number } };
    money: { request: Listing & { agent: string }; answer: Money };
    contexts: { request: Listing; answer: { agents: ContextEntry[]; count: number } };
    context: { request: { session: string; agent: string }; answer: Context };
    waits: { request: { session: string }; answer: Waits };
    files: { request: Listing & { filter: string }; answer: { files: FileEntry[]; count: number } };
    file: { request: Listing & { path: string; reads: boolean }; answer: { touches: Touch[]; count: number } };
  }
}

/** A step to link to, and what it says in one line. */
export interface Citation {
  agent: string;
  step: string;
  label: string;
  summary: string;
  time: number;
}

export interface Finding {
  kind: string;
  title: string;
  size: string;
  message: string;
  advice: string;
  cases: number;
}

export interface FindingCase {
  step: Citation;
  note: string;
  size: string;
}

export interface Failure {
  agent: string;
  status: Status;
  time: number;
  last: Citation | null;
  told: Citation | null;
  parent: "informed" | "misled" | "untold" | "scripted" | "unknown";
  unnoticed: boolean;
  recovered: boolean;
  next: Citation[];
}

export interface Money {
  agent: string;
  total: Spend;
  /** Nothing has a price, so shares are of tokens. */
  byTokens: boolean;
  cells: Cell[];
  causes: Part[];
  models: Part[];
  delegations: Delegation[];
  delegated: number;
  results: Load[];
}

/** An agent's place in the icicle, in fractions of its width. */
export interface Cell {
  agent: string;
  row: number;
  left: number;
  width: number;
  ownShare: number;
  own: Spend;
  total: Spend;
}

export interface Part {
  name: string;
  spend: Spend;
  share: number;
}

export interface Delegation {
  agent: string;
  total: Spend;
  peak: number;
  returned: number;
  receiver?: string;
  step?: string;
}

/** A tool result, and an estimate of what carrying it cost. */
export interface Load {
  step: Citation;
  tokens: number;
  requests: number;
  usd: number;
}

export interface ContextEntry {
  agent: string;
  peak: number;
  sizes: number[];
}

export interface Context {
  agent: string;
  responses: number;
  peak: number;
  points: Point[];
  sources: { name: string; count: number; tokens: number; usd: number }[];
  results: Load[];
}

export interface Point {
  step: string;
  number: number;
  time: number;
  tokens: number;
  cached: number;
  rebuilt?: number;
  afresh?: boolean;
}

export type State = "model" | "tool" | "back_off" | "user" | "delegated" | "idle";

export interface Wait {
  state: State;
  ms: number;
}

export interface Waits {
  ms: number;
  parts: Wait[];
  tools: { name: string; command: boolean; calls: number; ms: number; longest: Citation }[];
  otherMs: number;
  peak: number;
  mean: number;
  path: { agent: string; start: number; ms: number; longest: Wait; step: Citation | null }[];
  stretches: number;
}

export interface FileEntry {
  path: string;
  short: string;
  reads: number;
  changes: number;
  conflicts: number;
  editors: string[];
}

export interface Touch {
  agent: string;
  step: string;
  label: string;
  time: number;
  failed?: boolean;
  against?: string;
  added?: number;
  removed?: number;
  diffs?: Page[];
  problem?: string;
}
