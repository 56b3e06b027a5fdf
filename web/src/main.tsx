import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { acceptFiles } from "./intake/choose";
import { warmUp } from "./intake/intake";
import { openReceived, received } from "./share/opening";
import { App } from "./shell/App";

acceptFiles();
openReceived();
if (received.peek() === undefined) setTimeout(warmUp, 300);
render(<App />, document.getElementById("app") as HTMLElement);
