// What holds in every view, so that it is never in force, or set aside, unseen.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CORRECTIONS } from "../../wasm/engine/features/correct/methods.js";
import { FIELDS } from "../../wasm/engine/features/fields.js";
import { counted, listed } from "../../wasm/engine/present/format.js";
import { setAside } from "../../wasm/engine/settings/resolve.js";
import { useAnswer } from "../state/answers.js";
import { forget } from "../state/choices.js";
import { selectedSamples } from "../state/selection.js";
import { change, resolution, settings } from "../state/settings.js";

function excludeSelected(): void {
  change({ input: { exclude: [...new Set([...settings.value.input.exclude, ...selectedSamples.value])] } });
  selectedSamples.value = [];
}

/** Gives the selected samples a level, in a new column or in one that was made before. */
function MakeColumn(): JSX.Element {
  const [names, setNames] = useState<{ column: string; level: string } | null>(null);
  const { marks } = settings.value.input;
  if (!names)
    return (
      <button
        type="button"
        onClick={() => setNames({ column: marks.at(-1)?.column ?? "selection", level: `set ${marks.length + 1}` })}
      >
        Make a column
      </button>
    );
  const make = () => {
    const column = names.column.trim();
    change({
      input: { marks: [...marks, { column, level: names.level.trim(), samples: selectedSamples.value }] },
      display: { colour: column },
    });
    selectedSamples.value = [];
  };
  return (
    <>
      {(["column", "level"] as const).map((part) => (
        <input
          key={part}
          type="text"
          aria-label={`Name of the ${part}`}
          title={`Name of the ${part}`}
          value={names[part]}
          onInput={({ currentTarget }) => setNames({ ...names, [part]: currentTarget.value })}
        />
      ))}
      <button type="button" class="primary" disabled={!names.column.trim() || !names.level.trim()} onClick={make}>
        Make it
      </button>
    </>
  );
}

export function InForce(): JSX.Element {
  const { input, correct } = settings.value;
  const selected = selectedSamples.value;
  // One for each setting is enough.
  const unmet = [...new Map(resolution.value?.unmet.map((each) => [each.path, each])).values()];
  const { error } = useAnswer("correctionNotes", { when: correct.method !== "none" });
  return (
    <div class="in-force">
      {correct.method !== "none" && (
        <p>
          {error ? "Cannot be corrected" : "Corrected"} for {correct.batch} ({CORRECTIONS[correct.method].short}).
          <button type="button" onClick={() => forget(FIELDS.correct.method)}>
            Switch off
          </button>
        </p>
      )}
      {input.exclude.length > 0 && (
        <p>
          Excluded: {listed(input.exclude)}.
          <button type="button" onClick={() => forget(FIELDS.input.exclude)}>
            Bring back
          </button>
        </p>
      )}
      {input.only.length > 0 && (
        <p>
          Only {input.only.map(({ column, levels }) => `${column} = ${listed(levels)}`).join("; ")}.
          <button type="button" onClick={() => forget(FIELDS.input.only)}>
            Use all samples
          </button>
        </p>
      )}
      {unmet.map((each) => (
        <p key={each.path}>{setAside(each).text}</p>
      ))}
      {selected.length > 0 && (
        <p class="floating">
          Selected: {selected.length > 3 ? counted(selected.length, "sample") : listed(selected)}.
          <button type="button" onClick={excludeSelected}>
            Exclude
          </button>
          <MakeColumn />
          <button type="button" onClick={() => (selectedSamples.value = [])}>
            Clear
          </button>
        </p>
      )}
    </div>
  );
}
