// The user's own price table, laid over the built-in one.
import { signal } from "@preact/signals";
import { engine } from "../engine/engine";

export const priceTable = signal<{ name: string; bytes: ArrayBuffer } | null>(null);

/** Uses a table, or with null the built-in prices again. Rejects with what is wrong with the table. */
export async function setPrices(file: File | null): Promise<void> {
  const table = file && { name: file.name, bytes: await file.arrayBuffer() };
  if (table?.bytes.byteLength === 0) throw new Error("The file is empty.");
  await engine.ask("prices", {}, { data: table?.bytes.slice(0) });
  priceTable.value = table;
  engine.revision.value++;
}

/** Gives a new engine the table that the last one had. */
export function applyPrices(): void {
  if (priceTable.value) void engine.ask("prices", {}, { data: priceTable.value.bytes.slice(0) });
}
