// What passes between the page and its engine.

/** Files that lie one after another in a Blob, each under its source number. */
export interface Sources {
  blob: Blob;
  /** A file that is also given by itself is read from there: each slice of a Blob is a call to the browser. */
  files: { source: number; size: number; version: number; rewritten?: boolean; file?: Blob }[];
}

export type ToWorker =
  | { type: "start"; engine: string }
  | { type: "sources"; sources: Sources }
  | { type: "ask"; id: number; name: string; json: string; data?: ArrayBuffer }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "ready" }
  | { type: "changed" }
  | { type: "chunk"; bytes: number }
  | { type: "crash"; message: string }
  | { type: "partial"; id: number; json: Uint8Array }
  | { type: "done"; id: number; json?: Uint8Array; output?: Blob; error?: string; stale: number[] };

/** A worker that cannot read Blobs asks the page to. Only its transport sees this. */
export interface BlobWanted {
  type: "blobWanted";
  id: number;
  blob: Blob;
}

/** The page's answer, which has no bytes if it could not read them either. */
export interface BlobRead {
  type: "blobRead";
  id: number;
  bytes?: ArrayBuffer;
}
