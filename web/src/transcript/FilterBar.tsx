import type { StepFilter } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatCount } from "../format";
import { useRun } from "../run/view";
import { agentChoices, Picker } from "./Picker";
import { flipped, useTranscript } from "./state";

export function FilterBar() {
  const run = useRun();
  const transcript = useTranscript();
  const filter = transcript.filter.value;
  const { answer: tools = [] } = useQuery("tools", { session: transcript.session });
  const { start = 0, end = 0 } = run.tree.value ?? {};

  /** Keeps only the fields that filter something, so that they can be counted. */
  const change = (changes: StepFilter) => {
    const entries = Object.entries({ ...filter, ...changes });
    transcript.setFilter(
      Object.fromEntries(entries.filter(([, value]) => (Array.isArray(value) ? value.length : value))),
    );
  };
  const tick = (label: string, field: "agentsOnly" | "errorsOnly" | "noThinking" | "noContext", hides = false) => (
    <label>
      <input
        type="checkbox"
        checked={Boolean(filter[field]) !== hides}
        onChange={() => change({ [field]: !filter[field] })}
      />
      {label}
    </label>
  );
  const time = (label: string, field: "since" | "until", otherwise: number) => (
    <label>
      {label}
      <input
        class="field"
        type="datetime-local"
        step={1}
        value={localInput(filter[field] ?? otherwise)}
        onChange={(event) => {
          const chosen = new Date(event.currentTarget.value).getTime();
          change({ [field]: chosen + (field === "until" ? 999 : 0) });
        }}
      />
    </label>
  );
  return (
    <fieldset class="filter-bar" aria-label="Filters">
      {tick("Agents only", "agentsOnly")}
      {tick("Errors only", "errorsOnly")}
      {tick("Thinking", "noThinking", true)}
      {tick("Context and hooks", "noContext", true)}
      <Picker
        label="Tool"
        choices={() => tools.map(({ name, calls }) => ({ id: name, label: name, note: formatCount(calls) }))}
        chosen={filter.tools ?? []}
        flip={(name) => change({ tools: flipped(filter.tools, name) })}
      />
      <Picker
        label="Agent"
        choices={() => agentChoices(transcript.run)}
        chosen={filter.agents ?? []}
        flip={(id) => change({ agents: flipped(filter.agents, id) })}
      />
      {start > 0 && (
        <div class="filter-times">
          {time("From", "since", start)}
          {time("To", "until", end)}
        </div>
      )}
      {Object.keys(filter).length > 0 && (
        <button type="button" class="link-button" onClick={() => transcript.setFilter({})}>
          Clear
        </button>
      )}
    </fieldset>
  );
}

/** A time as a datetime-local input holds it. */
function localInput(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19) ?? "";
}
