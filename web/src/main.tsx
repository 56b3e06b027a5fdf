import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { acceptFiles } from "./intake/choose";
import { warmUp } from "./intake/intake";
import { openReceived, received } from "./share/opening";
import { Sharing, SharingContext } from "./share/sharing";
import { App } from "./shell/App";

acceptFiles();
openReceived();
if (received.peek() === undefined) setTimeout(warmUp, 300);
render(
  <SharingContext.Provider value={new Sharing()}>
    <App />
  </SharingContext.Provider>,
  document.getElementById("app") as HTMLElement,
);
