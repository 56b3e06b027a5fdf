// The engine's messages. Each area adds its own to Queries, with `declare module "../engine/queries"`.
// The golden exchanges in core/query/testdata keep these types in step with Go's.

export interface Queries {
  choose: { request: { folders: string[]; files: string[] }; answer: { folders: boolean[]; files: boolean[] } };
  warm: { request: Nothing; answer: Nothing };
  add: { request: { files: BatchFile[] }; answer: Nothing };
}

export type Name = keyof Queries;
export type Request<N extends Name> = Queries[N]["request"];
export type Answer<N extends Name> = Queries[N]["answer"];
export type Partial<N extends Name> = Queries[N] extends { partial: infer P } ? P : never;

export interface Exchange<N extends Name> {
  request: Request<N>;
  partials?: Partial<N>[];
  answer: Answer<N>;
}

export type Nothing = Record<string, never>;

export interface BatchFile {
  source: number;
  path: string;
  size: number;
  head: number;
  listed: boolean;
}

export interface Spend {
  /** Null if nothing could be priced. */
  usd: number | null;
  /** Null if no usage is on record. */
  tokens: number | null;
  lowerBound?: boolean;
  unpriced?: string[];
  /** Not at list prices: from the user's table, or from that of a bundle's sender. */
  custom?: boolean;
}

export type Status = "spawning" | "running" | "completed" | "failed" | "stopped";
