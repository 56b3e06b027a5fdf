// The two ways to the Go engine: WebAssembly in a worker, or under `banyan open` the command itself.
import { block } from "../pristine";
import type { FromWorker, ToWorker } from "./protocol";

export interface Transport {
  post(message: ToWorker, transfer: Transferable[]): void;
  close(): void;
}

export type Receive = (message: FromWorker) => void;

export function startWorker(receive: Receive): Transport {
  const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  worker.onerror = (event) => receive({ type: "crash", message: event.message || "the worker could not start" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.postMessage({ type: "start", engine: block("engine") } satisfies ToWorker);
  return { post: (message, transfer) => worker.postMessage(message, transfer), close: () => worker.terminate() };
}
