import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { acceptDrops } from "./intake/choose";
import { openReceived } from "./share/opening";
import { App } from "./shell/App";

acceptDrops();
openReceived();
render(<App />, document.getElementById("app") as HTMLElement);
