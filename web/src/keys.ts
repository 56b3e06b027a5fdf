// The page's keyboard shortcuts. Whatever is registered here is listed by "?".
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** Values of KeyboardEvent.key. */
  keys: string[];
  label: string;
  /** Leave it out to list a key that a focused element handles itself. */
  run?: (key: string) => void;
}

export const shortcuts = signal<{ group: string; list: { current: Shortcut[] } }[]>([]);

/** Registers shortcuts for as long as the component is on the page. */
export function useKeys(group: string, list: Shortcut[]): void {
  const latest = useRef(list);
  latest.current = list;
  useEffect(() => {
    const entry = { group, list: latest };
    shortcuts.value = [...shortcuts.value, entry];
    return () => {
      shortcuts.value = shortcuts.value.filter((other) => other !== entry);
    };
  }, [group]);
}

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, dialog";

export function listenForKeys(): void {
  addEventListener("keydown", runShortcut);
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.closest(TYPING)) return;
  const found = shortcuts.value
    .flatMap(({ list }) => list.current)
    .findLast((s) => s.run && s.keys.includes(event.key));
  if (!found) return;
  event.preventDefault();
  found.run?.(event.key);
}
