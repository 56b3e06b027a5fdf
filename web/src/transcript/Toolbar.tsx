import {
  ChevronsDownUp,
  ChevronsUpDown,
  CircleAlert,
  ListFilter,
  type LucideIcon,
  TableOfContents,
} from "lucide-preact";
import { fragmentOf, navigate, view } from "../route";
import { agentColor } from "../tree/open";
import { filtersShown } from "./FilterBar";
import { lineage } from "./lineage";
import { outlineShown } from "./Outline";
import { PanePicker } from "./Panes";
import { LAYOUTS, sideBySide, useReading } from "./reading";

export function Toolbar() {
  const reading = useReading();
  const nested = !sideBySide.value && view.value !== "timeline";
  const filters = Object.keys(reading.filter.value).length;
  return (
    <div class="transcript-bar">
      <Tool
        label="Outline of prompts"
        Icon={TableOfContents}
        pressed={outlineShown.value}
        run={() => {
          outlineShown.value = !outlineShown.value;
        }}
      />
      {sideBySide.value ? <PanePicker /> : <Breadcrumb nested={nested} />}
      <div class="transcript-tools">
        <div class="segmented">
          {LAYOUTS.map(({ id, label }) => (
            <button key={id} type="button" aria-pressed={view.value === id} onClick={() => navigate({ view: id })}>
              {label}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <Tool label="Open all agents" Icon={ChevronsUpDown} disabled={!nested} run={() => reading.openAll(true)} />
        <Tool label="Close all agents" Icon={ChevronsDownUp} disabled={!nested} run={() => reading.openAll(false)} />
        <Tool label="Next error" Icon={CircleAlert} run={() => reading.nextError(false)} />
        <button
          type="button"
          class="button filter-toggle"
          aria-label="Filters"
          aria-expanded={filtersShown.value}
          onClick={() => {
            filtersShown.value = !filtersShown.value;
          }}
        >
          <ListFilter aria-hidden="true" />
          <span class="filter-word">Filters</span>
          {filters > 0 && <span class="filter-count">{filters}</span>}
        </button>
      </div>
    </div>
  );
}

interface ToolProps {
  label: string;
  Icon: LucideIcon;
  run(): void;
  pressed?: boolean;
  disabled?: boolean;
}

function Tool({ label, Icon, run, pressed, disabled }: ToolProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={run}
    >
      <Icon aria-hidden="true" />
    </button>
  );
}

/** Of a longer path, the first agent and this many of the last are shown. */
const CRUMBS = 4;

/** The path to the focused agent, continued more faintly to the agent that is at the top of the list. */
function Breadcrumb({ nested }: { nested: boolean }) {
  const { main, topAgent } = useReading();
  const { focus } = main.shown.value.view;
  const toFocus = lineage(focus);
  const toTop = nested ? lineage(topAgent.value) : [];
  const path = toTop.includes(toFocus.at(-1) as (typeof toTop)[number]) ? toTop : toFocus;
  return (
    <nav class="breadcrumb" aria-label="Agent path">
      {path.map(({ id, label }, depth) => {
        if (depth > 0 && depth < path.length - CRUMBS)
          return depth === 1 && <span>{path.length - CRUMBS - 1} more</span>;
        return (
          <a
            key={id}
            href={fragmentOf({ agent: id })}
            title={label}
            aria-current={depth === toFocus.length - 1 ? "location" : undefined}
            style={{ "--agent": agentColor(id) }}
          >
            <span class="dot" />
            <span class="clip">{label}</span>
          </a>
        );
      })}
    </nav>
  );
}
