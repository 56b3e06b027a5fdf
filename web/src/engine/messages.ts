// Written by `make messages` from the Go types that core/query/table.go names. Do not edit.

export type Style =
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
export type Status = "spawning" | "running" | "completed" | "failed" | "stopped";
export type Awareness = "informed" | "misled" | "untold" | "scripted" | "unknown";
export type Layout = "nested" | "timeline" | "alone" | "outline";
export type RowType = "step" | "agent" | "exchange" | "problem";
export type SessionOrder = "date" | "cost" | "agents" | "failures";
export type Presence = "running" | "waiting";
export type ShareFormat = "md" | "html" | "bundle" | "sealed";
export type Reason =
  "images" | "thinking" | "system" | "context" | "inherited" | "abandoned" | "raw" | "filtered" | "dropped" | "absent";
export type TreeOrder = "start" | "cost" | "duration";
export type AgentKind = "main" | "agent" | "teammate" | "fork" | "housekeeping" | "refused";
export type LinkedBy = "id" | "folder" | "text" | "name" | "prompt" | "time" | "none";
export type WaitState = "model" | "tool" | "back_off" | "user" | "delegated" | "idle";

export interface Queries {
  add: {
    request: {
      files: BatchFile[];
    };
    answer: Record<string, never>;
  };
  bars: {
    request: {
      session: string;
      nodes: string[];
      from: number;
      to: number;
      grain: number;
    };
    answer: Bars;
  };
  beginDrop: {
    request: Record<string, never>;
    answer: {
      sessions: string[];
      received: string[];
      steps: number;
      nothing: string;
    };
  };
  choose: {
    request: {
      path: string;
      folders: string[];
      files: string[];
    };
    answer: {
      folders: boolean[];
      files: boolean[];
    };
  };
  companions: {
    request: {
      paths: string[];
    };
    answer: {
      paths: string[];
    };
  };
  context: {
    request: {
      session: string;
      agent: string;
    };
    answer: AgentContext;
  };
  contexts: {
    request: {
      session: string;
      limit: number;
    };
    answer: ContextList;
  };
  copy: {
    request: {
      session: string;
      agent: string;
      step: string;
      raw?: boolean;
      find?: Query;
      block?: number;
      page?: number;
    };
    answer: Record<string, never>;
  };
  detail: {
    request: Subject;
    answer: Detail;
  };
  failures: {
    request: {
      session: string;
      limit: number;
    };
    answer: Failures;
  };
  file: {
    request: {
      session: string;
      limit: number;
      path: string;
      reads: boolean;
    };
    answer: FileHistory;
  };
  files: {
    request: {
      session: string;
      limit: number;
      filter: string;
    };
    answer: FileList;
  };
  findingCases: {
    request: {
      session: string;
      limit: number;
      finding: number;
    };
    answer: FindingCase[];
  };
  findings: {
    request: {
      session: string;
    };
    answer: Findings;
  };
  loaded: {
    request: Record<string, never>;
    answer: {
      sessions: string[];
      received: string[];
      steps: number;
      nothing: string;
    };
  };
  moment: {
    request: {
      session: string;
      nodes: string[];
      time: number;
    };
    answer: Moment;
  };
  money: {
    request: {
      session: string;
      agent: string;
      limit: number;
    };
    answer: Money;
  };
  nextError: {
    request: {
      session: string;
      view: View;
      from: RowID;
      backwards: boolean;
    };
    answer: RowID | null;
  };
  overview: {
    request: {
      filter: SessionFilter;
      midnights: number[];
    };
    answer: Overview;
  };
  page: {
    request: {
      session: string;
      agent: string;
      step: string;
      raw?: boolean;
      find?: Query;
      block?: number;
      page?: number;
    };
    answer: Page;
  };
  paths: {
    request: {
      session: string;
    };
    answer: {
      paths: string[];
    };
  };
  priceFacts: {
    request: Record<string, never>;
    answer: {
      listDate: string;
      warning?: string;
    };
  };
  prices: {
    request: Record<string, never>;
    answer: Record<string, never>;
  };
  problems: {
    request: {
      session: string;
    };
    answer: {
      problems: Problem[];
      count: number;
    };
  };
  rows: {
    request: {
      session: string;
      view: View;
      anchor?: Anchor;
      first: number;
      count: number;
      screen?: boolean;
    };
    answer: Window;
  };
  search: {
    request: {
      text: string;
      regex?: boolean;
      session: string;
      limit: number;
    };
    partial: Hit[];
    answer: {
      more: boolean;
      unreadable?: string[];
      unquoted?: string;
    };
  };
  sessions: {
    request: {
      filter: SessionFilter;
      order: SessionOrder;
      calendar: Calendar;
    };
    answer: SessionList;
  };
  shareAgents: {
    request: {
      session: string;
    };
    answer: {
      id: string;
      label: string;
      depth: number;
    }[];
  };
  shareEnd: {
    request: Record<string, never>;
    answer: Record<string, never>;
  };
  shareLocate: {
    request: {
      selection: number;
      agent: string;
      step: string;
    };
    answer: {
      agent: string;
      step: string;
    };
  };
  shareOpen: {
    request: {
      key: string;
      format: ShareFormat;
    };
    answer: {
      refusal?: Refusal;
    };
  };
  sharePreview: {
    request: {
      selection: number;
      find: string;
      from: number;
      count: number;
    };
    answer: {
      total: number;
      rows: PreviewRow[];
    };
  };
  shareReview: {
    request: {
      session: string;
      agent: string;
      options: Options;
    };
    partial: number;
    answer: Review;
  };
  shareStep: {
    request: {
      selection: number;
      agent: number;
      step: number;
    };
    answer: {
      text: string;
      cut: boolean;
    };
  };
  shareWrite: {
    request: {
      selection: number;
      agent: string;
      step: string;
      format: ShareFormat;
    };
    partial: number;
    answer: {
      name: string;
      key: string;
      session: string;
      agent: string;
      step: string;
    };
  };
  stepTime: {
    request: {
      session: string;
      agent: string;
      step: string;
    };
    answer: StepTime;
  };
  tools: {
    request: {
      session: string;
    };
    answer: ToolUse[];
  };
  tree: {
    request: {
      session: string;
      order: TreeOrder;
    };
    answer: SessionTree;
  };
  waits: {
    request: {
      session: string;
    };
    answer: Waits;
  };
  warmUp: {
    request: Record<string, never>;
    answer: Record<string, never>;
  };
}
export interface BatchFile {
  source: number;
  path: string;
  size: number;
  head: number;
  listed: boolean;
  version: number;
  received?: boolean;
  rewritten?: boolean;
}
export interface Bars {
  origin: number;
  bars: {
    [k: string]: Bar;
  };
  levels?: number[];
}
export interface Bar {
  model?: number[];
  tool?: number[];
  backOff?: number[];
  waiting?: number[];
  critical?: number[];
  errors?: number[];
  compactions?: number[];
}
export interface AgentContext {
  agent: string;
  responses: number;
  peak: number;
  points: ContextPoint[];
  sources: ContextSource[];
  results: Load[];
}
export interface ContextPoint {
  step: string;
  number: number;
  time: number;
  tokens: number;
  cached: number;
  rebuilt?: number;
  afresh?: boolean;
}
export interface ContextSource {
  name: string;
  count: number;
  tokens: number;
  usd: number;
}
export interface Load {
  step: Citation;
  tokens: number;
  requests: number;
  usd: number;
}
export interface Citation {
  agent: string;
  step: string;
  label: string;
  summary: string;
  time: number;
}
export interface ContextList {
  agents: ContextLine[];
  count: number;
}
export interface ContextLine {
  agent: string;
  peak: number;
  sizes: number[];
}
export interface Query {
  text: string;
  regex?: boolean;
}
export interface Subject {
  session: string;
  agent: string;
  step: string;
  raw?: boolean;
  find?: Query;
}
export interface Detail {
  lines?: number;
  blocks: Page[];
  split?: number;
  followUps?: number[];
}
export interface Page {
  style: Style;
  label?: string;
  text?: string;
  language?: string;
  firstLine?: number;
  items?: Item[];
  failed?: boolean;
  aside?: boolean;
  html?: string;
  numbers?: [number, number][];
  number: number;
  pages: number;
  short?: boolean;
  extent: string;
  marks?: string[];
}
export interface Item {
  name?: string;
  text: string;
}
export interface Failures {
  failures: Failure[];
  count: number;
  failed: number;
}
export interface Failure {
  agent: string;
  ownThread: boolean;
  status: Status;
  time: number;
  last: Citation | null;
  told: Citation | null;
  parent: Awareness;
  unnoticed: boolean;
  recovered: boolean;
  next: Citation[];
}
export interface FileHistory {
  touches: Touch[];
  count: number;
  editors: Editor[];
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
export interface Editor {
  agent: string;
  edits: number;
}
export interface FileList {
  files: FileLine[];
  count: number;
  editors: Editor[];
}
export interface FileLine {
  id: string;
  path: string;
  short: string;
  reads: number;
  changes: number;
  conflicts: number;
  editors: Editor[];
}
export interface FindingCase {
  step: Citation;
  note: string;
  size: string;
}
export interface Findings {
  findings: Finding[];
  caveat: string;
}
export interface Finding {
  kind: string;
  title: string;
  size: string;
  message: string;
  advice: string;
  cases: number;
}
export interface Moment {
  counts: {
    [k: string]: number;
  };
  nodes: {
    [k: string]: NodeMoment;
  };
}
export interface NodeMoment {
  status?: Status;
  doing?: string;
  step?: string;
}
export interface Money {
  agent: string;
  total: Spend;
  byTokens: boolean;
  cells: Cell[];
  causes: Part[];
  models: Part[];
  delegations: Delegation[];
  delegated: number;
  results: Load[];
}
export interface Spend {
  usd: number | null;
  tokens: number | null;
  likely?: number;
  lowerBound?: boolean;
  unpriced?: string[];
  custom?: boolean;
}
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
  time?: number;
  responses: number;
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
export interface View {
  focus: string;
  layout: Layout;
  allOpen: boolean;
  toggled?: string[];
  filter: StepFilter;
}
export interface StepFilter {
  agentsOnly?: boolean;
  errorsOnly?: boolean;
  noThinking?: boolean;
  noContext?: boolean;
  tools?: string[];
  agents?: string[];
  since?: number;
  until?: number;
}
export interface RowID {
  agent: string;
  step: string;
}
export interface SessionFilter {
  text: string;
  since: number;
  minUSD: number;
  minAgents: number;
  minFailed: number;
}
export interface Overview {
  days: Part[];
  projects: Part[];
  models: Part[];
  types: Part[];
}
export interface Problem {
  kind: string;
  path: string;
  line: number;
  message: string;
  session?: string;
  agent?: string;
}
export interface Anchor {
  agent: string;
  step: string;
  time?: number;
  reveal?: boolean;
}
export interface Window {
  view: View;
  total: number;
  first: number;
  at: number;
  rows: Row[];
}
export interface Row {
  agent: string;
  step: string;
  key: string;
  type: RowType;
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
  links?: Link[];
  detail?: Detail;
  steps?: number;
  open?: boolean;
}
export interface Link {
  agent: string;
  step: string;
  text: string;
}
export interface Hit {
  session: string;
  title: string;
  agent: string;
  description: string;
  step: string;
  kind: string;
  label: string;
  time: number;
  path: string;
  line: number;
  before: string;
  match: string;
  after: string;
}
export interface Calendar {
  now: number;
  periods: Period[];
}
export interface Period {
  name: string;
  from: number;
}
export interface SessionList {
  groups: SessionGroup[];
  shown: number;
  loaded: number;
  agents: number;
  failed: number;
  waiting: number;
  notice?: string;
  problems: number;
  rewrites: number;
  total: Spend;
}
export interface SessionGroup {
  name: string;
  folded?: boolean;
  total: Spend;
  sessions: SessionLine[];
}
export interface SessionLine {
  id: string;
  title: string;
  start: number;
  end: number;
  agents: number;
  failed: number;
  total: Spend;
  project: string;
  presence?: Presence;
}
export interface Refusal {
  code: string;
  message: string;
}
export interface PreviewRow {
  agent: number;
  step: number;
  id: string;
  label: string;
  summary: string;
  reason?: Reason;
}
export interface Options {
  images: boolean;
  thinking: boolean;
  system: boolean;
  context: boolean;
  inherited: boolean;
  abandoned: boolean;
  raw: boolean;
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
export interface Review {
  selection: number;
  title: string;
  agents: number;
  steps: number;
  spend: Spend;
  extras: {
    [k: string]: number;
  };
  replacements: Replacement[];
  caution?: string;
}
export interface Replacement {
  placeholder: string;
  reason: string;
  text: string;
  count: number;
}
export interface StepTime {
  time: number;
}
export interface ToolUse {
  id: string;
  name: string;
  calls: number;
}
export interface SessionTree {
  session: string;
  title: string;
  project: string;
  repository: string;
  format: string;
  resume?: string;
  received?: boolean;
  start: number;
  end: number;
  agents: number;
  failed: number;
  bill?: Bill;
  nodes: TreeNode[];
  gaps?: [number, number][];
  peak: number;
  mean: number;
  problems: number;
}
export interface Bill {
  usd: number;
  unaccounted: number | null;
  withOrigin?: boolean;
}
export interface TreeNode {
  id: string;
  callId?: string;
  parent: number;
  below: number;
  level: number;
  depth: number;
  kind: AgentKind;
  members?: number;
  label: string;
  fullLabel: string;
  name?: string;
  type?: string;
  typeInferred?: boolean;
  model?: string;
  status: Status;
  quietFrom?: number;
  failedBelow?: number;
  linkedBy?: LinkedBy;
  background?: boolean;
  notes?: Note[];
  color: number;
  start: number;
  end: number;
  own: Spend;
  total: Spend;
}
export interface Note {
  kind: string;
  message: string;
}
export interface Waits {
  ms: number;
  parts: Wait[];
  tools: ToolWait[];
  otherMs: number;
  userWorkMs: number;
  peak: number;
  mean: number;
  path: Stretch[];
  stretches: number;
}
export interface Wait {
  state: WaitState;
  ms: number;
}
export interface ToolWait {
  name: string;
  command: boolean;
  held: boolean;
  calls: number;
  totalMs: number;
  ms: number;
  longest: Citation;
}
export interface Stretch {
  agent: string;
  start: number;
  ms: number;
  longest: Wait;
  workMs: number;
  step: Citation | null;
}

export const CLIENT_FOLDERS = { "Claude Code": [".claude", "projects"], Codex: [".codex"] };
export const CLIENT_VARIABLES = [
  { variable: "CLAUDE_CONFIG_DIR", name: ".claude" },
  { variable: "CODEX_HOME", name: ".codex" },
];
export const EXCERPT_PAGE = 0;
export const START_STEP = "start";
export const UNKNOWN_MODEL = "unknown";
