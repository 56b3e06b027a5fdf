// One shape for the three ways in which a browser hands over files.

export interface FileEntry {
  kind: "file";
  /** It came as a link, or inside an exported page. */
  received?: boolean;
  name: string;
  /** Whether open gives the file as it now is, and not as it was when handed over. */
  live: boolean;
  open(): Promise<File>;
}

export interface FolderEntry {
  kind: "folder";
  name: string;
  live: boolean;
  list(): Promise<Entry[]>;
}

export type Entry = FileEntry | FolderEntry;

export function fromHandle(handle: FileSystemHandle): Entry {
  const { name } = handle;
  if (handle.kind === "file")
    return { kind: "file", name, live: true, open: () => (handle as FileSystemFileHandle).getFile() };
  const list = async () => (await Array.fromAsync((handle as FileSystemDirectoryHandle).values())).map(fromHandle);
  return { kind: "folder", name, live: true, list };
}

/** In WebKit a File's time follows the disk, so one that only grew or moved would pass for one that was rewritten. */
const asOpened = (file: File) => Object.defineProperty(file, "lastModified", { value: file.lastModified });

export function fromEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile) {
    const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return { kind: "file", name, live: false, open: () => open().then(asOpened) };
  }
  const list = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const entries: Entry[] = [];
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) return entries;
      entries.push(...some.map(fromEntry));
    }
  };
  return { kind: "folder", name, live: false, list };
}

/** Takes loose files, or the flat list of a folder input, whose folders it restores. */
export function fromFiles(files: File[], depth = 0): Entry[] {
  const folderOf = (file: File) => file.webkitRelativePath.split("/").slice(0, -1)[depth];
  return [...Map.groupBy(files, folderOf)].flatMap(([name, inside]): Entry[] =>
    name === undefined
      ? inside.map((file) => ({ kind: "file", name: file.name, live: false, open: async () => asOpened(file) }))
      : [{ kind: "folder", name, live: false, list: async () => fromFiles(inside, depth + 1) }],
  );
}
