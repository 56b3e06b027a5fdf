import { engine } from "../engine/engine";

/** Reads files as a drop would. Resolves once they are indexed; a load that holds one session opens it. */
export async function loadFiles(files: File[]): Promise<void> {
  engine.hold({ blob: new Blob(files), files: files.map(({ size }, source) => ({ source, size })) });
  await engine.ask("add", {
    files: files.map(({ name, size }, source) => ({ source, path: name, size, head: 0, listed: false })),
  });
  engine.revision.value++;
}
