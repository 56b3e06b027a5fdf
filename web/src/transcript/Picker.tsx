// A button that drops a searchable list of things to tick.

import { ChevronDown } from "lucide-preact";
import { useId, useRef, useState } from "preact/hooks";
import { formatClock, formatCount } from "../format";
import type { RunView } from "../run/view";

export interface Choice {
  id: string;
  label: string;
  note?: string;
  color?: string;
}

interface Props {
  label: string;
  choices: () => Choice[];
  chosen: string[];
  flip(id: string): void;
}

const MOST_LISTED = 100;
const WIDTH = 320;
const HEIGHT = 320;

export function Picker({ label, choices, chosen, flip }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<Record<string, string>>();
  const [typed, setTyped] = useState("");
  const toggled = ({ newState }: ToggleEvent) => {
    const box = button.current?.getBoundingClientRect();
    if (newState === "closed" || !box) return setPlace(undefined);
    const left = `${Math.max(8, Math.min(box.left, innerWidth - WIDTH - 8))}px`;
    const below = innerHeight - box.bottom > Math.min(HEIGHT, box.top);
    setPlace(below ? { left, top: `${box.bottom + 4}px` } : { left, bottom: `${innerHeight - box.top + 4}px` });
  };
  const wanted = typed.toLowerCase();
  const found = place
    ? choices().filter((choice) => `${choice.label} ${choice.note}`.toLowerCase().includes(wanted))
    : [];
  return (
    <>
      <button type="button" class="button picker-button" popoverTarget={id} data-set={chosen.length > 0} ref={button}>
        {label}
        {chosen.length > 0 && <span class="filter-count">{chosen.length}</span>}
        <ChevronDown aria-hidden="true" />
      </button>
      <div id={id} class="picker" popover="auto" style={place} onBeforeToggle={toggled}>
        <input
          class="field"
          type="search"
          placeholder="Find"
          aria-label={`Find in ${label}`}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <div class="picker-choices">
          {found.slice(0, MOST_LISTED).map((choice) => (
            <label key={choice.id} style={{ "--agent": choice.color }}>
              <input type="checkbox" checked={chosen.includes(choice.id)} onChange={() => flip(choice.id)} />
              {choice.color && <span class="dot" />}
              <span class="clip spacer">{choice.label}</span>
              <span class="dim figure">{choice.note}</span>
            </label>
          ))}
          {found.length > MOST_LISTED && (
            <p class="dim">{formatCount(found.length - MOST_LISTED)} more. Type to narrow the list.</p>
          )}
          {place && found.length === 0 && <p class="dim">Nothing matches.</p>}
        </div>
      </div>
    </>
  );
}

/** The agents to pick from, housekeeping last. Spawns of one teammate differ by their start. */
export function agentChoices(run: RunView): Choice[] {
  return run
    .agents()
    .sort((a, b) => Number(a.kind === "housekeeping") - Number(b.kind === "housekeeping"))
    .map(({ id, fullLabel, start }) => ({ id, label: fullLabel, note: formatClock(start), color: run.color(id) }));
}
