// Starts the page. Importing any other module starts nothing.
import "./polyfills";
import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { startClock } from "./clock";
import { engine } from "./engine/engine";
import { acceptFiles } from "./intake/choose";
import { showLoaded } from "./intake/command";
import { keepFilesReadable } from "./intake/follow";
import { warmUp } from "./intake/intake";
import { listenForKeys } from "./keys";
import { native } from "./pristine";
import { route } from "./route";
import { keepListingCurrent } from "./sessions/listing";
import { openReceived, received } from "./share/opening";
import { Sharing, SharingContext } from "./share/sharing";
import { App } from "./shell/App";
import { applyTheme } from "./shell/layout";
import { isSupported } from "./supported";

function start(): void {
  document.documentElement.dataset.started = "";
  engine.start();
  route.mirrorInUrl();
  applyTheme();
  startClock();
  listenForKeys();
  keepListingCurrent();
  if (native) {
    showLoaded();
  } else {
    keepFilesReadable();
    acceptFiles();
    openReceived();
    if (!received.peek()) warmUp();
  }
  render(
    <SharingContext.Provider value={new Sharing()}>
      <App />
    </SharingContext.Provider>,
    document.getElementById("app") as HTMLElement,
  );
}

if (isSupported()) start();
