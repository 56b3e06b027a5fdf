// A download may start some time after the click, and a tab may be reloaded.
const KEEP_URL = 10 * 60_000;

/** Makes an address for a blob that lasts long enough to be opened. */
export function addressOf(blob: Blob): string {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL);
  return url;
}

export function save(blob: Blob, name: string): void {
  const anchor = document.createElement("a");
  anchor.href = addressOf(blob);
  anchor.download = name;
  anchor.click();
}
