// The search field, and its hits in place of the session list.

import { Regex, Search as SearchIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Hit } from "../engine/messages";
import { formatClock, formatCount, formatDateTime, plural } from "../format";
import { useKeys } from "../keys";
import { route } from "../route";
import { sidebarShown } from "../shell/layout";
import { IconButton } from "../widgets/IconButton";
import { type ListHandle, VirtualList } from "../widgets/VirtualList";
import { clearSearch, type Results, results, search } from "./state";
import "./search.css";

/** How long typing must pause before a search starts, and how many hits it lists before it asks. */
const TYPING_PAUSE = 100;
const FIRST_LIMIT = 500;

export function Search({ children }: { children: ComponentChildren }) {
  const [text, setText] = useState("");
  const [regex, setRegex] = useState(false);
  const [everywhere, setEverywhere] = useState(true);
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<ListHandle | null>(null);
  const session = everywhere ? "" : route.session.value;
  const { hits } = results.value;

  useEffect(() => {
    if (!text) return clearSearch();
    let cancel = () => clearTimeout(timer);
    const timer = setTimeout(() => {
      cancel = search({ text, regex }, session, limit);
    }, TYPING_PAUSE);
    results.value = { hits, running: true };
    return () => cancel();
  }, [text, regex, session, limit]);

  const go = (by: 1 | -1) => {
    const at = hits.findIndex(isChosen);
    const index = (at < 0 && by < 0 ? hits.length - 1 : at + by + hits.length) % hits.length;
    const hit = hits[index];
    if (!hit) return;
    route.navigate(placeOf(hit));
    list.current?.scrollTo(index);
  };
  const type = (typed: string) => {
    setText(typed);
    setLimit(FIRST_LIMIT);
    list.current?.scrollTo(0, "start");
  };
  const focus = () => {
    if (sidebarShown.peek()) return field.current?.select();
    sidebarShown.value = true;
    requestAnimationFrame(focus);
  };
  useKeys("Search", [
    { keys: ["/"], label: "Search", run: focus },
    { keys: ["n", "N"], label: "Next or previous hit", run: (key) => go(key === "n" ? 1 : -1) },
  ]);
  const pressed = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing) go(event.shiftKey ? -1 : 1);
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
            onInput={(event) => type(event.currentTarget.value)}
            onKeyDown={pressed}
          />
          <IconButton icon={Regex} label="Regular expression" pressed={regex} onClick={() => setRegex(!regex)} />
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
        {text && <Progress results={results.value} findMore={() => setLimit(limit * 10)} />}
      </search>
      {text ? (
        <VirtualList
          role="navigation"
          aria-label="Hits"
          count={hits.length}
          estimate={62}
          handle={list}
          row={(index) => <HitView key={index} hit={hits[index] as Hit} before={hits[index - 1]} />}
        />
      ) : (
        children
      )}
    </>
  );
}

const placeOf = ({ session, agent, step }: Hit) => ({ session, agent, step });

const isChosen = (hit: Hit) =>
  hit.step === route.step.value && hit.agent === route.agent.value && hit.session === route.session.value;

function Progress({
  results: { hits, running, more, unreadable, error },
  findMore,
}: {
  results: Results;
  findMore(): void;
}) {
  let said = `Found in ${plural(hits.length, "step")}`;
  if (running) said = "Searching…";
  else if (more) said = `The first ${formatCount(hits.length)} steps`;
  else if (hits.length === 0) said = "No step matches";
  return (
    <p class="search-progress" role="status">
      <span class={error ? "fail" : undefined}>{error ?? said}</span>
      {more && (
        <button type="button" class="link-button" onClick={findMore}>
          Find more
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

function HitView({ hit, before }: { hit: Hit; before?: Hit }) {
  const choose = (event: MouseEvent) => {
    event.preventDefault();
    route.navigate(placeOf(hit));
  };
  return (
    <div>
      {before?.session !== hit.session && <div class="hit-session clip">{hit.title || hit.session}</div>}
      <a
        class="hit"
        href={route.fragmentOf(placeOf(hit))}
        aria-current={isChosen(hit) ? "true" : undefined}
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
