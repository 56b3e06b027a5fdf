// Keeps running sessions readable: through handles by following them, and otherwise by copying them.
import { effect, signal } from "@preact/signals";
import { engine } from "../engine/engine";
import { route } from "../route";
import { COPY_BYTES, copyOf, type Found, filesAt, known, refresh } from "./files";
import { type Folder, Load } from "./load";

const EVERY = 1000;
/** Files changed this lately are looked at each time, with the other files and folders of their sessions. */
const ACTIVE = 15 * 60e3;
/** Meanwhile so are the folders above files changed this lately: a client may keep a folder for each day. */
const ACTIVE_FOLDER = 24 * 3600e3;
/** A folder that was just copied is all recent, and must not be looked at whole each second. */
const MOST_ACTIVE = 200;
/** All the others are looked at seldom enough to take one part in this many of the time. */
const SWEEP_SHARE = 30;

/** Whether anything loaded can be followed. */
export const followable = signal(false);
export const following = signal(true);

let folders: Folder[] = [];
let nextSweep = 0;
let looking = new AbortController();

export function watch(load: Load): void {
  folders = folders.concat(load.folders.filter(({ entry }) => entry.live));
  followable.value = folders.length > 0 || known.some(({ found }) => found.entry.live);
}

export function forgetFolders(): void {
  looking.abort();
  folders = [];
  followable.value = false;
  nextSweep = 0;
}

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

const latest = (files: Found[]) =>
  files.toSorted((a, b) => b.file.lastModified - a.file.lastModified).slice(0, MOST_ACTIVE);

const changedWithin = (age: number, files: Found[]) =>
  latest(files.filter(({ file }) => Date.now() - file.lastModified < age));

/** The files and folders in which running sessions are likely to write next. */
async function active(files: Found[]): Promise<[Found[], Folder[]]> {
  const today = changedWithin(ACTIVE_FOLDER, files);
  const recent = changedWithin(ACTIVE, today).map(({ path }) => path);
  if (recent.length === 0) return [[], []];
  const { paths } = await engine.ask("companions", { paths: recent });
  const ofSessions = new Set([...recent, ...paths]);
  for (const { path } of folders) {
    if (ofSessions.has(parentOf(path))) ofSessions.add(path); // a folder is listed before those inside it
  }
  const above = new Set<string>();
  for (const { path } of today) {
    for (let folder = parentOf(path); folder; folder = parentOf(folder)) above.add(folder);
  }
  return [
    latest(files.filter(({ path }) => ofSessions.has(path) || ofSessions.has(parentOf(path)))),
    folders.filter(({ path }) => above.has(path) || ofSessions.has(path)),
  ];
}

async function look(): Promise<void> {
  looking = new AbortController();
  const { signal } = looking;
  const began = performance.now();
  const sweep = began >= nextSweep;
  const all = known.map(({ found }) => found);
  const [files, inside] = sweep ? [all, folders] : await active(all);
  const load = new Load(signal);
  const [changes] = await Promise.all([Promise.all(files.map(refresh)), load.run([], inside)]);
  watch(load);
  if (changes.includes(true) || load.progress.files > 0) engine.revision.value++;
  if (sweep) rest(performance.now() - began);
}

/** Puts off the next look at every file, given how long one takes. */
export function rest(took: number): void {
  nextSweep = performance.now() + took * SWEEP_SHARE;
}

/** Starts all three ways of keeping up with files that change. */
export function keepFilesReadable(): void {
  effect(lookRegularly);
  effect(copyOpenSession);
  engine.renew = renew;
}

function lookRegularly(): (() => void) | undefined {
  if (!followable.value || !following.value || engine.crash.value) return;
  let stopped = false;
  const again = async () => {
    // A look fails only if all was closed or the engine has stopped, which the page says elsewhere.
    if (!document.hidden) await look().catch(() => {});
    if (!stopped) timer = setTimeout(again, EVERY);
  };
  let timer = setTimeout(again, EVERY);
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

async function renew(sources: number[]): Promise<boolean> {
  const files = sources.flatMap((source) => known[source]?.found ?? []);
  const changes = await Promise.all(files.map(refresh));
  if (changes.includes(true)) engine.revision.value++;
  return files.some(({ entry }) => entry.live);
}

function readFrom(blob: Blob, { source, file }: Found): void {
  if (source !== undefined) engine.hold({ blob, files: [{ source, size: file.size, version: file.lastModified }] });
}

async function copySession(id: string, copies: Found[], signal: AbortSignal): Promise<void> {
  const { paths } = await engine.ask("paths", { session: id }, { signal });
  let room = COPY_BYTES;
  for (const found of paths.flatMap(filesAt)) {
    if (found.entry.live || found.copied || found.file.size > room) continue;
    room -= found.file.size;
    const copy = await copyOf(found.file).catch(() => found.file);
    if (signal.aborted || known[found.source ?? -1]?.found !== found) return;
    readFrom(copy, found);
    copies.push(found);
  }
}

/** Counts finished drops. */
export const drops = signal(0);

/** While a session is open, its files that cannot be opened again are read from copies. */
function copyOpenSession(): (() => void) | undefined {
  if (!route.session.value || drops.value === 0 || known.every(({ found }) => found.entry.live || found.copied)) return;
  const abort = new AbortController();
  const copies: Found[] = [];
  // The tree reports a session that is not there.
  copySession(route.session.value, copies, abort.signal).catch(() => {});
  return () => {
    abort.abort();
    for (const found of copies) if (known[found.source ?? -1]?.found === found) readFrom(found.file, found);
  };
}
