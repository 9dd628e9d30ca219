// The settings of batch correction.

import type { JSX } from "preact";
import { CORRECTIONS } from "../../../wasm/engine/features/correct/methods.js";
import { levelsOf } from "../../../wasm/engine/features/data/present.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { Message } from "../../../wasm/engine/index.js";
import { argumentOf } from "../../../wasm/engine/messages.js";
import { listed } from "../../../wasm/engine/present/format.js";
import type { SettingsPatch } from "../../../wasm/engine/settings/settings.js";
import { fetchAnswer, useAnswer } from "../../state/answers.js";
import { download } from "../../state/downloads.js";
import { change, settings } from "../../state/settings.js";
import { Action, Fold, orNone, plainOptions, usable } from "../../views/parts/controls.js";
import { Fault } from "../../views/parts/layout.js";
import { Setting } from "../../views/parts/setting.js";
import type { ViewProps } from "../view.js";

async function saveMatrix(): Promise<void> {
  const { name, blob } = await fetchAnswer("matrixFile");
  download(name, blob);
}

/** Unticking a column gives it up by name, and ticking it takes that back. */
function givenUpWith(keep: string[]): SettingsPatch {
  const now = settings.value.correct;
  return { correct: { giveUp: [...new Set([...now.giveUp, ...now.keep])].filter((name) => !keep.includes(name)) } };
}

/** A refusal, with the way past it where there is one. */
export function CorrectionFault({ cause }: { cause: Message }): JSX.Element {
  const lost = [...argumentOf([cause], "inseparableBatch", 1), ...argumentOf([cause], "batchIsStudied")];
  const proceed = () => change({ correct: { giveUp: [...settings.value.correct.giveUp, ...lost] } });
  return (
    <Fault cause={cause}>
      {lost.length > 0 && (
        <button type="button" onClick={proceed}>
          Give up {listed(lost)}
        </button>
      )}
    </Fault>
  );
}

export function CorrectionPanel({ data, columns }: ViewProps): JSX.Element {
  const { method, batch, group } = settings.value.correct;
  const { correct } = FIELDS;
  const traits = useAnswer("correctionTraits", {}, method === "none" ? "combat" : method).value;
  const factors = plainOptions(usable(columns, true));
  return (
    <>
      <Setting field={correct.batch} options={factors} help="The column whose effect is removed." />
      <Setting
        field={correct.method}
        options={batch === null ? [["none", "None"]] : undefined}
        help={method === "none" ? "The data are as they were read and prepared." : CORRECTIONS[method].help}
      />
      {traits?.usesControls && <Setting field={correct.group} options={factors} />}
      {traits?.usesControls && <Setting field={correct.control} options={plainOptions(levelsOf(columns, group))} />}
      {traits?.usesKeep && (
        <Setting
          field={correct.keep}
          options={plainOptions(usable(columns).filter((name) => name !== batch))}
          along={givenUpWith}
        />
      )}
      <Fold title="Reference batch and spread">
        <Setting field={correct.referenceBatch} options={orNone("None", levelsOf(columns, batch))} />
        {method !== "none" && traits?.usesMeanOnly && <Setting field={correct.meanOnly} />}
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
