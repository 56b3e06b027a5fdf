// Where the user is. The page's own route is mirrored in the URL's fragment, so that Back and Forward work.
import { batch, computed, signal } from "@preact/signals";

/** The two panes of a session. */
export type Pane = "tab" | "transcript";

/** Empty means the default: no session, its own thread, no step, the tree, the nested view. */
export interface Address {
  session: string;
  agent: string;
  step: string;
  tab: string;
  view: string;
  /** The Pane in front. By default that is the transcript once an agent or a step is chosen. */
  pane: string;
}

const LETTERS: Record<keyof Address, string> = { session: "s", agent: "a", step: "e", tab: "t", view: "v", pane: "p" };
const NOWHERE: Address = { session: "", agent: "", step: "", tab: "", view: "", pane: "" };
const FIELDS = Object.keys(LETTERS) as (keyof Address)[];

export class Route {
  readonly address = signal(NOWHERE);
  readonly session = computed(() => this.address.value.session);
  readonly agent = computed(() => this.address.value.agent);
  readonly step = computed(() => this.address.value.step);
  readonly tab = computed(() => this.address.value.tab);
  readonly view = computed(() => this.address.value.view);
  readonly front = computed(() => frontOf(this.address.value));
  /** Counts navigations, so that choosing the same step again can bring it back into view. */
  readonly visit = signal(0);
  /** The key of the shared link that the page was opened with. It stays in the fragment for a reload to find. */
  linkKey = "";
  private mirrored = false;

  /** Goes somewhere. Small moves, such as by arrow key, should replace the history entry. */
  navigate(change: Partial<Address>, { replace = false } = {}): void {
    const url = new URL(location.href);
    url.hash = this.fragmentOf(change);
    if (this.mirrored && url.href !== location.href) history[replace ? "replaceState" : "pushState"](null, "", url);
    this.arrive(this.changed(change));
  }

  /** The fragment, with its "#", that navigate would go to. */
  fragmentOf(change: Partial<Address>): string {
    const to = this.changed(change);
    const parts = [["k", this.linkKey], ...FIELDS.map((field) => [LETTERS[field], to[field]])];
    return `#${new URLSearchParams(parts.filter(([, value]) => value))}`;
  }

  /** Starts from the URL, and from then on follows and changes it. Only one route may. */
  mirrorInUrl(): void {
    this.mirrored = true;
    this.linkKey = fragment().get("k") ?? "";
    this.address.value = addressInUrl();
    addEventListener("popstate", () => {
      // Pasting a link that differs only in its key loads nothing by itself.
      const key = fragment().get("k");
      if (key && key !== this.linkKey) location.reload();
      else this.arrive(addressInUrl());
    });
  }

  /** A new session forgets all else, and a new agent forgets the step. Choosing either shows the transcript. */
  private changed(change: Partial<Address>): Address {
    const now = this.address.peek();
    if (change.session !== undefined && change.session !== now.session) return { ...NOWHERE, ...change };
    const kept = { ...now };
    if (change.agent !== undefined) kept.step = "";
    if (change.agent || change.step) kept.pane = "";
    return { ...kept, ...change };
  }

  private arrive(to: Address): void {
    batch(() => {
      this.address.value = to;
      this.visit.value = this.visit.peek() + 1;
    });
  }
}

function frontOf({ pane, agent, step }: Address): Pane {
  if (pane === "tab" || pane === "transcript") return pane;
  return agent || step ? "transcript" : "tab";
}

const fragment = () => new URLSearchParams(location.hash.slice(1));

function addressInUrl(): Address {
  const params = fragment();
  const address = { ...NOWHERE };
  for (const field of FIELDS) address[field] = params.get(LETTERS[field]) ?? "";
  return address;
}

/** The page's own. What shows a session takes its route from its RunView, so that two can be shown at once. */
export const route = new Route();
