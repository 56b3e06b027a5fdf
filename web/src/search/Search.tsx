// The search field, and its hits in place of the session list.

import { Regex, Search as SearchIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Hit } from "../engine/messages";
import { formatClock, formatCount, formatDateTime, plural } from "../format";
import { useKeys } from "../keys";
import { route } from "../route";
import { toggleSidebar } from "../shell/layout";
import { IconButton } from "../widgets/IconButton";
import { VirtualList } from "../widgets/VirtualList";
import { isAt, placeOf, SearchState } from "./state";
import "./search.css";

export function Search({ children }: { children: ComponentChildren }) {
  const search = useMemo(() => new SearchState(), []);
  useLayoutEffect(() => search.connect(), [search]);
  const field = useRef<HTMLInputElement>(null);
  const text = search.text.value;
  const regex = search.regex.value;
  const everywhere = search.everywhere.value;
  const { hits } = search.results.value;

  const toggleRegex = () => {
    search.regex.value = !regex;
  };
  const setEverywhere = (all: boolean) => {
    search.everywhere.value = all;
  };
  const focus = () => {
    if (field.current?.offsetParent) return field.current.select();
    toggleSidebar();
    requestAnimationFrame(() => field.current?.select());
  };
  useKeys("Search", [
    { keys: ["/"], label: "Search", run: focus },
    { keys: ["n", "N"], label: "Next or previous hit", run: (key) => search.go(key === "n" ? 1 : -1) },
  ]);
  const pressed = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing) search.go(event.shiftKey ? -1 : 1);
    else if (event.key === "Escape" && !text) field.current?.blur();
  };

  return (
    <>
      <search class="search">
        <div class="search-field">
          <SearchIcon aria-hidden="true" />
          <input
            class="field"
            type="search"
            placeholder="Search transcripts"
            aria-label="Search transcripts"
            spellcheck={false}
            autocapitalize="off"
            ref={field}
            value={text}
            onInput={(event) => search.type(event.currentTarget.value)}
            onKeyDown={pressed}
          />
          <IconButton icon={Regex} label="Regular expression" pressed={regex} onClick={toggleRegex} />
        </div>
        {text && route.session.value && (
          <div class="segmented">
            <button type="button" aria-pressed={everywhere} onClick={() => setEverywhere(true)}>
              All sessions
            </button>
            <button type="button" aria-pressed={!everywhere} onClick={() => setEverywhere(false)}>
              This session
            </button>
          </div>
        )}
        {text && <Progress search={search} />}
      </search>
      {text ? (
        <VirtualList
          role="navigation"
          aria-label="Hits"
          count={hits.length}
          estimate={62}
          handle={search.list}
          row={(index) => <HitView key={index} search={search} hit={hits[index] as Hit} before={hits[index - 1]} />}
        />
      ) : (
        children
      )}
    </>
  );
}

function Progress({ search }: { search: SearchState }) {
  const { hits, running, more, unreadable, unquoted, error } = search.results.value;
  let said = `Found in ${plural(hits.length, "step")}`;
  if (running) said = "Searching…";
  else if (more) said = `The first ${formatCount(hits.length)} steps`;
  else if (hits.length === 0) said = "No step matches";
  return (
    <p class="search-progress" role="status">
      <span class={error ? "fail" : undefined}>{error ?? said}</span>
      {more && (
        <button type="button" class="link-button" onClick={() => search.findMore()}>
          Find more
        </button>
      )}
      {unquoted && (
        <button type="button" class="link-button" onClick={() => search.type(unquoted)}>
          Search without the quotes
        </button>
      )}
      {!error && search.isOutdated() && (
        <button type="button" class="link-button" onClick={() => search.repeat()}>
          Files have changed: search again
        </button>
      )}
      {unreadable && (
        <span title={unreadable.join("\n")}>
          Left out {plural(unreadable.length, "file")} that changed since the drop.
        </span>
      )}
    </p>
  );
}

function HitView({ search, hit, before }: { search: SearchState; hit: Hit; before?: Hit }) {
  const choose = (event: MouseEvent) => {
    event.preventDefault();
    search.open(hit);
  };
  return (
    <div>
      {before?.session !== hit.session && <div class="hit-session clip">{hit.title || hit.session}</div>}
      <a
        class="hit"
        href={route.fragmentOf(placeOf(hit))}
        aria-current={isAt(hit, route.address.value) ? "true" : undefined}
        onClick={choose}
      >
        <span class="hit-place">
          <span class="hit-label clip">{hit.label}</span>
          <span class="clip spacer">{hit.description}</span>
          <span class="figure" title={formatDateTime(hit.time)}>
            {formatClock(hit.time)}
          </span>
        </span>
        <span class="hit-text">
          {hit.before}
          <mark>{hit.match}</mark>
          {hit.after}
        </span>
      </a>
    </div>
  );
}
