// Where the user is, mirrored in the URL's fragment so that Back and Forward work.
import { batch, computed, signal } from "@preact/signals";

/** Empty means the default: no session, its own thread, no step, the tree, the nested view. */
export interface Place {
  session: string;
  agent: string;
  step: string;
  tab: string;
  view: string;
}

const LETTERS: Record<keyof Place, string> = { session: "s", agent: "a", step: "e", tab: "t", view: "v" };
const NOWHERE: Place = { session: "", agent: "", step: "", tab: "", view: "" };
const FIELDS = Object.keys(LETTERS) as (keyof Place)[];

const fragment = () => new URLSearchParams(location.hash.slice(1));

function readPlace(): Place {
  const params = fragment();
  const read = { ...NOWHERE };
  for (const field of FIELDS) read[field] = params.get(LETTERS[field]) ?? "";
  return read;
}

/** The key of the shared link that the page was opened with. It stays in the fragment, and so in no request, for a reload to find. */
export const linkKey = fragment().get("k") ?? "";

const place = signal(readPlace());
export const session = computed(() => place.value.session);
export const agent = computed(() => place.value.agent);
export const step = computed(() => place.value.step);
export const tab = computed(() => place.value.tab);
export const view = computed(() => place.value.view);
/** Counts navigations, so that choosing the same place again can bring it back into view. */
export const visit = signal(0);

/** A new session forgets all else, and a new agent forgets the step. */
function moved(change: Partial<Place>): Place {
  const now = place.peek();
  if (change.session !== undefined && change.session !== now.session) return { ...NOWHERE, ...change };
  return { ...now, ...(change.agent === undefined ? {} : { step: "" }), ...change };
}

/** The fragment, with its "#", that navigate would go to. */
export function fragmentOf(change: Partial<Place>): string {
  const to = moved(change);
  const parts = [["k", linkKey], ...FIELDS.map((field) => [LETTERS[field], to[field]])];
  return `#${new URLSearchParams(parts.filter(([, value]) => value))}`;
}

function arrive(to: Place): void {
  batch(() => {
    place.value = to;
    visit.value = visit.peek() + 1;
  });
}

/** Goes somewhere. Small moves, such as by arrow key, should replace the history entry. */
export function navigate(change: Partial<Place>, { replace = false } = {}): void {
  const url = new URL(location.href);
  url.hash = fragmentOf(change);
  if (url.href !== location.href) history[replace ? "replaceState" : "pushState"](null, "", url);
  arrive(moved(change));
}

addEventListener("popstate", () => {
  // Pasting a link that differs only in its key loads nothing by itself.
  const key = fragment().get("k");
  if (key && key !== linkKey) location.reload();
  else arrive(readPlace());
});
