// The worker's files and spill stores, read synchronously for Go.
import type { Sources } from "./protocol";

interface Place {
  blob: Blob;
  start: number;
  size: number;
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

const places = new Map<number, Place>();
const windows: Window[] = [];
const reader = new FileReaderSync();
let spills = 0;

/** The sources that could not be read since this was last emptied. */
export const stale = new Set<number>();

export function hold({ blob, files }: Sources): void {
  let start = 0;
  for (const { source, size, file } of files) {
    places.set(source, file ? { blob: file, start: 0, size } : { blob, start, size });
    start += size;
  }
}

/** Makes a spill store. Their numbers are negative, apart from the page's. */
export function spill(): number {
  places.set(--spills, { blob: new Blob(), start: 0, size: 0, pending: [] });
  return spills;
}

export function append(source: number, bytes: Uint8Array<ArrayBuffer>): void {
  const place = places.get(source);
  if (!place?.pending) return;
  place.pending.push(bytes);
  place.size += bytes.length;
  if (place.size - place.blob.size >= SPILL_BLOCK) settle(place);
}

function settle(place: Place): void {
  if (place.pending?.length) place.blob = new Blob([place.blob, ...place.pending.splice(0)]);
}

const part = (blob: Blob, from: number, to: number) => (to - from === blob.size ? blob : blob.slice(from, to));

/** Returns the bytes, fewer at the file's end, or else why they cannot be read. */
export function read(source: number, offset: number, length: number): Uint8Array | string {
  const place = places.get(source);
  if (!place) return "it was not handed over";
  settle(place);
  const end = place.start + place.size;
  const from = Math.min(place.start + offset, end);
  const to = Math.min(from + length, end);
  let window = windows.find((w) => w.blob === place.blob && w.start <= from && to <= w.start + w.bytes.length);
  if (!window) {
    const start = place.size <= WINDOW ? place.start : Math.max(place.start, from - WINDOW / 4);
    try {
      const slice = part(place.blob, start, Math.min(end, Math.max(to, from + WINDOW)));
      window = { blob: place.blob, start, bytes: new Uint8Array(reader.readAsArrayBuffer(slice)) };
    } catch {
      stale.add(source);
      return "it has changed or moved since it was dropped, so drop it again";
    }
    if (length <= WINDOW && windows.unshift(window) > WINDOWS) windows.pop();
  }
  return window.bytes.subarray(from - window.start, to - window.start);
}

/**
 * Reads many ranges at once, without blocking. Each is a source, an offset and a length.
 * `done` gets their bytes one after another, or nothing if any of their files has changed.
 */
export function readRanges(ranges: number[], done: (bytes: Uint8Array | undefined) => void): void {
  const parts: Blob[] = [];
  const wanted: [from: number, to: number][] = [];
  let size = 0;
  for (let i = 0; i < ranges.length; i += 3) {
    const [source = 0, offset = 0, length = 0] = ranges.slice(i, i + 3);
    const place = places.get(source);
    if (!place) continue;
    settle(place);
    // Reading a little more than is wanted costs less than making a slice.
    const whole = place.blob.size - length < WINDOW;
    const from = place.start + offset;
    const blob = whole ? place.blob : place.blob.slice(from, from + length);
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
  (parts.length > 1 ? new Blob(parts) : (parts[0] ?? new Blob())).arrayBuffer().then(
    (buffer) => done(packed(new Uint8Array(buffer))),
    () => done(undefined),
  );
}
