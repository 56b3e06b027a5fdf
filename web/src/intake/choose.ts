// The ways to hand files over: a drop anywhere, the pickers, and the last folder.
import { signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { served } from "../pristine";
import { type Entry, fromEntry, fromFiles, fromHandle } from "./entries";
import { loadEntries, loadFiles, notice } from "./intake";

export const dragging = signal(false);
export const lastFolder = signal<FileSystemHandle | undefined>(undefined);
/** The folders that the browser refused. It is empty after its dialog, where a refusal looks the same as Cancel. */
export const refusal = signal<string[] | undefined>(undefined);

// Chromium shares IndexedDB among all file:// pages, so a handle is kept only under an origin of our own.
const remembers = served && location.protocol !== "file:";
const LAST_FOLDER = "last-folder";

function remembered(handle: FileSystemHandle): Entry {
  if (remembers && handle.kind === "directory") {
    lastFolder.value = handle;
    void set(LAST_FOLDER, handle);
  }
  return fromHandle(handle);
}

export async function reopenLastFolder(): Promise<void> {
  const handle = lastFolder.value;
  if (!handle) return;
  const permission = await handle.requestPermission();
  if (permission === "granted") await loadEntries([fromHandle(handle)]);
  else notice.value = `The browser was not allowed to read ${handle.name}.`;
}

/** Asks for files through the browser's dialog. */
export function askForFiles(
  options: Partial<Pick<HTMLInputElement, "webkitdirectory">>,
  then: (files: File[]) => void,
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => then([...(input.files ?? [])]);
  input.click();
}

// It stays in the document, where assistive and automating tools can find it.
const fileInput = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
fileInput.onchange = () => {
  loadChosen([...(fileInput.files ?? [])]);
  fileInput.value = "";
};

export const chooseFiles = () => fileInput.click();

/** Asks for a folder's files as they are now. This reaches folders for which Chromium gives no handle. */
export const chooseFolderOnce = () => askForFiles({ webkitdirectory: true }, loadChosen);

function loadChosen(files: File[]): void {
  refusal.value = undefined;
  void loadFiles(files);
}

export function chooseFolder(): void {
  refusal.value = undefined;
  if (!window.showDirectoryPicker) {
    chooseFolderOnce();
    return;
  }
  window.showDirectoryPicker({ id: "banyan" }).then(
    (handle) => loadEntries([remembered(handle)]),
    (cause: Error) => {
      if (cause.name !== "AbortError") notice.value = cause.message;
      refusal.value = [];
    },
  );
}

/** On file://, Chromium opens nothing that it gave no handle for, and calls that an EncodingError. */
async function isRefused(entry: Entry): Promise<boolean> {
  try {
    await (entry.kind === "folder" ? entry.list() : entry.open());
    return false;
  } catch (cause) {
    return cause instanceof DOMException && cause.name === "EncodingError";
  }
}

/** An item is good only during its event, so everything is taken from it before the first await. */
async function entriesOf(item: DataTransferItem): Promise<Entry[]> {
  const pending = item.getAsFileSystemHandle?.();
  const dropped = item.webkitGetAsEntry();
  const file = item.getAsFile();
  const handle = await pending?.catch(() => null);
  if (handle) return [remembered(handle)];
  const entry = dropped && fromEntry(dropped);
  if (!entry) return fromFiles(file ? [file] : []);
  const refused = await isRefused(entry);
  if (!refused) return [entry];
  if (entry.kind === "file" && file) return fromFiles([file]);
  refusal.value = [...(refusal.value ?? []), entry.name];
  return [];
}

async function entriesOfDrop(items: DataTransferItem[]): Promise<Entry[]> {
  refusal.value = undefined;
  const lists = await Promise.all(items.map(entriesOf));
  const entries = lists.flat();
  // Reading nothing would add "no session was found" to the refusal.
  if (entries.length === 0 && refusal.value) throw new DOMException("Every folder was refused.", "AbortError");
  return entries;
}

export const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

export function acceptFiles(): void {
  document.body.append(fileInput);
  let depth = 0;
  const track = (change: number) => (event: DragEvent) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    depth = Math.max(0, depth + change);
    dragging.value = depth > 0;
  };
  addEventListener("dragenter", track(1));
  addEventListener("dragleave", track(-1));
  addEventListener("dragover", track(0));
  addEventListener("drop", track(Number.NEGATIVE_INFINITY));
  addEventListener("drop", (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length > 0) void loadEntries(entriesOfDrop(items));
  });
  if (remembers) {
    void get<FileSystemHandle>(LAST_FOLDER).then((handle) => {
      lastFolder.value ??= handle;
    });
  }
}
