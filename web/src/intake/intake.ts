// What happens when files are handed over, from the first byte to opening a session.

import { batch, signal } from "@preact/signals";
import { engine } from "../engine/engine";
import type { Problem } from "../engine/messages";
import { block } from "../pristine";
import { route } from "../route";
import { expectListing, listing } from "../sessions/listing";
import { applyPrices } from "../sessions/prices";
import { type Entry, fromFiles } from "./entries";
import { forgetFiles, holdSingly } from "./files";
import { drops, forgetFolders, rest, watch } from "./follow";
import { Load } from "./load";

/** Set while files are being read, when totals are provisional. */
export const progress = signal<Load["progress"] | null>(null);
/** What the user should know of the last drop: that it was cut short, or held no session. */
export const notice = signal("");
/** Names of what was dropped but not read to the end, so that totals cover only some of it. */
export const incomplete = signal<string[]>([]);
/** What the browser could not list or open. */
export const listingProblems = signal<Problem[]>([]);

/** Provisional totals are linked and drawn this often at most, and take a small part of the time. */
const REFRESH = 600;
const REFRESH_SHARE = 8;

let handedOver: Entry[] = [];
let turn = Promise.resolve();
let abort = new AbortController();

export function cancel(): void {
  abort.abort();
  abort = new AbortController();
}

/** Reads entries, after any that are being read. Resolves once they are indexed. */
export function loadEntries(entries: Entry[] | Promise<Entry[]>): Promise<void> {
  performance.mark("banyan:dropped");
  const { signal } = abort;
  turn = turn
    .then(async () => read(await entries, signal))
    .catch((cause: Error) => {
      progress.value = null;
      if (cause.name !== "AbortError" && !engine.crash.value) notice.value = cause.message;
    });
  return turn;
}

/** Reads files as a drop would. */
export const loadFiles = (files: File[]) => loadEntries(fromFiles(files));

/** Reads a bundle that somebody else shared. Its session is kept apart from the user's own. */
export const loadReceived = (file: File) =>
  loadEntries(fromFiles([file]).map((entry) => ({ ...entry, received: true })));

const example = () => Uint8Array.fromBase64(block("example"));

export const openExample = () => loadFiles([new File([example()], "example.zip.zst")]);

/** Has the engine link what it has, and resolves once the list shows it. */
async function publish() {
  engine.revision.value++;
  return engine.ask("loaded", {});
}

function show(load: Load): void {
  engine.chunked.value = 0;
  progress.value = { ...load.progress };
}

async function read(entries: Entry[], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const began = performance.now();
  let due = 0;
  const afterBatch = async () => {
    if (signal.aborted) return;
    show(load);
    const now = performance.now();
    if (now < due || (!load.progress.listing && load.progress.filesRead === load.progress.files)) return;
    due = Number.POSITIVE_INFINITY;
    const loaded = await publish().catch(() => null);
    due = loaded?.sessions.length ? now + Math.max(REFRESH, (performance.now() - now) * REFRESH_SHARE) : 0;
  };
  const load: Load = new Load(signal, afterBatch, () => signal.aborted || show(load));
  handedOver = handedOver.concat(entries);
  notice.value = "";
  show(load);
  expectListing();

  const [before, finished] = await Promise.all([
    engine.ask("loaded", {}),
    load.run(entries).then(
      () => true,
      (cause) => (signal.aborted ? false : Promise.reject(cause)),
    ),
  ]);
  const after = await publish();
  const earlier = new Set(before.sessions);
  const added = after.sessions.filter((id) => !earlier.has(id));
  batch(() => {
    progress.value = null;
    listingProblems.value = [...listingProblems.value, ...load.problems];
    drops.value++;
    const names = entries.map(({ name }) => name);
    incomplete.value = [...incomplete.value.filter((name) => !names.includes(name)), ...(finished ? [] : names)];
    if (!finished) {
      notice.value = "Reading was stopped, so totals cover only what was read. Drop the files again for the rest.";
      return;
    }
    if (after.sessions.length === 0) notice.value = load.problems[0]?.message ?? after.nothing;
    else if (added.length === 0 && after.steps === before.steps)
      notice.value = "That drop added nothing: it held no session, or only what is already loaded.";
    openDropped(added, after.sessions);
    rest(performance.now() - began);
    watch(load);
  });
  performance.mark("banyan:indexed");
  setTimeout(holdSingly, 200);
}

/** A session that the URL was waiting for stays; otherwise a drop of one session opens it. */
function openDropped(added: string[], all: string[]): void {
  const named = route.session.value;
  const isNamed = (id: string) => named !== "" && id.startsWith(named);
  if (all.length === 0 || added.some(isNamed)) return;
  const missing = named !== "" && !all.some(isNamed);
  const only = added.length === 1 ? added[0] : all.length === 1 ? all[0] : undefined;
  if (only || missing) route.navigate({ session: only ?? "" }, { replace: missing });
}

function reset(): void {
  cancel();
  handedOver = [];
  forgetFiles();
  batch(() => {
    forgetFolders();
    engine.restart();
    applyPrices();
    listingProblems.value = [];
    incomplete.value = [];
    notice.value = "";
    listing.value = null;
    engine.revision.value++;
  });
}

/** Forgets all that is loaded, and gives its memory back. */
export function closeAll(): void {
  route.navigate({ session: "" });
  reset();
}

/** Starts a new engine and reads everything again. */
export function readAgain(): Promise<void> {
  const entries = handedOver;
  reset();
  return loadEntries(entries);
}
