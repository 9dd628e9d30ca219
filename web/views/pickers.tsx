// Choosing and dropping files.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { files } from "../state/choices.js";
import { chooseFiles } from "../state/files.js";
import { reportFailure } from "../state/place.js";
import type { Chosen } from "../state/session.js";

function take(dropped: File[], at: number): void {
  import("../state/saved.js").then(({ takeDroppedFiles }) => takeDroppedFiles(dropped, at)).catch(reportFailure);
}

/** The whole window takes files. Returns whether some are being dragged over it. */
export function useFileDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") take([...event.dataTransfer.files], event.timeStamp);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle);
  }, []);
  return dragging;
}

function Picker({ which, label, hint }: { which: keyof Chosen; label: string; hint: string }): JSX.Element {
  const file = files.value[which];
  const choose = (event: Event) => {
    const input = event.currentTarget as HTMLInputElement;
    const chosen = [...(input.files ?? [])];
    // So that choosing the same file again, after editing it, is a change.
    input.value = "";
    if (chosen.length === 1 && !/\.json$/i.test(chosen[0]?.name ?? ""))
      chooseFiles({ [which]: chosen[0] }, event.timeStamp);
    else take(chosen, event.timeStamp);
  };
  return (
    <div class={file ? "picker chosen" : "picker"}>
      <label>
        <input
          type="file"
          multiple
          id={`${which}-file`}
          class="unseen"
          aria-label={label}
          aria-describedby={`${which}-name`}
          onChange={choose}
        />
        <strong>{label}</strong>
        <span id={`${which}-name`} title={file?.name}>
          {file?.name ?? hint}
        </span>
      </label>
      {file && which === "experiment" && (
        <button
          type="button"
          aria-label="Remove the sheet"
          title="Remove the sheet"
          onClick={() => chooseFiles({ experiment: null })}
        >
          ×
        </button>
      )}
    </div>
  );
}

export function FilePickers({ compact }: { compact: boolean }): JSX.Element {
  return (
    <div class="pickers">
      {!compact && <p>Drop your files here, in either order, or choose them</p>}
      <Picker
        which="expression"
        label="Expression file"
        hint={compact ? "Choose…" : "The measurements: text, CSV, Excel, GCT, GEO, MaxQuant…"}
      />
      <Picker
        which="experiment"
        label="Experiment file"
        hint={compact ? "Choose…" : "The sample sheet: a row per sample, with its groups and batches"}
      />
    </div>
  );
}
