import type { ComponentChildren } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import type { SessionTree } from "../engine/messages";
import { progress } from "../intake/intake";
import { useKeys } from "../keys";
import { RunContext, type RunView, useRun } from "../run/view";
import { Transcript } from "../transcript/Transcript";
import { Splitter } from "../widgets/Splitter";
import { Header, SessionHeader } from "./Header";
import { pixels, upperHeight } from "./layout";
import { TABS, TREE } from "./tabs";

/** A fault in one pane leaves the others working. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary();
  if (!error) return children;
  return (
    <p class="empty" role="alert">
      This view failed: {String(error)}{" "}
      <button type="button" class="link-button" onClick={retry}>
        Try again
      </button>
    </p>
  );
}

function Panes({ tree }: { tree: SessionTree }) {
  const run = useRun();
  const current = TABS.find(({ id }) => id === run.route.tab.value) ?? TREE;
  // A phone has room for one pane. Choosing an agent or a step brings the transcript forward.
  const [pinned, setPinned] = useState({ visit: -1, pane: "upper" });
  const pin = (pane: string) => setPinned({ visit: run.route.visit.peek(), pane });
  const chosen = run.route.agent.value || run.route.step.value ? "lower" : pinned.pane;
  const phoneShows = pinned.visit === run.route.visit.value ? pinned.pane : chosen;
  const chooseTab = (tab = current) => {
    run.route.navigate({ tab: tab.id });
    pin("upper");
  };
  useKeys("Page", [
    { keys: TABS.map((_, i) => String(i + 1)), label: "Go to a tab", run: (key) => chooseTab(TABS[Number(key) - 1]) },
  ]);

  return (
    <>
      <div class="tabs" data-phone={phoneShows}>
        <div role="tablist" aria-label="Views of the session">
          {TABS.map((tab) => (
            <button
              key={tab.id}
              type="button"
              role="tab"
              aria-selected={tab === current}
              onClick={() => chooseTab(tab)}
            >
              {tab.label}
              {tab.Badge && <tab.Badge />}
            </button>
          ))}
        </div>
        <button
          type="button"
          class="on-phone transcript-tab"
          aria-pressed={phoneShows === "lower"}
          onClick={() => pin("lower")}
        >
          Transcript
        </button>
      </div>
      <div
        class="split"
        data-phone={phoneShows}
        style={{ "--upper": pixels(upperHeight.value), "--nodes": current === TREE ? tree.nodes.length : 99 }}
      >
        <div class="upper" role="tabpanel" aria-label={current.label}>
          <Guard key={current.id}>
            <current.Panel />
          </Guard>
        </div>
        <Splitter label="Height of the upper pane" orientation="horizontal" size={upperHeight} min={64} max={4000} />
        <div class="lower">
          <Guard>
            <Transcript />
          </Guard>
        </div>
      </div>
    </>
  );
}

/** The open session: its header, the tabs, and the transcript beneath them. */
export function Workspace({ run }: { run: RunView }) {
  const tree = run.tree.value;
  const missing = !progress.value && run.error.value;
  return (
    <RunContext.Provider value={run}>
      <main class="workspace">
        {tree && <SessionHeader tree={tree} />}
        {tree && <Panes tree={tree} />}
        {missing && <Header title="This session is not loaded" subtitle={missing} />}
      </main>
    </RunContext.Provider>
  );
}
