import type { Nothing } from "../engine/queries";
import type { Query } from "../search/messages";

declare module "../engine/queries" {
  interface Queries {
    rows: {
      request: { session: string; view: View; anchor?: Anchor; first: number; count: number; screen?: boolean };
      answer: Window;
    };
    detail: { request: Subject; answer: Detail };
    page: { request: Subject & { block?: number; page?: number }; answer: Page };
    /** Writes a block's text to the output, or with block -1 the whole step's. */
    copy: { request: Subject & { block?: number }; answer: Nothing };
    nextError: { request: { session: string; view: View; from: Place; backwards: boolean }; answer: Place | null };
    tools: { request: { session: string }; answer: { name: string; calls: number }[] };
  }
}

/** Stands where a step's id would, and names an agent as a whole. */
export const START = "start";

export interface Place {
  agent: string;
  step: string;
}

export interface Anchor extends Place {
  /** Used where the view has no row for the place. */
  time?: number;
  /** Changes the view as far as needed to show the place. */
  reveal?: boolean;
}

export interface Subject extends Place {
  session: string;
  raw?: boolean;
  find?: Query;
}

export interface View {
  focus: string;
  layout: "nested" | "timeline" | "alone" | "outline";
  allOpen: boolean;
  /** The agents that are open, or with allOpen those that are closed. */
  toggled?: string[];
  filter: Filter;
}

export interface Filter {
  agentsOnly?: boolean;
  errorsOnly?: boolean;
  noThinking?: boolean;
  noContext?: boolean;
  tools?: string[];
  agents?: string[];
  since?: number;
  until?: number;
}

export interface Window {
  view: View;
  total: number;
  first: number;
  /** The anchor's row. */
  at: number;
  rows: Row[];
}

export interface Row extends Place {
  key: string;
  type: "step" | "agent" | "exchange" | "problem";
  depth: number;
  kind?: string;
  tool?: string;
  label: string;
  summary: string;
  time: number;
  duration?: number;
  tokens?: number;
  failed?: boolean;
  faded?: boolean;
  tags?: string[];
  links?: (Place & { text: string })[];
  /** Set on a row that starts open. */
  detail?: Detail;
  steps?: number;
  open?: boolean;
}

export interface Detail {
  /** About how many lines it adds to its row, at least. */
  lines?: number;
  blocks: Page[];
  /** For an agent, the blocks before this are its brief and the rest its result. */
  split?: number;
}

/** The page of a block that is shown while it is folded. */
export const EXCERPT = 0;

/** A part of a step's view, with one page of its text. */
export interface Page {
  style:
    | "prose"
    | "plain"
    | "code"
    | "command"
    | "console"
    | "diff"
    | "matches"
    | "address"
    | "checklist"
    | "choices"
    | "fields"
    | "picture";
  label?: string;
  text?: string;
  /** Made by the engine from Markdown, and safe to insert. */
  html?: string;
  language?: string;
  firstLine?: number;
  numbers?: [number, number][];
  items?: { name?: string; text: string }[];
  failed?: boolean;
  aside?: boolean;
  number: number;
  pages: number;
  short?: boolean;
  extent: string;
  marks?: string[];
}
