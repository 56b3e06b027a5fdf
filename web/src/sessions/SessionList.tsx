import { ChevronDown, ChevronRight, CircleX, ListFilter } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Amounts, amountsOf } from "../amounts";
import type { Presence, SessionGroup, SessionLine, SessionOrder } from "../engine/messages";
import { formatCount, formatDateTime, plural } from "../format";
import { route } from "../route";
import { type ListHandle, VirtualList } from "../widgets/VirtualList";
import { Filters } from "./Filters";
import { filter, filtered, listing, markListed, NO_FILTER, order } from "./listing";
import "./sessions.css";

const ORDERS: Record<SessionOrder, string> = {
  date: "Newest",
  cost: "Costliest",
  agents: "Most agents",
  failures: "Most failures",
};

/** Up to this many rows, a line that says "≥" once would take more room than the marks. */
const FEW_ROWS = 5;

const PRESENCES: Record<Presence, string> = { running: "Running", waiting: "Waiting for you" };

interface RowProps {
  line: SessionLine;
  namesProject: boolean;
  amounts: Amounts;
}

function SessionRow({ line, namesProject, amounts }: RowProps) {
  return (
    <a
      class="session-row"
      href={route.fragmentOf({ session: line.id })}
      aria-current={line.id === route.session.value ? "page" : undefined}
      title={line.title}
      onClick={(event) => {
        event.preventDefault();
        route.navigate({ session: line.id });
      }}
    >
      <span class="session-title">{line.title}</span>
      <span class="figure">{amounts.format(line.total)}</span>
      <span class="clip session-facts">
        {line.presence && <span class={`presence presence-${line.presence}`}>{PRESENCES[line.presence]} · </span>}
        {namesProject && `${line.project} · `}
        {formatDateTime(line.end)}
        {line.agents > 0 && ` · ${plural(line.agents, "agent")}`}
      </span>
      {line.failed > 0 && (
        <span class="session-failed fail" title={plural(line.failed, "failure")}>
          <CircleX aria-hidden="true" />
          {formatCount(line.failed)}
          <span class="visually-hidden"> failed</span>
        </span>
      )}
    </a>
  );
}

/** Arrow keys move along the rows that are drawn, and focusing one draws those beyond it. */
function moveFocus(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const to = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  (to as HTMLElement | null)?.focus();
}

export function SessionList() {
  const [showFilters, setShowFilters] = useState(false);
  const [cleared, setCleared] = useState(0);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const handle = useRef<ListHandle>(null);
  const groups = listing.value?.groups;
  const holdsOpen = (group: SessionGroup) => group.sessions.some(({ id }) => id === route.session.value);
  const isOpen = (group: SessionGroup) => chosen.get(group.name) ?? (!group.folded || holdsOpen(group));
  const rowsOf = (group: SessionGroup) => [...(group.name ? [group] : []), ...(isOpen(group) ? group.sessions : [])];
  const rows = useMemo(() => groups?.flatMap(rowsOf) ?? [], [groups, groups?.map(isOpen).join()]);
  const namesProjects = useMemo(() => {
    const projects = new Set(groups?.flatMap(({ sessions }) => sessions.map(({ project }) => project)));
    return projects.size > 1;
  }, [groups]);
  const amounts = useMemo(() => amountsOf(rows.length > FEW_ROWS ? rows.map(({ total }) => total) : []), [rows]);
  const rowKeys = rows.map((item) => ("id" in item ? item.id : item.name)).join();
  useLayoutEffect(markListed, [groups]);
  useLayoutEffect(() => handle.current?.scrollTo(0, "start"), [order.value, filter.value]);
  useLayoutEffect(() => {
    const index = rows.findIndex((row) => "id" in row && row.id === route.session.value);
    if (index >= 0) handle.current?.scrollTo(index);
  }, [route.session.value]);

  const row = (index: number) => {
    const item = rows[index];
    if (!item || "id" in item)
      return item && <SessionRow key={item.id} line={item} namesProject={namesProjects} amounts={amounts} />;
    const open = isOpen(item);
    return (
      <button
        key={`group ${item.name}`}
        type="button"
        class="project-row"
        aria-expanded={open}
        onClick={() => setChosen(new Map(chosen).set(item.name, !open))}
      >
        {open ? <ChevronDown /> : <ChevronRight />}
        <span class="clip">{item.name}</span>
        <span class="project-count">{formatCount(item.sessions.length)}</span>
        <span class="spacer" />
        <span class="figure">{amounts.format(item.total)}</span>
      </button>
    );
  };

  return (
    <nav class="sessions" aria-label="Sessions">
      <div class="sessions-bar">
        <button
          type="button"
          class="sessions-all clip"
          aria-current={route.session.value ? undefined : "page"}
          title="Totals by day, model and agent type"
          onClick={() => route.navigate({ session: "", tab: "totals" })}
        >
          {filtered.value
            ? `${formatCount(listing.value?.shown ?? 0)} of ${formatCount(listing.value?.loaded ?? 0)}`
            : "All sessions"}
        </button>
        <select
          class="field"
          aria-label="Sort sessions"
          value={order.value}
          onChange={(event) => {
            order.value = event.currentTarget.value as SessionOrder;
          }}
        >
          {Object.entries(ORDERS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="icon-button"
          aria-label="Filter sessions"
          title="Filter sessions"
          aria-pressed={showFilters || filtered.value}
          onClick={() => setShowFilters(!showFilters)}
        >
          <ListFilter />
        </button>
      </div>
      {showFilters && <Filters key={cleared} />}
      {amounts.saidOnce && (
        <p class="sessions-bound dim" title="More was used than the files record">
          {amounts.head("Each cost")}
        </p>
      )}
      {rows.length > 0 ? (
        <VirtualList
          count={rows.length}
          estimate={60}
          layout={rowKeys}
          row={row}
          handle={handle}
          onKeyDown={moveFocus}
        />
      ) : (
        <p class="empty">
          No session passes the filter.{" "}
          <button
            type="button"
            class="link-button"
            onClick={() => {
              filter.value = NO_FILTER;
              setCleared(cleared + 1);
            }}
          >
            Clear it
          </button>
        </p>
      )}
    </nav>
  );
}
