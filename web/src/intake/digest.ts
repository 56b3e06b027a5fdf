// Tells a followed file that grew from one that was also edited. The engine compares only the two ends of what it
// has read, and so would miss two records that changed places in the middle.

/** A file up to this size is compared whole at each change. Of a larger one, the engine's check must do. */
const MOST_COMPARED = 32e6;

/** Copies the bytes at once, so that their buffer may be transferred. The digest guards against no attacker. */
export async function digestOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return String(new Uint8Array(await crypto.subtle.digest("SHA-1", bytes)));
}

export interface Change {
  rewritten: boolean;
  digest?: Promise<string>;
}

/** Compares a file with an earlier version. With no digest of that, it counts as rewritten. */
export async function compare(file: File, earlierSize: number, earlierDigest?: Promise<string>): Promise<Change> {
  if (file.size > MOST_COMPARED) return { rewritten: false };
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = await digestOf(bytes.subarray(0, earlierSize));
  return { rewritten: start !== (await earlierDigest), digest: digestOf(bytes) };
}
