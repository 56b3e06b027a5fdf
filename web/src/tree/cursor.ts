// How the open session's time is being looked at. It outlives a change of tab, but not of session.
import { effect, signal } from "@preact/signals";
import { preference } from "../preferences";
import { session } from "../route";

/** The time cursor, or 0. */
export const cursor = signal(0);
/** The times in view, or null for the whole session. */
export const timeWindow = signal<[number, number] | null>(null);
/** The nodes that the user has opened or closed. */
export const toggled = signal<ReadonlyMap<string, boolean>>(new Map());

export const shrinkGaps = preference<boolean>("shrink-gaps", true);
export const showCritical = preference<boolean>("critical-path", true);

effect(() => {
  void session.value;
  cursor.value = 0;
  timeWindow.value = null;
  toggled.value = new Map();
});
