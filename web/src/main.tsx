import "./tokens.css";
import "./base.css";
import { render } from "preact";
import { acceptFiles } from "./intake/choose";
import { openReceived } from "./share/opening";
import { App } from "./shell/App";

acceptFiles();
openReceived();
render(<App />, document.getElementById("app") as HTMLElement);
