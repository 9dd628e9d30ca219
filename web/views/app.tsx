// The first screen, and the frame around the workbench, which loads behind it.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { files } from "../state/choices.js";
import { EXAMPLES } from "../state/examples.js";
import { mayDiscard, startOver, waitingSettings } from "../state/files.js";
import { dark, example, notice, reportFailure } from "../state/place.js";
import { FilePickers, useFileDrop } from "./pickers.js";
import { Status } from "./status.js";

const bench = signal<typeof import("./workbench.js") | null>(null);

function Examples(): JSX.Element {
  return (
    <section class="examples" aria-labelledby="examples">
      <h2 id="examples">Or try an example</h2>
      <ul>
        {EXAMPLES.map(({ id, title, about, scenario }) => (
          <li key={id}>
            <a href={`#example=${id}`}>
              <strong>{title}</strong> <span class="tag">{scenario ? "simulated" : "real data"}</span>
              <span>{about}</span>
            </a>
          </li>
        ))}
        <li>
          <a href="#example=sandbox">
            <strong>Sandbox</strong> <span class="tag">simulated</span>
            <span>Set the effect, the noise and the batch yourself, and compare the estimates with the truth.</span>
          </a>
        </li>
      </ul>
    </section>
  );
}

function Notices(): JSX.Element {
  const { text, isError, action } = notice.value ?? {};
  const waiting = waitingSettings.value;
  const act = () => {
    notice.value = null;
    action?.run();
  };
  return (
    <>
      {text && (
        <div class={isError ? "notice error" : "notice"} role={isError ? "alert" : "status"}>
          <p>{text}</p>
          {action && (
            <button type="button" onClick={act}>
              {action.label}
            </button>
          )}
          <button type="button" onClick={() => (notice.value = null)}>
            Dismiss
          </button>
        </div>
      )}
      {waiting && (
        <div class="notice" role="status">
          <p>
            {waiting.name} is loaded. Now choose {waiting.saved.files.map(({ name }) => name).join(" and ")}.
          </p>
          <button type="button" onClick={() => (waitingSettings.value = null)}>
            Dismiss
          </button>
        </div>
      )}
    </>
  );
}

export function App(): JSX.Element {
  useEffect(() => {
    import("./workbench.js").then((loaded) => (bench.value = loaded), reportFailure);
  }, []);
  const dragging = useFileDrop();
  const inSandbox = example.value === "sandbox";
  const working = files.value.expression !== null || inSandbox;
  const Bench = inSandbox ? bench.value?.Sandbox : bench.value?.Workbench;
  return (
    <div class={`page ${working ? "working" : "start"}${dragging ? " dragging" : ""}`}>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="26" height="26" /> DesignPCA
        </h1>
        {!working && (
          <p class="pitch">
            See how your groups differ, and how much of the variance is biology and how much is batch.
          </p>
        )}
        <FilePickers compact={working} />
        <div class="tools">
          {working && (
            <button type="button" onClick={() => mayDiscard() && startOver()}>
              Start over
            </button>
          )}
          <button type="button" onClick={() => (dark.value = !dark.value)}>
            {dark.value ? "Light" : "Dark"} theme
          </button>
        </div>
      </header>
      <main>
        <Notices />
        {working && Bench && <Bench />}
        {!working && (
          <>
            <p class="promise">
              <strong>Your data never leave this computer.</strong> Everything is computed in this tab, nothing is
              stored, and after one visit the page works offline.
            </p>
            <Examples />
          </>
        )}
        <Status />
      </main>
    </div>
  );
}
