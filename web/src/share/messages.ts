// The messages of core/query/share.go.
import type { Nothing, Spend } from "../engine/queries";

/** What is left out unless it is ticked. */
export type Extra = "images" | "thinking" | "system" | "context" | "inherited" | "abandoned" | "raw";
export type Reason = Exclude<Extra, "images"> | "filtered" | "dropped" | "absent";
export type Format = "md" | "html" | "bundle" | "sealed";

export interface Options extends Record<Extra, boolean> {
  no_tools: boolean;
  agents_only: boolean;
  max_depth: number | null;
  since: string;
  until: string;
  drop: string[];
  terms: string[];
  keep: string[];
  no_redact: boolean;
}

export interface Replacement {
  placeholder: string;
  reason: string;
  text: string;
  count: number;
}

export interface Review {
  /** Names the reviewed selection, so that exactly what was shown is what is written. */
  selection: number;
  title: string;
  agents: number;
  steps: number;
  spend: Spend;
  /** How many of each the selection has, whether or not they are ticked. */
  extras: Partial<Record<Extra, number>>;
  replacements: Replacement[];
  /** Set if redaction met its limit. */
  caution?: string;
}

/** A step, or with a step of -1 the heading of an agent. */
export interface PreviewRow {
  agent: number;
  step: number;
  id: string;
  label: string;
  summary: string;
  reason?: Reason;
}

export interface Refusal {
  code: string;
  message: string;
}

declare module "../engine/queries" {
  interface Queries {
    shareAgents: { request: { session: string }; answer: { id: string; label: string; depth: number }[] };
    shareReview: { request: { session: string; agent: string; options: Options }; partial: number; answer: Review };
    sharePreview: {
      request: { selection: number; find: string; from: number; count: number };
      answer: { total: number; rows: PreviewRow[] };
    };
    shareStep: { request: { selection: number; agent: number; step: number }; answer: { text: string; cut: boolean } };
    /** Says in words where a link would open. Each is empty for the top of the selection. */
    shareLocate: {
      request: { selection: number; agent: string; step: string };
      answer: { agent: string; step: string };
    };
    shareWrite: {
      request: { selection: number; format: Format; agent: string; step: string };
      partial: number;
      /** The ids say where the given agent and step are in the selection, if they are. */
      answer: { name: string; key: string; session: string; agent: string; step: string };
    };
    shareEnd: { request: Nothing; answer: Nothing };
    shareOpen: { request: { key: string; format: "bundle" | "html" }; answer: { refusal?: Refusal } };
  }
}
