// A browser is slow the first time it runs any code or lays out any font. While the user looks for
// their files, the engine, the controls and Plotly each have a dry run.

import { render } from "preact";
import { PreparePanel } from "../features/data/panel.js";
import { warmUp as warmUpPlots } from "../plot/adapter.js";
import { warmUp as warmUpEngine } from "../state/answers.js";
import { files } from "../state/choices.js";
import { example } from "../state/place.js";
import { Finding, Layout } from "./parts/layout.js";

const isIdle = (): boolean => !files.peek().expression && example.peek() === null;

export function warmUp(): void {
  warmUpEngine(isIdle).catch(() => {});
  setTimeout(async () => {
    const stage = document.body.appendChild(
      Object.assign(document.createElement("div"), { className: "offstage", inert: true }),
    );
    render(
      <Layout panel={<PreparePanel />}>
        <Finding text="…" />
      </Layout>,
      stage,
    );
    stage.getBoundingClientRect();
    render(null, stage);
    await warmUpPlots(stage, isIdle);
    stage.remove();
  });
}
