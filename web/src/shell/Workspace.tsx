import type { ComponentChildren } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";
import { progress } from "../intake/intake";
import { useKeys } from "../keys";
import { RunContext, type RunView, useRun } from "../run/view";
import { Transcript } from "../transcript/Transcript";
import { Splitter } from "../widgets/Splitter";
import { Header, SessionHeader } from "./Header";
import { pixels, upperHeight } from "./layout";
import { showTab, showTranscript, usePaneFocus } from "./panes";
import { TABS, type Tab, TREE } from "./tabs";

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

function TabBar({ current }: { current: Tab }) {
  const run = useRun();
  const front = run.route.front.value;
  const keyed = (event: KeyboardEvent) => {
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at + TABS.length - 1, ArrowRight: at + 1, Home: 0, End: TABS.length - 1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const tab = (event.currentTarget as Element).children[to % TABS.length] as HTMLElement;
    tab.focus();
    tab.click();
  };
  return (
    <div class="tabs" data-front={front}>
      <button
        type="button"
        class="on-phone transcript-tab"
        aria-pressed={front === "transcript"}
        onClick={() => showTranscript(run)}
      >
        Transcript
      </button>
      <div role="tablist" aria-label="Views of the session" onKeyDown={keyed}>
        {TABS.map((tab) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            tabIndex={tab === current ? 0 : -1}
            aria-selected={tab === current}
            onClick={() => showTab(run, tab.id)}
          >
            {tab.label}
            {tab.Badge && <tab.Badge />}
          </button>
        ))}
      </div>
    </div>
  );
}

function Panes() {
  const run = useRun();
  const current = TABS.find(({ id }) => id === run.route.tab.value) ?? TREE;
  const split = useRef<HTMLDivElement>(null);
  usePaneFocus(run, split);
  const goToTab = (tab = current) => {
    showTab(run, tab.id);
    run.focusWanted.value = "tab";
  };
  const goToTranscript = () => {
    showTranscript(run);
    run.focusWanted.value = "transcript";
  };
  useKeys("Page", [
    { keys: ["g"], label: "Go to the tree", run: () => goToTab(TREE) },
    { keys: ["t"], label: "Go to the transcript", run: goToTranscript },
    { keys: TABS.map((_, i) => String(i + 1)), label: "Go to a tab", run: (key) => goToTab(TABS[Number(key) - 1]) },
  ]);

  return (
    <>
      <TabBar current={current} />
      <div
        class="split"
        ref={split}
        data-front={run.route.front.value}
        data-tab={current === TREE ? "tree" : "analysis"}
        style={{ "--upper": pixels(upperHeight.value) }}
      >
        <div
          key={current.id}
          class="upper"
          role="tabpanel"
          aria-label={current.label}
          tabIndex={current === TREE ? undefined : 0}
        >
          <Guard>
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
        {tree && <Panes />}
        {missing && <Header title="This session is not loaded" subtitle={missing} />}
      </main>
    </RunContext.Provider>
  );
}
