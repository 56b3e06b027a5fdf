import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery } from "../engine/useQuery";
import { formatCount } from "../format";
import type { Extra, Options, Review } from "./messages";

export const EXTRAS: Record<Extra, string> = {
  images: "Images",
  thinking: "Thinking",
  system: "System prompts",
  context: "Injected context",
  inherited: "History inherited by a fork",
  raw: "Raw records",
};

// Deeper agents would push their names out of the list.
const MAX_INDENT = 8;

interface Props {
  session: string;
  agent: string;
  options: Options;
  review?: Review;
  onAgent(agent: string): void;
  onChange(change: Partial<Options>): void;
}

/** What to share, and what to leave out of it. */
export function Choices({ session, agent, options, review, onAgent, onChange }: Props) {
  const agents = useQuery("shareAgents", { session }).answer ?? [];
  const tick = (name: Extra | "no_tools" | "agents_only" | "no_redact", label: string, count?: number) => (
    <label class="share-tick" key={name}>
      <input type="checkbox" checked={options[name]} onChange={() => onChange({ [name]: !options[name] })} />
      {label}
      {count !== undefined && <span class="dim figure spacer">{count ? formatCount(count) : "none"}</span>}
    </label>
  );
  const time = (name: "since" | "until", label: string) => (
    <label class="share-pair">
      {label}
      <input
        class="field"
        type="datetime-local"
        onChange={({ currentTarget: { value } }) => onChange({ [name]: value && toMinuteInUTC(value) })}
      />
    </label>
  );
  return (
    <div class="share-choices">
      <label class="share-group">
        <span class="share-heading">What to share</span>
        <select class="field" value={agent} onChange={(event) => onAgent(event.currentTarget.value)}>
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
        {(Object.keys(EXTRAS) as Extra[]).map((name) => tick(name, EXTRAS[name], review && (review.extras[name] ?? 0)))}
      </fieldset>
      <Terms terms={options.terms} onChange={(terms) => onChange({ terms })} />
      <details class="share-group">
        <summary class="share-heading">More options</summary>
        {tick("no_tools", "Leave out tool calls and results")}
        {tick("agents_only", "Only the agents below the top")}
        <label class="share-pair">
          Depth
          <input
            class="field"
            type="number"
            min={0}
            placeholder="all"
            onChange={({ currentTarget: { value } }) => onChange({ max_depth: value ? Math.trunc(+value) : null })}
          />
        </label>
        {time("since", "From")}
        {time("until", "Until")}
        {tick("no_redact", "Replace only my own terms")}
      </details>
    </div>
  );
}

const toMinuteInUTC = (local: string) => `${new Date(local).toJSON()?.slice(0, 16)}Z`;

function Terms({ terms, onChange }: { terms: string[]; onChange(terms: string[]): void }) {
  const [typed, setTyped] = useState("");
  const add = () => {
    const term = typed.trim();
    if (term && !terms.includes(term)) onChange([...terms, term]);
    setTyped("");
  };
  return (
    <div class="share-group">
      <label class="share-heading" for="share-term">
        Also replace
      </label>
      <div class="share-line">
        {/* A term that is typed but not added would look covered, so leaving the field adds it. */}
        <input
          id="share-term"
          class="field spacer"
          placeholder="A name, host or other text"
          autocomplete="off"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && add()}
          onBlur={add}
        />
        <button type="button" class="button" onClick={add}>
          Add
        </button>
      </div>
      <div class="share-terms">
        {terms.map((term) => (
          <button
            type="button"
            class="button"
            key={term}
            aria-label={`Stop replacing ${term}`}
            onClick={() => onChange(terms.filter((other) => other !== term))}
          >
            <span class="clip">{term}</span>
            <X />
          </button>
        ))}
      </div>
    </div>
  );
}
