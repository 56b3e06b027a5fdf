// How the worker gets a Blob's bytes.
//
// In WebKit, the worker of a page on file:// can read no Blob, not even its own. It can still make, slice and join
// them, and the page can read those. So there the page does each read, and files stay on disk as they do elsewhere.
import type { BlobRead, BlobWanted } from "./protocol";

const reader = new FileReaderSync();
const waiting = new Map<number, (bytes?: ArrayBuffer) => void>();
let lastId = 0;
let readsItself: boolean | undefined;

function tryToRead(): boolean {
  try {
    reader.readAsArrayBuffer(new Blob(["trial"]));
    return true;
  } catch {
    return false;
  }
}

function canRead(): boolean {
  readsItself ??= tryToRead();
  return readsItself;
}

function askPage(blob: Blob): Promise<ArrayBuffer> {
  lastId++;
  const id = lastId;
  postMessage({ type: "blobWanted", id, blob } satisfies BlobWanted);
  return new Promise((resolve, reject) => {
    waiting.set(id, (bytes) => (bytes ? resolve(bytes) : reject(new Error("the page could not read it"))));
  });
}

/** Takes the page's answer to askPage. */
export function receiveBlob({ id, bytes }: BlobRead): void {
  waiting.get(id)?.(bytes);
  waiting.delete(id);
}

/** Reads without blocking. */
export const readBlob = (blob: Blob) => (canRead() ? blob.arrayBuffer() : askPage(blob));

/** Reads at once where that is possible, and passes the bytes on: none if the Blob's file has changed. */
export function readBlobNow<T>(blob: Blob, use: (bytes?: ArrayBuffer) => T): T | Promise<T> {
  if (!canRead()) return askPage(blob).then(use, () => use());
  let bytes: ArrayBuffer;
  try {
    bytes = reader.readAsArrayBuffer(blob);
  } catch {
    return use();
  }
  return use(bytes);
}
