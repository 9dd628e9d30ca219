import { render } from "preact";
import { workOffline } from "./offline/register.js";
import { followLink } from "./state/examples.js";
import { isUntouched } from "./state/files.js";
import { liveEngine } from "./state/scheduler.js";
import { App } from "./views/app.js";
import "./style/base.css";
import "./style/start.css";

render(<App />, document.getElementById("app") as HTMLElement);
liveEngine();
followLink();
workOffline(isUntouched);
