// The lower pane: the steps of the focused agent and those below it.
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { engine } from "../engine/engine";
import { useKeys } from "../keys";
import type { SessionProps } from "../places";
import * as route from "../route";
import { openTree } from "../tree/open";
import { FilterBar, filtersShown } from "./FilterBar";
import { Outline, outlineShown } from "./Outline";
import { Panes } from "./Panes";
import { RowList } from "./RowList";
import { Reading, ReadingContext, sideBySide } from "./reading";
import { prepareSyntax } from "./syntax";
import { Toolbar } from "./Toolbar";
import "./transcript.css";

export function Transcript({ session }: SessionProps) {
  const reading = useMemo(() => new Reading(session), [session]);
  const ready = openTree.value !== undefined;
  useLayoutEffect(() => (ready ? connect(reading) : undefined), [reading, ready]);
  useLayoutEffect(() => {
    const timer = setTimeout(prepareSyntax, 500);
    return () => clearTimeout(timer);
  }, []);
  useKeys("Transcript", [
    { keys: ["j", "k"], label: "Next or previous step", run: (key) => reading.move(key === "j" ? 1 : -1) },
    { keys: ["o"], label: "Open or close the step or agent", run: () => openSelected(reading) },
    { keys: ["e", "E"], label: "Next or previous error", run: (key) => reading.nextError(key === "E") },
    { keys: ["a"], label: "Focus the selected agent", run: () => route.navigate({ agent: route.agent.peek() }) },
  ]);
  return (
    <ReadingContext.Provider value={reading}>
      <section class="transcript" aria-label="Transcript">
        <Toolbar />
        {filtersShown.value && <FilterBar />}
        <div class="transcript-body">
          {outlineShown.value && <Outline />}
          {sideBySide.value ? <Panes /> : <RowList listing={reading.main} label="Steps" />}
        </div>
        <div class="transcript-notice" role="status">
          {reading.notice.value}
        </div>
      </section>
    </ReadingContext.Provider>
  );
}

/** Milliseconds after a move by which another is unlikely to follow at once. */
const AT_REST = 300;

/** Follows the URL and the files, until the returned function is called. */
function connect(reading: Reading): () => void {
  const stops = [
    effect(() => {
      route.visit.value;
      if (route.session.peek() === reading.session) untracked(() => reading.follow());
      const timer = setTimeout(() => reading.readAhead(), AT_REST);
      return () => clearTimeout(timer);
    }),
    effect(() => {
      engine.revision.value;
      untracked(() => reading.refresh());
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function openSelected(reading: Reading): void {
  const row = reading.selectedRow();
  if (row && row.type !== "problem") reading.toggle(row);
}
