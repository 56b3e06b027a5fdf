// The state of the transcript pane, and how it follows and moves the page's selection.

import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { engine } from "../engine/engine";
import { type Row, type RowID, START_STEP, type StepFilter, type TreeNode, type View } from "../engine/messages";
import type { Address } from "../route";
import type { RunView } from "../run/view";
import { sought } from "../search/state";
import { hasOnePane } from "../shell/layout";
import { Details, type Opened } from "./details";
import { Listing, viewOf } from "./listing";
import { scrollAround } from "./scroll";

export const MOST_PANES = 4;

export const LAYOUTS = [
  { id: "", label: "Nested" },
  { id: "timeline", label: "Timeline" },
  { id: "panes", label: "Side by side" },
];

export class TranscriptState {
  readonly session: string;
  readonly sideBySide = computed(() => this.run.route.view.value === "panes");
  readonly main: Listing;
  readonly details: Details;
  readonly panes = signal<Listing[]>([]);
  readonly filter = signal<StepFilter>({});
  /** The key of the selected row. */
  readonly selected = signal("");
  /** The agent whose row is at the top of the list. */
  readonly topAgent = signal("");
  /** What the pane has to say that no row does. */
  readonly notice = signal("");
  /** The height of the main list when it was last looked at. */
  height = 0;
  private followed?: Address;
  /** Set while the URL changes because of this pane, which has then nothing to follow. */
  private moving = false;
  /** The time that the panes are level with. */
  private paneTime?: number;

  constructor(readonly run: RunView) {
    const { session } = run;
    this.session = session;
    this.main = new Listing(session, viewOf("nested"));
    this.details = new Details(session);
  }

  private listings(): Listing[] {
    return this.sideBySide.peek() ? this.panes.peek() : [this.main];
  }

  /** Goes where the URL says. An agent alone is focused, and a step is revealed. */
  async follow(): Promise<void> {
    const before = this.followed;
    const now = this.run.route.address.peek();
    if (this.moving) return;
    this.followed = now;
    this.notice.value = "";
    const stays = before?.agent === now.agent && before.step === now.step;
    if (stays && before.view === now.view && onlyTurns(before, now)) return;
    const relaid = stays && before.view !== now.view;
    if (this.sideBySide.peek()) return this.followInPanes(now, before?.view !== now.view, relaid);
    const layout = now.view === "timeline" ? "timeline" : "nested";
    const view: View = { ...this.main.view, layout, filter: this.filter.peek() };
    if (now.step) return this.reveal(this.main, view, now, !relaid);
    this.selected.value = "";
    await (relaid && before.view !== "panes"
      ? this.main.keepPlace(view)
      : this.main.show({ ...view, focus: now.agent }));
  }

  /** Takes in new input, which may hold the agent or step that the URL named too early. */
  refresh(): void {
    const { agent, step } = this.run.route.address.peek();
    const { view, error } = this.main.shown.peek();
    const missed = step ? error !== undefined : agent !== "" && !view.focus.startsWith(agent);
    if (missed && !this.sideBySide.peek()) this.follow();
    else for (const listing of this.listings()) listing.refresh();
  }

  /** Marks a row as selected, in the URL and the tree too, and leaves the list where it is. */
  select(row: Row): void {
    this.selected.value = row.key;
    this.notice.value = "";
    this.moving = true;
    this.run.route.navigate({ agent: row.agent, step: row.step }, { replace: this.run.route.step.peek() !== "" });
    this.moving = false;
    this.followed = this.run.route.address.peek();
  }

  /** Opens or closes an agent's block. Where blocks do not open in place, it shows the brief and result. */
  private toggleAgent(row: Row): Promise<void> {
    const { view } = this.main;
    if (this.sideBySide.peek() || view.layout !== "nested") return this.details.toggle(row);
    return this.main.keepScroll({ ...view, toggled: flipped(view.toggled, row.agent) });
  }

  /** Selects a row and opens or closes it. What opens at the foot of the list is scrolled into view. */
  async toggle(row: Row): Promise<void> {
    this.select(row);
    await (row.type === "agent" ? this.toggleAgent(row) : this.details.toggle(row));
    requestAnimationFrame(() => {
      const head = document.querySelector(".transcript [aria-current] .row-head[aria-expanded=true]");
      scrollAround(head, ({ bottom, height }) => {
        const room = bottom - (head?.getBoundingClientRect().bottom ?? 0);
        return room < height / 3 ? (2 * height) / 3 - room : 0;
      });
    });
  }

  openAll(allOpen: boolean): void {
    this.main.keepPlace({ ...this.main.view, allOpen, toggled: [] });
  }

  /** A filter that asks for particular steps opens every agent, since closed ones would hide them. */
  setFilter(filter: StepFilter): void {
    const opens = asksForSteps(filter) && !asksForSteps(this.filter.peek());
    this.filter.value = filter;
    for (const listing of this.listings()) {
      listing.keepPlace({ ...listing.view, ...(opens && { allOpen: true, toggled: [] }), filter });
    }
  }

  /** Selects the next row or the one before, or the top row if no selected one is in view. */
  async move(by: 1 | -1): Promise<void> {
    const { listing, index } = this.cursor();
    if (!listing) return;
    const list = listing.list.current;
    const to = index !== undefined && list?.inView(index) ? index + by : (list?.top().index ?? 0);
    const row = await listing.row(to);
    if (!row) return;
    this.select(row);
    listing.list.current?.scrollTo(to);
    this.align(listing, row);
  }

  selectedRow(): Row | undefined {
    const { listing, index = -1 } = this.cursor();
    return listing?.shown.peek().rows.get(index);
  }

  async nextError(backwards: boolean): Promise<void> {
    const target = await this.findError(backwards);
    if (target) this.run.route.navigate(target);
    else this.notice.value = "No errors in this view.";
  }

  private findError(backwards: boolean) {
    const filter = this.filter.peek();
    const agents = this.panes.peek().map((pane) => pane.view.focus);
    const view = this.sideBySide.peek() ? { ...viewOf("timeline"), filter: { ...filter, agents } } : this.main.view;
    const from = { agent: this.run.route.agent.peek(), step: this.run.route.step.peek() };
    return engine.ask("nextError", { session: this.session, view, from, backwards });
  }

  /** Scrolls the other panes to the time of a row. */
  align(leader: Listing, row: Row | undefined): void {
    if (!row || !this.sideBySide.peek()) return;
    this.paneTime = row.time;
    for (const pane of this.panes.peek()) {
      // Without times there is nothing to keep level, but a new pane must still be filled.
      if (pane !== leader && (row.time || pane.shown.peek().total === undefined)) this.level(pane);
    }
  }

  addPane(agent: string): void {
    this.level(this.paneOf(agent));
  }

  removePane(agent: string): void {
    this.panes.value = this.panes.peek().filter(({ view }) => view.focus !== agent);
  }

  /** Finds or makes an agent's pane, in place of the last if there is no room. */
  private paneOf(agent: string): Listing {
    const panes = this.panes.peek();
    const id = this.run.node(agent)?.id ?? agent;
    const pane = panes.find(({ view }) => view.focus === id) ?? new Listing(this.session, viewOf("alone", id));
    if (!panes.includes(pane)) this.panes.value = [...panes.slice(0, MOST_PANES - 1), pane];
    return pane;
  }

  private level(pane: Listing, time = this.paneTime): Promise<void> {
    return pane.show({ ...pane.view, filter: this.filter.peek() }, { agent: "", step: "", time });
  }

  /** The selected row of the main list, and the time that its reader has reached. */
  private position() {
    const selected = [...this.main.shown.peek().rows.values()].find(({ key }) => key === this.selected.peek());
    if (selected) return { selected, reached: selected.type === "step" ? selected.time : undefined };
    return { selected, reached: this.main.list.current?.top().index ? this.main.top()?.time : undefined };
  }

  private async followInPanes(target: RowID, entered: boolean, relaid: boolean): Promise<void> {
    const { selected, reached } = this.position();
    if (this.panes.peek().length === 0) {
      this.height = this.main.list.current?.height() ?? this.height;
      for (const agent of companions(this.run, target.agent, reached)) this.paneOf(agent);
    }
    const pane = this.paneOf(target.agent);
    // Until the reader has moved, each pane starts at its brief.
    if (entered) this.paneTime = reached;
    const view = { ...pane.view, filter: this.filter.peek() };
    const hasStep = target.step !== "" && target.step !== START_STEP;
    if (hasStep && !(relaid && selected)) return this.reveal(pane, view, target, !relaid);
    if (!hasStep) this.selected.value = "";
    for (const each of entered ? this.panes.peek() : [pane]) this.level(each);
  }

  private async reveal(listing: Listing, view: View, { agent, step }: RowID, open: boolean): Promise<void> {
    // The engine answers in order, so the content is normally there when the rows come, and both are drawn at once.
    let content: Opened | undefined;
    const loading = open && this.details.load({ agent, step }, { find: sought.peek() });
    if (loading) {
      loading.then((loaded) => {
        content = loaded;
      });
    }
    await listing.reveal(view, { agent, step }, (row) => {
      this.selected.value = row.key;
      this.filter.value = listing.view.filter;
      if (content) this.details.set(row, content);
      else if (loading) loading.then((loaded) => this.details.set(row, loaded));
      this.align(listing, row);
    });
  }

  private cursor(): { listing?: Listing; index?: number } {
    const listings = this.listings();
    for (const listing of listings) {
      for (const [index, row] of listing.shown.peek().rows) {
        if (row.key === this.selected.peek()) return { listing, index };
      }
    }
    return { listing: listings[0] };
  }
}

/** Whether a move only brings another tab or pane forward. Choosing the same step again does more: it reveals it. */
function onlyTurns(before: Address, now: Address): boolean {
  const choosesStep = now.step !== "" && now.pane === "";
  return before.tab !== now.tab || (before.pane !== now.pane && !choosesStep);
}

const asksForSteps = (f: StepFilter) =>
  Boolean(f.agentsOnly || f.errorsOnly || f.tools?.length || f.agents?.length || f.since || f.until);

/** Adds an item to a list, or takes it out. */
export const flipped = (list: string[] = [], item: string) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

/** The panes to start with: an agent, and the dearest of its parent, siblings and children that ran with it. */
function companions(run: RunView, agent: string, time?: number): string[] {
  const chosen = run.node(agent);
  if (!chosen) return [];
  const related = (id: string) => {
    const [parent] = run.lineage(id, 2);
    const [own] = run.lineage(chosen.id, 2);
    return id === own?.id || parent === chosen || parent === own;
  };
  const most = hasOnePane() ? 2 : 3;
  const picked = [chosen];
  const candidates = run.agents().filter((node) => node !== chosen && node.kind !== "housekeeping" && related(node.id));
  const atWork = (node: TreeNode) => Number(time !== undefined && node.start <= time && time <= node.end);
  for (const node of candidates.sort((a, b) => atWork(b) - atWork(a) || (b.own.usd ?? 0) - (a.own.usd ?? 0))) {
    const overlaps = picked.every((other) => node.start <= other.end && other.start <= node.end);
    if (picked.length < 2 || (picked.length < most && overlaps)) picked.push(node);
  }
  return picked.sort((a, b) => a.level - b.level || a.start - b.start).map((node) => node.id);
}

export const TranscriptContext = createContext<TranscriptState | undefined>(undefined);

export const useTranscript = () => useContext(TranscriptContext) as TranscriptState;
