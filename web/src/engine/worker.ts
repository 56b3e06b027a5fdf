// Runs the Go engine, and is the bridge that wasm/analyzer calls.
import "../polyfills";
import "go-wasm-exec";
import { receiveBlob } from "./blobs";
import type { BlobRead, FromWorker, ToWorker } from "./protocol";
import { append, grown, hold, read, readRanges, spill, stale } from "./store";

interface Engine {
  start(id: number, name: string, json: string, data?: Uint8Array): void;
  cancel(id: number): void;
}

/** A read this long is of a large file being indexed, which the page shows as progress. */
const CHUNK = 1 << 19;

const send = (message: FromWorker) => postMessage(message);
const outputs = new Map<number, Blob[]>();
const engine = Promise.withResolvers<Engine>();

function finish(id: number, result: { json: Uint8Array } | { error: string }): void {
  const output = outputs.has(id) ? new Blob(outputs.get(id)) : undefined;
  send({ type: "done", id, ...result, output, stale: [...stale] });
  outputs.delete(id);
  stale.clear();
}

// A message is the quickest way back to the event loop: nested timers wait 4 ms.
const wakes: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => wakes.shift()?.();

// Each report is drawn, so there are only a few a second.
let unreported = 0;
let reportDue = 0;
function progressed(bytes: number): void {
  unreported += bytes;
  if (performance.now() < reportDue) return;
  send({ type: "chunk", bytes: unreported });
  unreported = 0;
  reportDue = performance.now() + 200;
}

Object.assign(globalThis, {
  banyanBridge: {
    read,
    grown,
    readRanges(ranges: number[], done: (bytes?: Uint8Array) => void) {
      readRanges(ranges, (bytes) => {
        if (bytes && ranges.length === 4 && bytes.length >= CHUNK) progressed(bytes.length);
        done(bytes);
      });
    },
    spill,
    append,
    ready(start: Engine["start"], cancel: Engine["cancel"]) {
      engine.resolve({ start, cancel });
      send({ type: "ready" });
    },
    later(wake: () => void) {
      wakes.push(wake);
      port2.postMessage(null);
    },
    output(id: number, bytes: Uint8Array<ArrayBuffer>) {
      if (!outputs.has(id)) outputs.set(id, []);
      outputs.get(id)?.push(new Blob([bytes]));
    },
    partial: (id: number, json: Uint8Array) => send({ type: "partial", id, json }),
    answer: (id: number, json: Uint8Array) => finish(id, { json }),
    fail: (id: number, error: string) => finish(id, { error }),
  },
});

// Go prints why it dies to the console, and nowhere else.
let lastWords = "";
const log = console.log;
console.log = (line: string) => {
  if (/^(fatal error|panic):/.test(line)) lastWords ||= line;
  log(line);
};
const crash = (cause: unknown) => send({ type: "crash", message: lastWords || String(cause) });
addEventListener("unhandledrejection", (event) => crash(event.reason));

async function run(text: string): Promise<void> {
  const go = new Go();
  go.exit = (code) => crash(`exit status ${code}`);
  const wasm = new Response(Uint8Array.fromBase64(text)).body?.pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  Object.assign(globalThis, { banyanMemory: instance.exports.mem }); // for the benchmark
  await go.run(instance);
}

self.onmessage = async ({ data: message }: MessageEvent<ToWorker | BlobRead>) => {
  if (message.type === "start") return run(message.engine);
  if (message.type === "blobRead") return receiveBlob(message);
  const { start, cancel } = await engine.promise;
  if (message.type === "sources") hold(message.sources);
  else if (message.type === "cancel") cancel(message.id);
  else start(message.id, message.name, message.json, message.data && new Uint8Array(message.data));
};
