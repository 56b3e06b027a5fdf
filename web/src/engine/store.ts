// The worker's files and spill stores, read for Go.
import { readBlob, readBlobNow } from "./blobs";
import type { Sources } from "./protocol";

interface Held {
  blob: Blob;
  start: number;
  size: number;
  /** When the file was last changed. */
  version: number;
  /** The earliest version since which it has only become longer. What the engine knows of one before is void. */
  growingSince: number;
  /** What has been appended to a spill store and is not yet in its Blob. */
  pending?: Uint8Array<ArrayBuffer>[];
}

interface Window {
  blob: Blob;
  start: number;
  bytes: Uint8Array;
}

// A read costs about as much as copying 256 KB, and neighbouring records are usually wanted next.
const WINDOW = 256 << 10;
const WINDOWS = 32;
const SPILL_BLOCK = 8 << 20;

const allHeld = new Map<number, Held>();
const windows: Window[] = [];
let spills = 0;

/** The sources that could not be read since this was last emptied. */
export const stale = new Set<number>();

export function hold({ blob, files }: Sources): void {
  let start = 0;
  for (const { source, size, version, rewritten, file } of files) {
    const before = allHeld.get(source);
    const continues = before && (before.version === version || (size > before.size && version > before.version));
    const growingSince = continues && !rewritten ? before.growingSince : version;
    allHeld.set(source, { blob: file ?? blob, start: file ? 0 : start, size, version, growingSince });
    start += size;
  }
}

/** Makes a spill store. Their numbers are negative, apart from the page's. */
export function spill(): number {
  spills--;
  allHeld.set(spills, { blob: new Blob(), start: 0, size: 0, version: 0, growingSince: 0, pending: [] });
  return spills;
}

export function append(source: number, bytes: Uint8Array<ArrayBuffer>): void {
  const held = allHeld.get(source);
  if (!held?.pending) return;
  held.pending.push(bytes);
  held.size += bytes.length;
  if (held.size - held.blob.size >= SPILL_BLOCK) settle(held);
}

function settle(held: Held): void {
  if (held.pending?.length) held.blob = new Blob([held.blob, ...held.pending.splice(0)]);
}

const part = (blob: Blob, from: number, to: number) => (to - from === blob.size ? blob : blob.slice(from, to));

const isRewritten = (held: Held, version: number) => version < held.growingSince || version > held.version;

/** Whether the file is longer than it was at a version. */
export const grown = (source: number, version: number) => allHeld.get(source)?.version !== version;

/** The bytes, fewer at the file's end, or else why they cannot be read. */
type Read = Uint8Array | string;

export function read(source: number, version: number, offset: number, length: number): Read | Promise<Read> {
  const held = allHeld.get(source);
  if (!held) return "it was not handed over";
  if (isRewritten(held, version)) {
    stale.add(source);
    return "it was rewritten after it was read";
  }
  settle(held);
  const end = held.start + held.size;
  const from = Math.min(held.start + offset, end);
  const to = Math.min(from + length, end);
  const wanted = ({ start, bytes }: Window) => bytes.subarray(from - start, to - start);
  const kept = windows.find((w) => w.blob === held.blob && w.start <= from && to <= w.start + w.bytes.length);
  if (kept) return wanted(kept);
  const { blob } = held;
  const start = held.size <= WINDOW ? held.start : Math.max(held.start, from - WINDOW / 4);
  return readBlobNow(part(blob, start, Math.min(end, Math.max(to, from + WINDOW))), (bytes) => {
    if (!bytes) {
      stale.add(source);
      return "it has changed or moved since it was dropped, so drop it again";
    }
    const window = { blob, start, bytes: new Uint8Array(bytes) };
    if (length <= WINDOW) windows.unshift(window);
    windows.splice(WINDOWS);
    return wanted(window);
  });
}

/**
 * Reads many ranges at once, without blocking. Each is a source, its version, an offset and a length.
 * `done` gets their bytes one after another, or nothing if any of their files has changed.
 */
export function readRanges(ranges: number[], done: (bytes: Uint8Array | undefined) => void): void {
  const parts: Blob[] = [];
  const wanted: [from: number, to: number][] = [];
  let size = 0;
  for (let i = 0; i < ranges.length; i += 4) {
    const [source = 0, version = 0, offset = 0, length = 0] = ranges.slice(i, i + 4);
    const held = allHeld.get(source);
    if (!held || isRewritten(held, version)) {
      done(undefined);
      return;
    }
    settle(held);
    // Reading a little more than is wanted costs less than making a slice.
    const whole = held.blob.size - length < WINDOW;
    const from = held.start + offset;
    const blob = whole ? held.blob : held.blob.slice(from, from + length);
    const at = whole ? size + from : size;
    parts.push(blob);
    wanted.push([at, at + length]);
    size += blob.size;
  }
  const packed = (bytes: Uint8Array) => {
    let end = 0;
    for (const [from, to] of wanted) {
      if (from !== end) bytes.copyWithin(end, from, to);
      end += to - from;
    }
    return bytes.subarray(0, end);
  };
  const fail = () => {
    // The engine now reads each range alone to find the changed file, which a window kept from before would hide.
    windows.length = 0;
    done(undefined);
  };
  const joined = parts.length > 1 ? new Blob(parts) : (parts[0] ?? new Blob());
  readBlob(joined).then((buffer) => done(packed(new Uint8Array(buffer))), fail);
}
