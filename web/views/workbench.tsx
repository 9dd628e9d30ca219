// The views, in the order of the job.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { withColumn } from "../../wasm/engine/features/data/results.js";
import { ReadingFailed } from "../features/data/view.js";
import { VIEWS } from "../features/index.js";
import type { View } from "../features/view.js";
import { useAnswer } from "../state/answers.js";
import { canRedo, canUndo, redo, undo } from "../state/choices.js";
import { EXAMPLES, exampleStep, goToStep } from "../state/examples.js";
import { example, view } from "../state/place.js";
import { editingSheet } from "../state/selection.js";
import { failure, fileKey } from "../state/settings.js";
import { InForce } from "./in-force.js";
import { useDerived } from "./parts/current.js";
import { warmUp } from "./warm-up.js";
import "../state/saved.js";
import { settings } from "../state/settings.js";
import { seen } from "../state/timing.js";
import "../style/workbench.css";
import { Fault } from "./parts/layout.js";

export { Sandbox } from "./sandbox.js";

warmUp();

const viewWithId = (id: string | null) => VIEWS.find(({ name }) => name.toLowerCase() === id);
const openView = (): View => viewWithId(view.value) ?? (VIEWS[0] as View);

function Guide(): JSX.Element | null {
  const chosen = EXAMPLES.find(({ id }) => id === example.value);
  if (!chosen) return null;
  const step = exampleStep.value;
  return (
    <section class="guide" aria-label="Guided example">
      <p>
        <strong>{chosen.title}</strong> <span class="tag">{chosen.scenario ? "simulated" : "real data"}</span>{" "}
        <small>{chosen.about}</small>
        <span
          class="step"
          aria-live="polite"
        >{`Step ${step + 1} of ${chosen.steps.length}. ${chosen.steps[step]?.text}`}</span>
      </p>
      <button type="button" disabled={step === 0} onClick={() => goToStep(chosen, step - 1)}>
        Back
      </button>
      <button
        type="button"
        class="primary"
        disabled={step === chosen.steps.length - 1}
        onClick={() => goToStep(chosen, step + 1)}
      >
        Next step
      </button>
    </section>
  );
}

function useUndoKeys(): void {
  useEffect(() => {
    const handle = (event: KeyboardEvent) => {
      const typing = (event.target as HTMLElement).matches("input[type=text], input[type=number], input[type=search]");
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || typing) return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)();
    };
    addEventListener("keydown", handle);
    return () => removeEventListener("keydown", handle);
  }, []);
}

/** Both analyses run whichever view is open. An open one is timed to its drawing instead. */
function BothAnalyses(): null {
  const pca = useAnswer("pca", { priority: 6 });
  const pvca = useAnswer("pvca", { priority: 5, when: settings.value.pvca.factors.length > 0 });
  useLayoutEffect(() => {
    if (pca.fresh && openView().name !== "PCA") seen("pca");
    if (pvca.fresh && openView().name !== "Variance") seen("pvca");
  });
  return null;
}

function OpenView(): JSX.Element | null {
  const read = useAnswer("data");
  const { group } = settings.value.pca;
  const isCrossing = group !== null && read.value?.columns.every(({ name }) => name !== group) === true;
  const crossed = useAnswer("crossing", { when: isCrossing }, group ?? "");
  const both = useDerived([read, crossed], [], withColumn);
  const data = isCrossing && both.value ? both : { ...read, fresh: read.fresh && !isCrossing };
  const { name, Body, needsNoData } = openView();
  // A sheet that fails while it is being typed must stay there to be put right.
  if (failure.value && !(name === "Data" && editingSheet.value)) return <ReadingFailed cause={failure.value} />;
  if (data.error && !needsNoData)
    return (
      <Fault cause={data.error}>
        <button type="button" onClick={() => (view.value = "data")}>
          Open Data
        </button>
      </Fault>
    );
  if (!data.value && !needsNoData) return <p class="waiting">Reading the files…</p>;
  return <Body key={fileKey.value} data={data} columns={read.value?.columns ?? []} views={VIEWS} />;
}

export function Workbench(): JSX.Element {
  useUndoKeys();
  return (
    <>
      <div class="bar">
        <nav aria-label="Views">
          {VIEWS.map(({ name }) => (
            <button
              type="button"
              key={name}
              aria-current={openView().name === name ? "page" : undefined}
              onClick={() => (view.value = name.toLowerCase())}
            >
              {name}
            </button>
          ))}
        </nav>
        <button type="button" disabled={!canUndo.value} onClick={undo}>
          Undo
        </button>
        <button type="button" disabled={!canRedo.value} onClick={redo}>
          Redo
        </button>
      </div>
      <Guide />
      <InForce />
      <OpenView />
      <BothAnalyses />
    </>
  );
}
