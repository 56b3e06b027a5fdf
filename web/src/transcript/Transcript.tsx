// The lower pane: the steps of the focused agent and those below it.

import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { engine } from "../engine/engine";
import { useKeys } from "../keys";
import { useRun } from "../run/view";
import { rewrites } from "../sessions/listing";
import { FilterBar } from "./FilterBar";
import { Outline } from "./Outline";
import { Panes } from "./Panes";
import { RowList } from "./RowList";
import { TranscriptContext, TranscriptState } from "./state";
import { Toolbar } from "./Toolbar";
import "./transcript.css";

export function Transcript() {
  const run = useRun();
  const transcript = useMemo(() => new TranscriptState(run), [run]);
  useLayoutEffect(() => connect(transcript), [transcript]);
  useKeys("Transcript", [
    { keys: ["j", "k"], label: "Next or previous step", run: (key) => transcript.move(key === "j" ? 1 : -1) },
    { keys: ["Home", "End"], label: "First or last step" },
    { keys: ["o"], label: "Open or close the step or agent", run: () => openSelected(transcript) },
    { keys: ["e", "E"], label: "Next or previous error", run: (key) => transcript.nextError(key === "E") },
    {
      keys: ["a"],
      label: "Focus the selected agent",
      run: () => run.route.navigate({ agent: run.route.agent.peek() }),
    },
  ]);
  return (
    <TranscriptContext.Provider value={transcript}>
      <section class="transcript" aria-label="Transcript">
        <Toolbar />
        {run.filtersShown.value && <FilterBar />}
        <div class="transcript-body">
          {run.outlineShown.value && <Outline />}
          {transcript.sideBySide.value ? <Panes /> : <RowList listing={transcript.main} label="Steps" />}
        </div>
        <div class="transcript-notice" role="status">
          {transcript.notice.value}
        </div>
      </section>
    </TranscriptContext.Provider>
  );
}

/** Follows the URL and the files, until the returned function is called. */
function connect(transcript: TranscriptState): () => void {
  const { run } = transcript;
  const stops = [
    effect(() => {
      run.route.visit.value;
      if (run.route.session.peek() === run.asked) untracked(() => transcript.follow());
    }),
    effect(() => {
      engine.revision.value;
      untracked(() => transcript.refresh());
    }),
    effect(() => {
      rewrites.value;
      untracked(() => transcript.details.reopenAll());
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function openSelected(transcript: TranscriptState): void {
  const row = transcript.selectedRow();
  if (row && row.type !== "problem") transcript.toggle(row);
}
