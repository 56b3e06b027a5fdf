// One pass over some entries: listing, reading and indexing, all overlapped.

import { engine } from "../engine/engine";
import type { Problem } from "../engine/messages";
import type { Entry, FileEntry, FolderEntry } from "./entries";
import { addBatch, BATCH_BYTES, type Found } from "./files";

/** A folder that has been listed, and can be listed again for what is new in it. */
export interface Folder {
  entry: FolderEntry;
  path: string;
  seen: Set<string>;
}

const BATCH_FILES = 500;
/** The first batch is small, to show sessions soon, but waits a moment for enough files to hold some. */
const FIRST_BYTES = 1 << 20;
const FIRST_WAIT = 20;
const BATCHES_IN_FLIGHT = 3;
const MAX_FILES = 200_000;
const MAX_DEPTH = 64;

export class Load {
  readonly progress = { files: 0, bytes: 0, filesRead: 0, bytesRead: 0, listing: true };
  readonly folders: Folder[] = [];
  readonly problems: Problem[] = [];

  private readonly queue: Found[] = [];
  private readonly done = Promise.withResolvers<void>();
  private next = 0;
  private queuedBytes = 0;
  private inFlight = 0;
  private met = 0;
  private waited = false;

  constructor(
    private readonly signal: AbortSignal,
    private readonly onBatch: () => void = () => {},
    private readonly onListed: () => void = () => {},
  ) {}

  /** Reads what was handed over, and what is new in folders listed before. */
  run(entries: Entry[], folders: Folder[] = []): Promise<void> {
    this.signal.addEventListener("abort", () => this.done.reject(this.signal.reason));
    const listings = [
      ...entries.map((entry) => this.take(entry, entry.name, false)),
      ...folders.map((f) => this.list(f)),
    ];
    Promise.all(listings).then(() => {
      this.progress.listing = false;
      this.onListed();
      this.pump();
    }, this.done.reject);
    return this.done.promise;
  }

  private take(entry: Entry, path: string, listed: boolean): Promise<void> {
    if (entry.kind === "file") return this.open(entry, path, listed);
    const folder = { entry, path, seen: new Set<string>() };
    this.folders.push(folder);
    return this.list(folder);
  }

  private async list({ entry, path, seen }: Folder): Promise<void> {
    this.signal.throwIfAborted();
    if (this.met > MAX_FILES) return;
    if (path.split("/").length > MAX_DEPTH) {
      return this.report("too_deep", path, `Folders more than ${MAX_DEPTH} deep are not entered.`);
    }
    const all = (await entry.list().catch((cause: Error) => this.unreadable(path, cause))) ?? [];
    const fresh = new Set(all.filter(({ name }) => !seen.has(name)));
    if (fresh.size === 0 || this.met > MAX_FILES) return;
    for (const { name } of fresh) seen.add(name);
    this.met += fresh.size;
    if (this.met > MAX_FILES) {
      return this.report(
        "too_large",
        path,
        "One drop may hold 200,000 files. This folder and later ones were left out.",
      );
    }
    // The engine is told of old entries too: it knows a renamed client folder by all that the folder holds.
    const { file: files = [], folder: folders = [] } = Object.groupBy(all, ({ kind }) => kind);
    const nameOf = ({ name }: Entry) => name;
    const chosen = await engine.ask("choose", { path, files: files.map(nameOf), folders: folders.map(nameOf) });
    const wanted = [...files.filter((_, i) => chosen.files[i]), ...folders.filter((_, i) => chosen.folders[i])];
    const unread = wanted.filter((inside) => fresh.has(inside));
    await Promise.all(unread.map((inside) => this.take(inside, `${path}/${inside.name}`, true)));
  }

  private async open(entry: FileEntry, path: string, listed: boolean): Promise<void> {
    const file = await entry.open().catch((cause: Error) => this.unreadable(path, cause));
    if (!file) return;
    this.progress.files++;
    if (this.progress.files === 1) {
      setTimeout(() => {
        this.waited = true;
        this.pump();
      }, FIRST_WAIT);
    }
    this.progress.bytes += file.size;
    this.queuedBytes += file.size;
    this.queue.push({ entry, file, path, listed });
    this.pump();
  }

  /** Starts full batches while there is room, and a short one rather than leave the engine idle. */
  private pump(): void {
    while (this.inFlight < BATCHES_IN_FLIGHT && this.next < this.queue.length && !this.signal.aborted) {
      const full = this.queuedBytes >= this.batchBytes() || this.queue.length - this.next >= BATCH_FILES;
      if (!full && (this.inFlight > 0 || !this.waited) && this.progress.listing) return;
      this.start();
    }
    if (!this.progress.listing && this.inFlight === 0) this.done.resolve();
  }

  private batchBytes(): number {
    return this.next === 0 ? FIRST_BYTES : BATCH_BYTES;
  }

  private start(): void {
    const batch: Found[] = [];
    let bytes = 0;
    for (const found of this.queue.slice(this.next, this.next + BATCH_FILES)) {
      if (batch.length > 0 && bytes + found.file.size > this.batchBytes()) break;
      batch.push(found);
      bytes += found.file.size;
    }
    this.next += batch.length;
    this.queuedBytes -= bytes;
    this.inFlight++;
    addBatch(batch, this.signal).then(() => {
      this.inFlight--;
      this.progress.filesRead += batch.length;
      this.progress.bytesRead += bytes;
      this.pump();
      this.onBatch();
    }, this.done.reject);
  }

  private unreadable(path: string, cause: Error): undefined {
    this.report("unreadable", path, `The browser could not read it: ${cause.message}`);
  }

  private report(kind: string, path: string, message: string): void {
    this.problems.push({ kind, path, line: 0, message });
  }
}
