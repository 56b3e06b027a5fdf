import { useLayoutEffect, useRef } from "preact/hooks";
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
  return (
    <fieldset class="filter-bar" aria-label="Filters">
      {tick("Agents only", "agentsOnly")}
      {tick("Errors only", "errorsOnly")}
      {tick("Thinking", "noThinking", true)}
      {tick("Context and hooks", "noContext", true)}
      <Picker
        label="Tool"
        choices={() => tools.map(({ id, name, calls }) => ({ id, label: name, note: formatCount(calls) }))}
        chosen={filter.tools ?? []}
        flip={(id) => change({ tools: flipped(filter.tools, id) })}
      />
      <Picker
        label="Agent"
        choices={() => agentChoices(transcript.run)}
        chosen={filter.agents ?? []}
        flip={(id) => change({ agents: flipped(filter.agents, id) })}
      />
      {start > 0 && (
        <div class="filter-times">
          <TimeField label="From" time={filter.since ?? start} onChange={(since) => change({ since })} />
          <TimeField label="To" time={filter.until ?? end} onChange={(time) => change({ until: time && time + 999 })} />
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

/** Gives 0 once it is emptied. It is never set while it has the focus: the "0" of "09" is no time yet. */
function TimeField({ label, time, onChange }: { label: string; time: number; onChange: (time: number) => void }) {
  const field = useRef<HTMLInputElement>(null);
  const show = () => {
    if (field.current && field.current !== document.activeElement) field.current.value = localInput(time);
  };
  useLayoutEffect(show, [time]);
  const changed = (input: HTMLInputElement) => {
    if (!input.validity.badInput) onChange(new Date(input.value).getTime() || 0);
  };
  return (
    <label>
      {label}
      <input
        ref={field}
        class="field"
        type="datetime-local"
        step={1}
        onChange={(event) => changed(event.currentTarget)}
        onBlur={show}
      />
    </label>
  );
}

/** A time as a datetime-local input holds it. */
function localInput(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19) ?? "";
}
