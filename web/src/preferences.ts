import { effect, type Signal, signal } from "@preact/signals";

/** A signal kept between visits. Chromium shares this storage among all file:// pages: display choices only. */
export function preference<T extends string | number | boolean>(name: string, initial: T): Signal<T> {
  const key = `banyan:${name}`;
  const value = signal(initial);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "null");
    if (typeof stored === typeof initial) value.value = stored;
    effect(() => localStorage.setItem(key, JSON.stringify(value.value)));
  } catch {
    // Storage is refused in sandboxed frames and by some privacy settings. The choice then lasts for this visit.
  }
  return value;
}
