// The ways to hand files over: a drop anywhere, the pickers, and the last folder.
import { signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { served } from "../pristine";
import { type Entry, fromEntry, fromFiles, fromHandle } from "./entries";
import { loadEntries, loadFiles, notice } from "./intake";

export const dragging = signal(false);
export const lastFolder = signal<FileSystemHandle | undefined>(undefined);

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
  if ((await handle.requestPermission()) === "granted") await loadEntries([fromHandle(handle)]);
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
  void loadFiles([...(fileInput.files ?? [])]);
  fileInput.value = "";
};

export const chooseFiles = () => fileInput.click();

export function chooseFolder(): void {
  if (window.showDirectoryPicker) {
    window.showDirectoryPicker({ id: "banyan" }).then(
      (handle) => loadEntries([remembered(handle)]),
      (cause: Error) => {
        if (cause.name !== "AbortError") notice.value = cause.message;
      },
    );
  } else {
    askForFiles({ webkitdirectory: true }, loadFiles);
  }
}

/** An item is good only during its event, so everything is taken from it before the first await. */
async function entriesOf(item: DataTransferItem): Promise<Entry[]> {
  const [pending, entry, file] = [item.getAsFileSystemHandle?.(), item.webkitGetAsEntry(), item.getAsFile()];
  const handle = await pending?.catch(() => null);
  if (handle) return [remembered(handle)];
  return entry ? [fromEntry(entry)] : fromFiles(file ? [file] : []);
}

export function acceptFiles(): void {
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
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
    if (items.length > 0) void loadEntries(Promise.all(items.map(entriesOf)).then((lists) => lists.flat()));
  });
  if (remembers) {
    void get<FileSystemHandle>(LAST_FOLDER).then((handle) => {
      lastFolder.value ??= handle;
    });
  }
}
