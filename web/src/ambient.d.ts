declare module "*.css";
declare module "core-js/modules/*";
declare module "go-wasm-exec";

/** The bundled text of engine/worker.ts, put in by the build. */
declare const WORKER_SOURCE: string;

declare class Go {
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

// The File System Access API, which only Chromium has.
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
  requestPermission(): Promise<PermissionState>;
}

interface Window {
  showDirectoryPicker?(options: { id: string }): Promise<FileSystemDirectoryHandle>;
}
