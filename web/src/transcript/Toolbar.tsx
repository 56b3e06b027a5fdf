import {
  ChevronsDownUp,
  ChevronsUpDown,
  CircleAlert,
  ListFilter,
  Maximize2,
  Minimize2,
  TableOfContents,
  X,
} from "lucide-preact";
import { useRun } from "../run/view";
import { upperHeight } from "../shell/layout";
import { showTab } from "../shell/panes";
import { IconButton } from "../widgets/IconButton";
import { PanePicker } from "./Panes";
import { LAYOUTS, useTranscript } from "./state";

/** The height in pixels of the upper pane with one row in it. */
const SMALLEST_TREE = 91;

export function Toolbar() {
  const run = useRun();
  const transcript = useTranscript();
  const nested = !transcript.sideBySide.value && run.route.view.value !== "timeline";
  const enlarged = upperHeight.value === SMALLEST_TREE;
  const filters = Object.keys(transcript.filter.value).length;
  return (
    <div class="transcript-bar">
      <IconButton
        label="Outline of prompts"
        icon={TableOfContents}
        pressed={run.outlineShown.value}
        onClick={() => {
          run.outlineShown.value = !run.outlineShown.value;
        }}
      />
      {transcript.sideBySide.value ? <PanePicker /> : <Breadcrumb nested={nested} />}
      <div class="transcript-tools">
        <div class="segmented">
          {LAYOUTS.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              aria-pressed={run.route.view.value === id}
              onClick={() => run.route.navigate({ view: id })}
            >
              {label}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <IconButton
          label="Open all agents"
          class="fold-all"
          icon={ChevronsUpDown}
          disabled={!nested}
          onClick={() => transcript.openAll(true)}
        />
        <IconButton
          label="Close all agents"
          class="fold-all"
          icon={ChevronsDownUp}
          disabled={!nested}
          onClick={() => transcript.openAll(false)}
        />
        <IconButton label="Next error" icon={CircleAlert} onClick={() => transcript.nextError(false)} />
        <button
          type="button"
          class="button filter-toggle"
          aria-label="Filters"
          aria-expanded={run.filtersShown.value}
          onClick={() => {
            run.filtersShown.value = !run.filtersShown.value;
          }}
        >
          <ListFilter aria-hidden="true" />
          <span class="filter-word">Filters</span>
          {filters > 0 && <span class="filter-count">{filters}</span>}
        </button>
        <IconButton
          icon={enlarged ? Minimize2 : Maximize2}
          label={enlarged ? "Shrink the transcript" : "Enlarge the transcript"}
          class="enlarge on-desktop"
          onClick={() => {
            upperHeight.value = enlarged ? 0 : SMALLEST_TREE;
          }}
        />
        {run.route.tab.value && (
          <IconButton
            icon={X}
            label="Close the transcript"
            class="on-desktop"
            onClick={() => showTab(run, run.route.tab.value)}
          />
        )}
      </div>
    </div>
  );
}

/** Of a longer path, the first agent and this many of the last are shown. */
const CRUMBS = 4;

/** The path to the focused agent, continued more faintly to the agent that is at the top of the list. */
function Breadcrumb({ nested }: { nested: boolean }) {
  const run = useRun();
  const { main, topAgent } = useTranscript();
  const { focus } = main.shown.value.view;
  const toFocus = run.lineage(focus);
  const toTop = nested ? run.lineage(topAgent.value) : [];
  const path = toTop.includes(toFocus.at(-1) as (typeof toTop)[number]) ? toTop : toFocus;
  return (
    <nav class="breadcrumb" aria-label="Agent path">
      {path.map(({ id, label }, depth) => {
        if (depth > 0 && depth < path.length - CRUMBS)
          return depth === 1 && <span>{path.length - CRUMBS - 1} more</span>;
        return (
          <a
            key={id}
            href={run.route.fragmentOf({ agent: id })}
            title={label}
            aria-current={depth === toFocus.length - 1 ? "location" : undefined}
            style={{ "--agent": run.color(id) }}
          >
            <span class="dot" />
            <span class="clip">{label}</span>
          </a>
        );
      })}
    </nav>
  );
}
