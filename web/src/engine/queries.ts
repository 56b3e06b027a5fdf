// The types of one query's messages, by its name.
import type { Queries } from "./messages";

export type Name = keyof Queries;
export type Request<N extends Name> = Queries[N]["request"];
export type Answer<N extends Name> = Queries[N]["answer"];
export type Partial<N extends Name> = Queries[N] extends { partial: infer P } ? P : never;
