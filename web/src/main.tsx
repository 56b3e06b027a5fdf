import "./tokens.css";
import "./base.css";
import { render } from "preact";
import "./tree/open";
import { App } from "./shell/App";

render(<App />, document.getElementById("app") as HTMLElement);
