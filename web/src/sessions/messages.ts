import type { Nothing, Spend } from "../engine/queries";

declare module "../engine/queries" {
  interface Queries {
    loaded: { request: Nothing; answer: { sessions: string[]; steps: number; nothing: string } };
    paths: { request: { session: string }; answer: { paths: string[] } };
    sessions: { request: { filter: Filter; order: SessionOrder }; answer: Listing };
    totals: { request: { filter: Filter; midnights: number[] }; answer: Totals };
    problems: { request: { session: string }; answer: { problems: Problem[]; count: number } };
    /** The table is the request's data. None restores the built-in prices. */
    prices: { request: Nothing; answer: Nothing };
  }
}

export type SessionOrder = "date" | "cost" | "agents" | "failures";

export interface Filter {
  text: string;
  since: number;
  minUSD: number;
  minAgents: number;
  minFailed: number;
}

export interface SessionLine {
  id: string;
  title: string;
  start: number;
  end: number;
  agents: number;
  failed: number;
  total: Spend;
}

export interface Project {
  path: string;
  name: string;
  total: Spend;
  sessions: SessionLine[];
}

export interface Listing {
  /** Those with a session that passes the filter. */
  projects: Project[];
  shown: number;
  loaded: number;
  agents: number;
  failed: number;
  problems: number;
  total: Spend;
}

export interface Share {
  name: string;
  /** For a day, its midnight. */
  time?: number;
  responses: number;
  total: Spend;
}

export interface Totals {
  days: Share[];
  models: Share[];
  types: Share[];
}

export interface Problem {
  kind: string;
  path: string;
  line: number;
  message: string;
  session?: string;
  agent?: string;
}
