// The loaded sessions, as sorted and filtered.

import { computed, effect, signal } from "@preact/signals";
import { now } from "../clock";
import { engine } from "../engine/engine";
import type { SessionFilter, SessionList, SessionOrder } from "../engine/messages";
import { calendarAt } from "./calendar";

export const NO_FILTER: SessionFilter = { text: "", since: 0, minUSD: 0, minAgents: 0, minFailed: 0 };

export const filter = signal(NO_FILTER);
export const order = signal<SessionOrder>("date");
export const listing = signal<SessionList | null>(null);
export const anyLoaded = computed(() => Boolean(listing.value?.loaded));
/** Counts the transcripts that changed other than by growing. Text that was taken from them before is void. */
export const rewrites = computed(() => listing.value?.rewrites);
export const filtered = computed(() => Object.values(filter.value).some(Boolean));

export function keepListingCurrent(): void {
  effect(askForListing);
}

/** Answers come in the order asked, and each is worth showing while more is being read. */
function askForListing(): void {
  if (engine.revision.value === 0) return;
  engine.ask("sessions", { filter: filter.value, order: order.value, calendar: calendarAt(now.value) }).then(
    (answer) => {
      listing.value = answer;
    },
    () => {}, // only a stopped engine fails this, and the page says so
  );
}

let expected = false;

export function expectListing(): void {
  expected = true;
}

/** Called whenever sessions have been drawn. */
export function markListed(): void {
  if (expected) performance.mark("banyan:listed");
  expected = false;
}
