// The two ways to the Go engine: WebAssembly in a worker, or under `banyan open` the command itself.
import { block } from "../pristine";
import type { BlobRead, BlobWanted, FromWorker, ToWorker } from "./protocol";

export interface Transport {
  post(message: ToWorker, transfer: Transferable[]): void;
  close(): void;
}

export type Receive = (message: FromWorker) => void;

async function readFor(worker: Worker, { id, blob }: BlobWanted): Promise<void> {
  const bytes = await blob.arrayBuffer().catch(() => undefined);
  worker.postMessage({ type: "blobRead", id, bytes } satisfies BlobRead, bytes ? [bytes] : []);
}

export function startWorker(receive: Receive): Transport {
  const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  worker.onerror = (event) => receive({ type: "crash", message: event.message || "the worker could not start" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker | BlobWanted>) => {
    if (data.type === "blobWanted") void readFor(worker, data);
    else receive(data);
  };
  worker.postMessage({ type: "start", engine: block("engine") } satisfies ToWorker);
  return { post: (message, transfer) => worker.postMessage(message, transfer), close: () => worker.terminate() };
}
