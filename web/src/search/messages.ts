export interface Query {
  text: string;
  regex?: boolean;
}

declare module "../engine/queries" {
  interface Queries {
    search: {
      /** An empty session is all that is loaded. */
      request: Query & { session: string; limit: number };
      partial: Hit[];
      answer: { more: boolean; unreadable?: string[] };
    };
  }
}

/** A step that holds a match, with the text around the first. */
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
