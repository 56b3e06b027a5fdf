// The files that the engine has been given, and their reading in joined batches.
import { engine } from "../engine/engine";
import type { BatchFile } from "../engine/messages";
import { compare, digestOf } from "./digest";
import type { FileEntry } from "./entries";

export interface Found {
  entry: FileEntry;
  file: File;
  path: string;
  /** Met while listing a folder, not handed over directly. */
  listed: boolean;
  /** Its number in the engine, once it has one. */
  source?: number;
  /** Whether the engine reads it from a copy in memory. */
  copied?: boolean;
  /** Of all its bytes, if it is followed and likely to change. */
  digest?: Promise<string>;
}

interface Known {
  found: Found;
  /** Tells this file, even when it has grown, from another with the same path. */
  beginning: { length: number; hash: number };
}

/** Joining small files into one read halves the time; a larger file is read in chunks by the engine. */
export const BATCH_BYTES = 6 << 20;
/** A File becomes unreadable once it changes. Those that cannot be opened again are copied, up to this size. */
export const COPY_BYTES = 256e6;
const RECENT = 24 * 3600e3;
const BEGINNING = 512;
const ATTEMPTS = 3;

/** By source number. */
export const known: Known[] = [];
const sourcesByPath = new Map<string, number[]>();
let copiedBytes = 0;
/** Files that the engine has only as part of a batch. */
const joined: Found[] = [];

export function forgetFiles(): void {
  known.length = 0;
  joined.length = 0;
  sourcesByPath.clear();
  copiedBytes = 0;
}

export const filesAt = (path: string) => sourcesByPath.get(path)?.flatMap((source) => known[source]?.found ?? []) ?? [];

function hashOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ (bytes[i] ?? 0), 0x01000193);
  return hash;
}

/** The number of the file that this is a version of, or else the next free one. */
function identify(path: string, entry: FileEntry, bytes: Uint8Array): number {
  const same = sourcesByPath.get(path)?.find((other) => {
    const earlier = known[other];
    if (!earlier || earlier.found.entry.received !== entry.received) return false;
    return earlier.beginning.hash === hashOf(bytes.subarray(0, earlier.beginning.length));
  });
  return same ?? known.length;
}

function remember(found: Found, source: number, bytes: Uint8Array<ArrayBuffer>): void {
  const { path, entry, file } = found;
  if (source === known.length) sourcesByPath.set(path, [...(sourcesByPath.get(path) ?? []), source]);
  const beginning = bytes.subarray(0, BEGINNING);
  known[source] = { found, beginning: { length: beginning.length, hash: hashOf(beginning) } };
  found.source = source;
  if (entry.live && isRecent(file) && bytes.length === file.size) found.digest = digestOf(bytes);
}

/** Reads one file, opening it again if it changes meanwhile. Of an unreadable file, the engine reports the fault. */
async function readAlone(found: Found, limit: number): Promise<ArrayBuffer> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      if (attempt > 0) found.file = await found.entry.open();
      return await found.file.slice(0, limit).arrayBuffer();
    } catch {
      // The next attempt opens it again.
    }
  }
  return new ArrayBuffer(0);
}

const isSameVersion = (a: File, b: File) => a.size === b.size && a.lastModified === b.lastModified;

const isRecent = (file: File) => Date.now() - file.lastModified < RECENT;

const sizeOf = (batch: Found[]) => batch.reduce((sum, { file }) => sum + file.size, 0);

function batchFile({ file, path, listed, entry }: Found, source: number, head: number): BatchFile {
  return { source, path, size: file.size, version: file.lastModified, head, listed, received: entry.received };
}

async function index(batch: Found[], blob: Blob, data: ArrayBuffer, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  let offset = 0;
  const files = batch.map((found) => {
    const { size } = found.file;
    const head = Math.min(size, data.byteLength - offset);
    const bytes = new Uint8Array(data, offset, head);
    offset += head;
    const source = identify(found.path, found.entry, bytes);
    const earlier = known[source]?.found.file;
    remember(found, source, bytes);
    const rewritten = earlier !== undefined && !isSameVersion(earlier, found.file);
    return { ...batchFile(found, source, head), rewritten };
  });
  engine.hold({ blob, files });
  if (batch.length > 1) joined.push(...batch.filter(({ copied }) => !copied));
  await engine.ask("add", { files }, { data, signal });
}

/** Hands over past batches' files one by one, for later reads. It would slow loading, and is done in short tasks. */
export async function holdSingly(): Promise<void> {
  while (joined.length > 0) {
    await new Promise((next) => setTimeout(next));
    const files = joined.splice(-200).flatMap((found) => {
      const { source = -1, file, copied } = found;
      return known[source]?.found === found && !copied
        ? { source, size: file.size, version: file.lastModified, file }
        : [];
    });
    engine.hold({ blob: new Blob(), files });
  }
}

/** Reads and indexes either several small files or one large one. */
export async function addBatch(batch: Found[], signal: AbortSignal): Promise<void> {
  const size = sizeOf(batch);
  const mayChange = batch.some(({ entry, file }) => !entry.live && isRecent(file));
  const copy = mayChange && copiedBytes + size <= COPY_BYTES;
  if (copy) copiedBytes += size;
  let blob = new Blob(batch.map(({ file }) => file));
  let data: ArrayBuffer;
  try {
    if (copy) blob = await copyOf(blob);
    data = await blob.slice(0, BATCH_BYTES).arrayBuffer();
  } catch {
    // One changed file fails the whole read.
    for (const found of batch) {
      const head = await readAlone(found, BATCH_BYTES);
      await index([found], found.file, head, signal);
    }
    return;
  }
  for (const found of batch) found.copied = copy;
  await index(batch, blob, data, signal);
}

/** A Blob made of a File only refers to it, so the bytes must pass through memory. */
export const copyOf = (blob: Blob) => new Response(blob.stream()).blob();

/** Opens a live file again. If it has changed, the engine reads what is new. Resolves to whether it had. */
export async function refresh(found: Found): Promise<boolean> {
  const { source, entry } = found;
  if (source === undefined || !entry.live) return false;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { file: earlier, digest } = found; // a request that met the change may be refreshing it too
    const file = await entry.open().catch(() => earlier); // what was read of a deleted file stays
    if (isSameVersion(earlier, file)) return false;
    const change = await compare(file, earlier.size, digest).catch(() => undefined); // it changed again meanwhile
    if (known[source]?.found !== found) return false;
    if (!change || found.file !== earlier) continue;
    found.file = file;
    found.digest = change.digest;
    const files = [{ ...batchFile(found, source, 0), rewritten: change.rewritten }];
    engine.hold({ blob: file, files });
    await engine.ask("add", { files });
    return true;
  }
  return false;
}
