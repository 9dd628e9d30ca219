// The frame that every view shares: its finding, its plots, and its settings beside them.
import type { ComponentChildren, JSX } from "preact";
import type { Column } from "../../../wasm/engine/index.js";
import type { DataResult } from "../../../wasm/engine/results/data.js";
import { retry, type Shown } from "../../state/answers.js";

export interface ViewProps {
  data: Shown<DataResult>;
  columns: Column[];
}

export function Layout({ children, panel }: { children: ComponentChildren; panel: ComponentChildren }): JSX.Element {
  return (
    <div class="view">
      <div class="results">{children}</div>
      <section class="panel" aria-label="Settings">
        {panel}
      </section>
    </div>
  );
}

export function Fault({ message }: { message: string }): JSX.Element {
  return (
    <div class="notice error" role="alert">
      {/* The command's options mean nothing here. */}
      <p>{message.replace(/ \(--[^)]*\)/g, "")}</p>
      {message.startsWith("The engine stopped") && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** A sentence is never shown stale: until it is current, `waiting` stands in its place. */
export function Finding({
  text,
  waiting = "Working…",
  tone,
}: {
  text: string | false | undefined;
  waiting?: string;
  tone?: "good" | "caution";
}): JSX.Element {
  return (
    <p class={`finding ${text ? (tone ?? "") : "waiting"}`} aria-live="polite">
      {text || waiting}
    </p>
  );
}

export function Notes({ notes, stale }: { notes: string[]; stale?: boolean }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class={stale ? "notes stale" : "notes"}>
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

export function Tabs<Name extends string>({
  names,
  current,
}: {
  names: Name[];
  current: { value: Name };
}): JSX.Element {
  return (
    <div class="tabs">
      {names.map((name) => (
        <button type="button" key={name} aria-pressed={current.value === name} onClick={() => (current.value = name)}>
          {name}
        </button>
      ))}
    </div>
  );
}
