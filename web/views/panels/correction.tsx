// The settings of batch correction.
import type { JSX } from "preact";
import type { Settings } from "../../../wasm/engine/index.js";
import { fetchAnswer } from "../../state/answers.js";
import { download } from "../../state/downloads.js";
import { change, settings } from "../../state/settings.js";
import {
  Action,
  Check,
  Checks,
  Fold,
  levelsOf,
  type Option,
  orNone,
  plainOptions,
  Select,
  usable,
} from "../parts/controls.js";
import type { ViewProps } from "../parts/layout.js";

const METHODS: Option<Settings["correct"]["method"]>[] = [
  ["none", "None"],
  ["combat", "ComBat"],
  ["linear", "Linear removal"],
  ["reference", "Centre on each batch's controls"],
];

async function saveMatrix(): Promise<void> {
  const { name, blob } = await fetchAnswer("matrixFile", settings.value);
  download(name, blob);
}

export const controlsOf = ({ correct, pca }: Settings) =>
  correct.group === null
    ? { group: pca.group, control: pca.reference }
    : { group: correct.group, control: correct.control };

function ControlFields({ data, columns }: ViewProps): JSX.Element {
  const { group, control } = controlsOf(settings.value);
  const usualControl = (column: string | null) =>
    data.value?.controls[columns.findIndex(({ name }) => name === column)] ?? null;
  return (
    <>
      <Select
        label="Group column"
        help="The column that says which samples are controls."
        value={group}
        options={plainOptions(usable(columns, true))}
        onChange={(next) => change({ correct: { group: next, control: usualControl(next) } })}
      />
      <Select
        label="Control level"
        help="Each batch is shifted until these samples agree."
        value={control}
        options={plainOptions(levelsOf(columns, group))}
        onChange={(next) => change({ correct: { group, control: next } })}
      />
    </>
  );
}

export function CorrectionPanel({ data, columns }: ViewProps): JSX.Element {
  const { correct } = settings.value;
  const { method, batch } = correct;
  const help = {
    none: "The data are as they were read and prepared.",
    combat: "Evens out each batch's mean and spread, borrowing strength across items.",
    linear: "Subtracts each batch's mean, item by item.",
    reference: "Konishi's remedy. It needs controls in every batch.",
  }[method];
  return (
    <>
      <Select
        label="Batch"
        help="The column whose effect is removed."
        value={batch}
        options={plainOptions(usable(columns, true))}
        onChange={(next) =>
          change({ correct: { batch: next, referenceBatch: null, keep: correct.keep.filter((name) => name !== next) } })
        }
      />
      <Select
        label="Correction"
        help={help}
        value={method}
        options={batch === null ? METHODS.slice(0, 1) : METHODS}
        onChange={(next) =>
          change({ correct: { method: next, ...(next === "reference" && controlsOf(settings.value)) } })
        }
      />
      {method === "reference" ? (
        <ControlFields data={data} columns={columns} />
      ) : (
        <Checks
          label="Keep the effects of"
          help="Biology that must not be taken for the batch's effect."
          value={correct.keep}
          options={plainOptions(usable(columns).filter((name) => name !== batch))}
          onChange={(keep) => change({ correct: { keep } })}
        />
      )}
      <Fold title="Reference batch and spread">
        <Select
          label="Reference batch"
          help="It stays as it is, and the others move to it."
          value={correct.referenceBatch}
          options={orNone("None", levelsOf(columns, batch))}
          onChange={(referenceBatch) => change({ correct: { referenceBatch } })}
        />
        {method === "combat" && (
          <Check
            label="Means only"
            help="Leaves each batch's spread alone."
            value={correct.meanOnly}
            onChange={(meanOnly) => change({ correct: { meanOnly } })}
          />
        )}
      </Fold>
      <div class="field">
        <Action run={saveMatrix}>Download the {method === "none" ? "prepared" : "corrected"} matrix</Action>
        <small>
          Its values are in {data.value?.scale}. For tests of single items, put the batch in the model instead:
          corrected values overstate the evidence.
        </small>
      </div>
    </>
  );
}
