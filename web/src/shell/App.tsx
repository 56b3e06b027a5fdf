import { X } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { engine } from "../engine/engine";
import { chooseFolder, dragging } from "../intake/choose";
import { HOW_TO_ADD } from "../intake/command";
import { closeAll, notice, progress, readAgain, showingExample } from "../intake/intake";
import { NothingYet } from "../intake/NothingYet";
import { Refusal } from "../intake/Refusal";
import { Welcome } from "../intake/Welcome";
import { useKeys } from "../keys";
import { native } from "../pristine";
import { route } from "../route";
import { RunView } from "../run/view";
import { anyLoaded, listing } from "../sessions/listing";
import { Overview } from "../sessions/Overview";
import { ReceivedBanner, ReceivedScreen } from "../share/Received";
import { Splitter } from "../widgets/Splitter";
import { Help } from "./Help";
import { nextTheme, pixels, retentionSeen, sidebarShown, sidebarWidth, toggleSidebar } from "./layout";
import { Sidebar } from "./Sidebar";
import { Workspace } from "./Workspace";
import "./shell.css";

function Crash({ cause }: { cause: string }) {
  if (native) {
    return (
      <div class="banner fail" role="alert">
        <span>
          <strong>Banyan has stopped.</strong> Run <code>banyan</code> again, which opens a new tab.
        </span>
      </div>
    );
  }
  return (
    <div class="banner fail" role="alert">
      <span class="spacer">
        <strong>
          {/memory|allocation/i.test(cause)
            ? "The engine ran out of memory. Try fewer files at once."
            : "The engine stopped."}
        </strong>{" "}
        Your files were not changed. <code>{cause}</code>
      </span>
      <button type="button" class="button" onClick={readAgain}>
        Read the files again
      </button>
      <button type="button" class="button" onClick={closeAll}>
        Start empty
      </button>
    </div>
  );
}

function Notice({ text, onDismiss }: { text: string; onDismiss: () => void }) {
  return (
    <div class="banner" role="status">
      <span class="spacer">{text}</span>
      <button type="button" class="icon-button" aria-label="Dismiss" onClick={onDismiss}>
        <X />
      </button>
    </div>
  );
}

function Notices() {
  const retention = progress.value || retentionSeen.value ? undefined : listing.value?.notice;
  const dismiss = () => {
    notice.value = "";
  };
  const dismissRetention = () => {
    retentionSeen.value = true;
  };
  return (
    <>
      {notice.value && <Notice text={notice.value} onDismiss={dismiss} />}
      {retention && <Notice text={retention} onDismiss={dismissRetention} />}
    </>
  );
}

/** Names the browser's tab, with how many sessions wait for the user first. */
function useTitle(run?: RunView): void {
  const waiting = listing.value?.waiting;
  const tree = run?.tree.value;
  const title = `${waiting ? `(${waiting}) ` : ""}${tree ? `${tree.title || tree.session} · ` : ""}Banyan`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}

function showHowToAdd(): void {
  notice.value = HOW_TO_ADD;
}

/** The view of the session that the URL names, if it names one. */
function useOpenRun(): RunView | undefined {
  const session = route.session.value;
  const latest = useRef<RunView | undefined>(undefined);
  const run = useMemo(() => (session ? new RunView(route, session, latest.current) : undefined), [session]);
  latest.current = run ?? latest.current;
  useLayoutEffect(() => run?.connect(), [run]);
  return run;
}

export function App() {
  const run = useOpenRun();
  useTitle(run);
  const [help, setHelp] = useState(false);
  useKeys("Page", [
    { keys: ["?"], label: "Show these keys", run: () => setHelp(true) },
    { keys: ["O"], label: "Add a folder", run: native ? showHowToAdd : chooseFolder },
    { keys: ["b"], label: "Show or hide the sidebar", run: toggleSidebar },
    { keys: ["T"], label: "Change the theme", run: nextTheme },
  ]);
  return (
    <div class="app">
      {engine.crash.value && <Crash cause={engine.crash.value} />}
      <Refusal />
      {anyLoaded.value && run?.tree.value?.received && <ReceivedBanner />}
      {anyLoaded.value && <Notices />}
      {anyLoaded.value ? (
        <div
          class="panes"
          data-sidebar={sidebarShown.value ? "shown" : "hidden"}
          data-phone={route.session.value || route.tab.value ? "workspace" : "sidebar"}
          style={{ "--sidebar": pixels(sidebarWidth.value) }}
        >
          <Sidebar onHelp={() => setHelp(true)} />
          <Splitter label="Width of the sidebar" orientation="vertical" size={sidebarWidth} min={220} max={640} />
          {run ? <Workspace key={run.asked} run={run} /> : <Overview />}
        </div>
      ) : (
        <ReceivedScreen>{native ? <NothingYet /> : <Welcome />}</ReceivedScreen>
      )}
      {dragging.value && (
        <div class="drop-overlay">
          {anyLoaded.value && !showingExample.value ? "Drop to add to what is loaded" : "Drop to open"}
        </div>
      )}
      {help && <Help onClose={() => setHelp(false)} />}
    </div>
  );
}
