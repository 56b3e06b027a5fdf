// Indexing alone: the page's messages to its engine are recorded, and replayed to a new one with the bytes in memory.
import type { Page } from "@playwright/test";
import type { FromWorker, ToWorker } from "../src/engine/protocol";
import { drop, openPage } from "../tests/support";

interface Recording {
  url: string;
  messages: ToWorker[];
}

function record(): void {
  const recording: Recording = { url: "", messages: [] };
  Object.assign(globalThis, {
    recording,
    Worker: class extends Worker {
      constructor(url: string) {
        super(url);
        recording.url = url;
      }
      override postMessage(message: ToWorker): void {
        if (message.type !== "ask" || message.name === "add") recording.messages.push(message);
        super.postMessage(message);
      }
    },
  });
}

async function replay() {
  const { url, messages } = (globalThis as unknown as { recording: Recording }).recording;
  const batches = messages.flatMap((message) => (message.type === "ask" && message.data) || []);

  let began = performance.now();
  const decoder = new TextDecoder();
  for (const batch of batches) {
    for (const line of decoder.decode(batch).split("\n")) {
      try {
        if (line) JSON.parse(line);
      } catch {
        // A batch may join a file that has no last newline to the next.
      }
    }
  }
  const parse = performance.now() - began;

  const worker = new (Object.getPrototypeOf(Worker) as typeof Worker)(url);
  const answered = (type: FromWorker["type"], count: number) =>
    new Promise<void>((resolve) => {
      worker.onmessage = ({ data }) => data.type === type && --count === 0 && resolve();
    });
  const [start, ...rest] = messages;
  worker.postMessage(start);
  await answered("ready", 1);
  began = performance.now();
  for (const message of rest) worker.postMessage(message, message.type === "ask" && message.data ? [message.data] : []);
  await answered("done", batches.length);
  return { parse, index: performance.now() - began };
}

export async function indexing(page: Page, paths: string[]) {
  await page.addInitScript(record);
  await openPage(page);
  await drop(page, ...paths);
  return page.evaluate(replay);
}
