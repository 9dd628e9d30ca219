// The views, in the order of the job.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { counted, listed } from "../../wasm/engine/output/format.js";
import { useAnswer } from "../state/answers.js";
import { EXAMPLES, exampleStep, goToStep } from "../state/examples.js";
import { exclude, opening } from "../state/files.js";
import { editingSheet, example, VIEWS, view } from "../state/place.js";
import { warmUp } from "./warm-up.js";
import "../state/saved.js";
import { canRedo, canUndo, change, redo, selectedSamples, settings, undo } from "../state/settings.js";
import { seen } from "../state/timing.js";
import "../style/workbench.css";
import { ClassifyView } from "./classify.js";
import { CorrectView } from "./correct.js";
import { InputView, ReadingFailed } from "./data.js";
import { DesignView } from "./design.js";
import { Fault } from "./parts/layout.js";
import { PcaView } from "./pca.js";
import { ReportView } from "./report.js";
import { VarianceView } from "./variance.js";

export { Sandbox } from "./sandbox.js";

warmUp();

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

/** What holds in every view, so that it is never in force unseen. */
function InForce(): JSX.Element {
  const { input, correct } = settings.value;
  const selected = selectedSamples.value;
  const { error } = useAnswer("correctionNotes", { when: correct.method !== "none" });
  return (
    <div class="in-force">
      {correct.method !== "none" && (
        <p>
          {error ? "Cannot be corrected" : "Corrected"} for {correct.batch} (
          {{ combat: "ComBat", linear: "linear removal", reference: "centred on controls" }[correct.method]}).
          <button type="button" onClick={() => change({ correct: { method: "none" } })}>
            Switch off
          </button>
        </p>
      )}
      {input.exclude.length > 0 && (
        <p>
          Excluded: {listed(input.exclude)}.
          <button type="button" onClick={() => change({ input: { exclude: [] } })}>
            Bring back
          </button>
        </p>
      )}
      {selected.length > 0 && (
        <p class="floating">
          Selected: {selected.length > 3 ? counted(selected.length, "sample") : listed(selected)}.
          <button type="button" onClick={() => exclude(selected)}>
            Exclude
          </button>
          <button type="button" onClick={() => (selectedSamples.value = [])}>
            Clear
          </button>
        </p>
      )}
    </div>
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
  const pca = useAnswer("pca", { priority: 5 });
  const pvca = useAnswer("pvca", { priority: 5, when: settings.value.pvca.factors.length > 0 });
  useLayoutEffect(() => {
    if (pca.fresh && view.value !== "PCA") seen("pca");
    if (pvca.fresh && view.value !== "Variance") seen("pvca");
  });
  return null;
}

function OpenView(): JSX.Element | null {
  const data = useAnswer("data");
  const state = opening.value;
  // A sheet that fails while it is being typed must stay there to be put right.
  if (state.state === "failed" && !(view.value === "Data" && editingSheet.value))
    return <ReadingFailed message={state.message} />;
  if (view.value === "Data") return <InputView data={data} />;
  if (view.value === "Classify" && state.state === "open") return <ClassifyView data={data} />;
  if (data.error) return <Fault message={`${data.error} The Data view has the settings for reading and preparing.`} />;
  if (!data.value || state.state !== "open") return <p class="waiting">Reading the files…</p>;
  const View = {
    Design: DesignView,
    PCA: PcaView,
    Variance: VarianceView,
    Correct: CorrectView,
    Classify: () => null,
    Report: ReportView,
  }[view.value];
  return <View data={data} columns={data.value.columns} />;
}

export function Workbench(): JSX.Element {
  useUndoKeys();
  return (
    <>
      <div class="bar">
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <button
              type="button"
              key={name}
              aria-current={view.value === name ? "page" : undefined}
              onClick={() => (view.value = name)}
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
