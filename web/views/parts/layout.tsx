// The frame that every view shares: its finding, its plots, and its settings beside them.

import type { ComponentChildren, JSX } from "preact";
import type { Message } from "../../../wasm/engine/index.js";
import { hasCode } from "../../../wasm/engine/messages.js";
import { retry } from "../../state/answers.js";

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

export function Fault({ cause, children }: { cause: Message; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="notice error" role="alert">
      <p>{cause.text}</p>
      {children}
      {hasCode(cause, "engineStopped") && !children && (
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

export function Notes({ notes, stale }: { notes: (Message | string)[]; stale?: boolean }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class={stale ? "notes stale" : "notes"}>
      {notes.map((note, i) => (
        <li key={i}>{typeof note === "string" ? note : note.text}</li>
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
