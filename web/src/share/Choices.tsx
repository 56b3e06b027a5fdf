import { useState } from "preact/hooks";
import type { Options, Reason, Review } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatCount } from "../format";
import type { Draft } from "./draft";
import { Terms } from "./Terms";

/** What is left out unless it is ticked: the reasons that have an option of their own name. */
type Extra = Reason & keyof Options;

export const EXTRAS: Record<Extra, string> = {
  images: "Images",
  thinking: "Thinking",
  system: "System prompts",
  context: "Injected context",
  inherited: "History inherited by a fork",
  abandoned: "Abandoned branches",
  raw: "Raw records",
};

// Deeper agents would push their names out of the list.
const MAX_INDENT = 8;

/** What to share, and what to leave out of it. */
export function Choices({ session, draft, review }: { session: string; draft: Draft; review?: Review }) {
  const agents = useQuery("shareAgents", { session }).answer ?? [];
  return (
    <div class="share-choices">
      <label class="share-group">
        <span class="share-heading">What to share</span>
        <select
          class="field"
          value={draft.choice.value.agent}
          onChange={(event) => draft.chooseAgent(event.currentTarget.value)}
        >
          <option value="">The whole session</option>
          {agents.map(({ id, label, depth }) => (
            <option key={id} value={id}>
              {"\u2003".repeat(Math.min(depth - 1, MAX_INDENT)) + label}
            </option>
          ))}
        </select>
      </label>
      <fieldset class="share-group">
        <legend class="share-heading">Also include</legend>
        {(Object.keys(EXTRAS) as Extra[]).map((name) => (
          <Tick
            key={name}
            draft={draft}
            name={name}
            label={EXTRAS[name]}
            count={review && (review.extras[name] ?? 0)}
          />
        ))}
      </fieldset>
      <Terms draft={draft} />
      <MoreOptions key={draft.resets.value} draft={draft} />
      <button type="button" class="button" disabled={!draft.hasOptions} onClick={() => draft.resetOptions()}>
        Reset the choices
      </button>
    </div>
  );
}

interface TickProps {
  draft: Draft;
  name: Extra | "no_tools" | "agents_only" | "no_redact";
  label: string;
  count?: number;
}

function Tick({ draft, name, label, count }: TickProps) {
  const checked = draft.choice.value.options[name];
  return (
    <label class="share-tick">
      <input type="checkbox" checked={checked} onChange={() => draft.change({ [name]: !checked })} />
      {label}
      {count !== undefined && <span class="dim figure spacer">{count ? formatCount(count) : "none"}</span>}
    </label>
  );
}

/** "2026-01-17T21:30" in the browser's zone becomes "2026-01-17T20:30Z". */
function toUTC(local: string): string {
  if (local === "") return "";
  return `${new Date(local).toJSON()?.slice(0, 16)}Z`;
}

function toLocal(utc: string): string {
  const time = new Date(utc);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? "";
}

function MoreOptions({ draft }: { draft: Draft }) {
  // The fields hold their own text after this: writing a value back would clear a time that is half typed.
  const [first] = useState(draft.choice.value.options);
  const isFiltered = first.no_tools || first.agents_only || first.max_depth !== null;
  const anyIsSet = isFiltered || first.since !== "" || first.until !== "" || first.no_redact;
  const time = (name: "since" | "until", label: string) => (
    <label class="share-pair">
      {label}
      <input
        class="field"
        type="datetime-local"
        defaultValue={toLocal(first[name])}
        onChange={(event) => draft.change({ [name]: toUTC(event.currentTarget.value) })}
      />
    </label>
  );
  const changeDepth = (text: string) => draft.change({ max_depth: text === "" ? null : Math.trunc(Number(text)) });
  return (
    <details class="share-group" open={anyIsSet}>
      <summary class="share-heading">More options</summary>
      <Tick draft={draft} name="no_tools" label="Leave out tool calls and results" />
      <Tick draft={draft} name="agents_only" label="Only the agents below the top" />
      <label class="share-pair">
        Depth
        <input
          class="field"
          type="number"
          min={0}
          placeholder="all"
          defaultValue={String(first.max_depth ?? "")}
          onInput={(event) => changeDepth(event.currentTarget.value)}
        />
      </label>
      {time("since", "From")}
      {time("until", "Until")}
      <Tick draft={draft} name="no_redact" label="Replace only my own terms" />
    </details>
  );
}
