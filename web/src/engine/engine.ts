// The page's one way to the Go engine.
import { signal } from "@preact/signals";
import { native } from "../pristine";
import type { FromWorker, Sources, ToWorker } from "./protocol";
import type { Answer, Name, Partial, Request } from "./queries";
import { connectToCommand } from "./socket";
import { startWorker, type Transport } from "./transport";

export interface Options<N extends Name> {
  /** Cancels the request, whose promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  onPartial?: (partial: Partial<N>) => void;
  /** Says that partial results are only progress, so that the request may be made again if a file has grown. */
  progressOnly?: boolean;
  /** Lets a request with other partial results be made again too. Those before the call are void. */
  onRepeat?: () => void;
  /** Binary input. It is transferred, and so is empty afterwards. */
  data?: ArrayBuffer;
}

type Done = Extract<FromWorker, { type: "done" }>;

interface Pending {
  resolve(done: Done): void;
  reject(cause: unknown): void;
  onPartial(json: Uint8Array): void;
}

const CHANGE_DELAY = 300;

const decoder = new TextDecoder();
const parse = (json?: Uint8Array) => JSON.parse(decoder.decode(json));

class Engine {
  /** Counts changes to what is loaded. Answers from an earlier revision may be out of date. */
  readonly revision = signal(0);
  /** Bytes that the engine has read by itself, in chunks, since this was last set to 0. */
  readonly chunked = signal(0);
  /** Why the engine died, until it is restarted. */
  readonly crash = signal("");
  /** Takes the sources that a request could not read, and resolves to whether any is now readable again. */
  renew: (sources: number[]) => Promise<boolean> = async () => false;

  private readonly pending = new Map<number, Pending>();
  private transport?: Transport;
  private changeIsDue = false;
  private lastId = 0;

  start(): void {
    const transport = (native ? connectToCommand : startWorker)((message) => {
      if (this.transport === transport) this.receive(message);
    });
    this.transport = transport;
  }

  async ask<N extends Name>(name: N, request: Request<N>, options: Options<N> = {}): Promise<Answer<N>> {
    return (await this.askWithOutput(name, request, options)).answer;
  }

  /** As ask, along with what the query wrote to its Output. */
  async askWithOutput<N extends Name>(
    name: N,
    request: Request<N>,
    options: Options<N> = {},
  ): Promise<{ answer: Answer<N>; output: Blob }> {
    let done = await this.exchange(name, request, options);
    const partialsRepeat = !options.onPartial || options.progressOnly || options.onRepeat;
    const repeatable = name !== "add" && !options.data && partialsRepeat;
    if (repeatable && done.stale.length > 0) {
      const renewed = await this.renew(done.stale);
      if (renewed) {
        options.onRepeat?.();
        done = await this.exchange(name, request, options);
      }
    }
    if (done.error !== undefined) throw new Error(done.error);
    return { answer: parse(done.json), output: done.output ?? new Blob() };
  }

  /** Gives the worker the files that a later "add" names. */
  hold(sources: Sources): void {
    this.post({ type: "sources", sources });
  }

  /** Starts again with nothing loaded. */
  restart(): void {
    this.stop(new DOMException("The engine was restarted.", "AbortError"));
    this.start();
    this.crash.value = "";
  }

  private exchange<N extends Name>(name: N, request: Request<N>, { signal, onPartial, data }: Options<N>) {
    signal?.throwIfAborted();
    if (this.crash.peek()) throw new Error("The engine has stopped.");
    const id = ++this.lastId;
    const { promise, resolve, reject } = Promise.withResolvers<Done>();
    const cancel = () => {
      this.post({ type: "cancel", id });
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    this.pending.set(id, { resolve, reject, onPartial: (json) => onPartial?.(parse(json)) });
    this.post({ type: "ask", id, name, json: JSON.stringify(request), data }, data ? [data] : []);
    return promise.finally(() => {
      this.pending.delete(id);
      signal?.removeEventListener("abort", cancel);
    });
  }

  private post(message: ToWorker, transfer: Transferable[] = []): void {
    this.transport?.post(message, transfer);
  }

  private receive(message: FromWorker): void {
    if (message.type === "ready") performance.mark("banyan:ready");
    else if (message.type === "changed") this.noteChange();
    else if (message.type === "chunk") this.chunked.value += message.bytes;
    else if (message.type === "crash") this.die(message.message);
    else if (message.type === "partial") this.pending.get(message.id)?.onPartial(message.json);
    else this.pending.get(message.id)?.resolve(message);
  }

  /** Every view asks again after a change, so those of a busy session are taken a few at a time. */
  private noteChange(): void {
    if (this.changeIsDue) return;
    this.changeIsDue = true;
    setTimeout(() => {
      this.changeIsDue = false;
      this.revision.value++;
    }, CHANGE_DELAY);
  }

  private die(cause: string): void {
    this.crash.value ||= cause;
    this.stop(new Error("The engine has stopped."));
  }

  private stop(reason: Error): void {
    this.transport?.close();
    for (const { reject } of this.pending.values()) reject(reason);
  }
}

export const engine = new Engine();
