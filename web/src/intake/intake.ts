// What happens when files are handed over, from the first byte to opening a session.

import { batch, effect, signal } from "@preact/signals";
import { engine } from "../engine/engine";
import type { Problem } from "../engine/messages";
import type { Answer } from "../engine/queries";
import { block } from "../pristine";
import { route } from "../route";
import { expectListing, filter, listing, NO_FILTER } from "../sessions/listing";
import { applyPrices } from "../sessions/prices";
import { type Entry, fromFiles } from "./entries";
import { forgetFiles, holdSingly } from "./files";
import { drops, following, forgetFolders, rest, watch } from "./follow";
import { Load } from "./load";

/** Set while files are being read, when totals are provisional. */
export const progress = signal<Load["progress"] | null>(null);
/** What the user should know of the last drop: that it was cut short, or held no session. */
export const notice = signal("");
/** Names of what was dropped but not read to the end, so that totals cover only some of it. */
export const incomplete = signal<string[]>([]);
/** What the browser could not list or open. */
export const listingProblems = signal<Problem[]>([]);

/** Whether what is loaded is the invented example, which real files replace. */
export const showingExample = signal(false);

type Loaded = Answer<"loaded">;

/** Provisional totals are linked and drawn this often at most, and take a small part of the time. */
const REFRESH = 600;
const REFRESH_SHARE = 8;

let handedOver: Entry[] = [];
let turn = Promise.resolve();
let abort = new AbortController();
let stopAwaitingSession = () => {};

const warming = new AbortController();

/** Uses the time that a person takes to find their folder: see core/query/warm.go. The first drop ends it. */
export function warmUp(): void {
  engine.ask("warmUp", {}, { data: example().buffer, signal: warming.signal }).catch(() => {});
}

export function cancel(): void {
  abort.abort();
  abort = new AbortController();
}

/** Reads entries, after any that are being read. Resolves once they are indexed. */
export function loadEntries(entries: Entry[] | Promise<Entry[]>): Promise<void> {
  if (showingExample.peek()) closeAll();
  return enqueue(entries);
}

function enqueue(entries: Entry[] | Promise<Entry[]>): Promise<void> {
  performance.mark("banyan:dropped");
  warming.abort();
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

export function openExample(): Promise<void> {
  showingExample.value = true;
  return enqueue(fromFiles([new File([example()], "example.zip.zst")]));
}

/** Has the engine link what it has, and resolves once the list shows it. */
async function publish(before: Loaded): Promise<Loaded> {
  if (before.received.length > 0) stayWithReceived(before, await engine.ask("loaded", {}));
  engine.revision.value++;
  return engine.ask("loaded", {});
}

/** A received session gets another id once the user's own copy is loaded. Its reader must not slip into that copy. */
function stayWithReceived(before: Loaded, now: Loaded): void {
  const address = route.address.peek();
  const [was = ""] = before.received;
  const [renamed = was] = now.received;
  if (renamed !== was && address.session !== "" && was.startsWith(address.session)) {
    route.navigate({ ...address, session: renamed }, { replace: true });
  }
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
    const loaded = await earlier.then(publish).catch(() => null);
    due = loaded?.sessions.length ? now + Math.max(REFRESH, (performance.now() - now) * REFRESH_SHARE) : 0;
  };
  const load: Load = new Load(signal, afterBatch, () => signal.aborted || show(load));
  handedOver = handedOver.concat(entries);
  stopAwaitingSession();
  notice.value = "";
  show(load);
  expectListing();

  const earlier = engine.ask("beginDrop", {});
  const [before, finished] = await Promise.all([
    earlier,
    load.run(entries).then(
      () => true,
      (cause) => (signal.aborted ? false : Promise.reject(cause)),
    ),
  ]);
  const after = await publish(before);
  const added = addedSessions(before, after);
  batch(() => {
    progress.value = null;
    listingProblems.value = distinct([...listingProblems.value, ...load.problems]);
    drops.value++;
    const names = entries.map(({ name }) => name);
    incomplete.value = [...incomplete.value.filter((name) => !names.includes(name)), ...(finished ? [] : names)];
    if (!finished) {
      notice.value = "Reading was stopped, so totals cover only what was read. Drop the files again for the rest.";
      return;
    }
    if (added.length === 0 && after.steps === before.steps) sayNothingWasAdded(after, load.problems[0]);
    openDropped(added, after.sessions);
    rest(performance.now() - began);
    watch(load);
  });
  performance.mark("banyan:indexed");
  setTimeout(holdSingly, 200);
}

const distinct = (problems: Problem[]) => [...new Map(problems.map((p) => [`${p.kind} ${p.path}`, p])).values()];

/** A received session that only changed its id is not new, and the user's own that took the id is. */
function addedSessions(before: Loaded, after: Loaded): string[] {
  const earlier = new Set(before.sessions);
  for (const id of before.received) earlier.delete(id);
  if (before.received.length > 0) {
    for (const id of after.received) earlier.add(id);
  }
  return after.sessions.filter((id) => !earlier.has(id));
}

/** Says why, until a session appears in a folder that is being followed. */
function sayNothingWasAdded(loaded: Loaded, fault?: Problem): void {
  const sessions = loaded.sessions.length;
  const cause = fault ? `${fault.path}: ${fault.message}` : loaded.nothing;
  const said = sessions === 0 ? cause : `That drop added nothing. ${cause || "What it holds is already loaded."}`;
  notice.value = said;
  stopAwaitingSession = effect(() => {
    const appeared = (listing.value?.loaded ?? 0) > sessions;
    if (appeared && notice.peek() === said) notice.value = "";
  });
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
  stopAwaitingSession();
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
  showingExample.value = false;
  filter.value = NO_FILTER;
  following.value = true;
}

/** Starts a new engine and reads everything again. */
export function readAgain(): Promise<void> {
  const entries = handedOver;
  reset();
  return enqueue(entries);
}
