import { useState } from "preact/hooks";
import { useKeys } from "../keys";
import { actions, banners, sidebar, tabs, transcript } from "../places";
import * as route from "../route";
import { Help } from "./Help";
import "./shell.css";

export function App() {
  const [help, setHelp] = useState(false);
  useKeys("Page", [{ keys: ["?"], label: "Show these keys", run: () => setHelp(true) }]);
  const session = route.session.value;
  const Panel = tabs.find(({ id }) => id === route.tab.value)?.Panel;
  return (
    <div class="app">
      {banners.map((Banner) => (
        <Banner key={Banner} />
      ))}
      <div class="panes">
        <aside class="sidebar">{sidebar.Search && <sidebar.Search>{null}</sidebar.Search>}</aside>
        {session && (
          <main class="workspace" key={session}>
            <header>
              {actions.map((Action) => (
                <Action key={Action} session={session} />
              ))}
            </header>
            <div class="upper">{Panel && <Panel session={session} />}</div>
            <div class="lower">
              {transcript.map((Pane) => (
                <Pane key={Pane} session={session} />
              ))}
            </div>
          </main>
        )}
      </div>
      {help && <Help onClose={() => setHelp(false)} />}
    </div>
  );
}
