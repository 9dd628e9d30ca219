// The settings for reading and preparing.

import type { JSX } from "preact";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import { forget } from "../../state/choices.js";
import { inspection, settings } from "../../state/settings.js";
import { Fold, orNone, plainOptions } from "../../views/parts/controls.js";
import { Setting } from "../../views/parts/setting.js";

const { input, prepare } = FIELDS;

export function PreparePanel(): JSX.Element {
  return (
    <>
      <Setting field={prepare.method} />
      <Fold title="Normalise and filter">
        <Setting field={prepare.quantile} />
        <Setting field={prepare.medianCentre} />
        <Setting field={prepare.mostVariable} />
        <Setting field={prepare.maxMissing} />
        <Setting field={prepare.probes} />
      </Fold>
    </>
  );
}

export function ReadingPanel({ open }: { open?: boolean }): JSX.Element {
  const { worksheets = [], sheetWorksheets = [], sheetWorksheet, sheetColumns: headings = [] } = inspection.value ?? {};
  return (
    <>
      {worksheets.length > 1 && (
        <Setting field={input.worksheet} options={plainOptions(worksheets)} otherwise={worksheets[0]} />
      )}
      {sheetWorksheets.length > 1 && (
        <Setting field={input.sheetWorksheet} options={plainOptions(sheetWorksheets)} otherwise={sheetWorksheet} />
      )}
      <Fold title="Reading" open={open}>
        <Setting field={input.samplesIn} />
        <Setting field={input.decimal} />
        <Setting field={input.key} options={orNone("The best match", headings)} />
        {settings.value.input.typedSheet !== null && (
          <button type="button" onClick={() => forget(input.typedSheet)}>
            Discard the typed sheet
          </button>
        )}
      </Fold>
    </>
  );
}
