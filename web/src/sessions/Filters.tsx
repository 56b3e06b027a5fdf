import type { SessionFilter } from "../engine/messages";
import { filter } from "./listing";

const change = (part: Partial<SessionFilter>) => {
  filter.value = { ...filter.value, ...part };
};

/** The value of a date input for a local time. */
const dateOf = (time: number) =>
  time ? new Date(time - new Date(time).getTimezoneOffset() * 60e3).toISOString().slice(0, 10) : "";

function Least({ field, label }: { field: "minUSD" | "minAgents" | "minFailed"; label: string }) {
  return (
    <label>
      {label}
      <input
        class="field"
        type="number"
        min={0}
        step="any"
        placeholder="any"
        defaultValue={String(filter.value[field] || "")}
        onInput={(event) => change({ [field]: event.currentTarget.valueAsNumber || 0 })}
      />
    </label>
  );
}

export function Filters() {
  const { text, since } = filter.value;
  return (
    <div class="session-filters">
      <label class="wide">
        Title or project
        <input
          class="field"
          type="text"
          value={text}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      </label>
      <label class="wide">
        Active since
        <input
          class="field"
          type="date"
          defaultValue={dateOf(since)}
          onChange={(event) => change({ since: Date.parse(`${event.currentTarget.value}T00:00`) || 0 })}
        />
      </label>
      <Least field="minUSD" label="Cost ≥ $" />
      <Least field="minAgents" label="Agents ≥" />
      <Least field="minFailed" label="Failures ≥" />
    </div>
  );
}
