import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { acceptDrops } from "./intake/choose";
import { App } from "./shell/App";

acceptDrops();
render(<App />, document.getElementById("app") as HTMLElement);
