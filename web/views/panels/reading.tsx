// The settings for reading and preparing.
import type { JSX } from "preact";
import type { Preparation } from "../../../wasm/engine/index.js";
import { changeReading, inspection } from "../../state/files.js";
import { change, settings } from "../../state/settings.js";
import { Check, Fold, NumberField, type Option, orNone, plainOptions, Select } from "../parts/controls.js";

const METHODS: Option<Preparation>[] = [
  ["automatic", "Recognise it"],
  ["none", "Ready as it is"],
  ["counts", "Counts: TMM, log2 CPM"],
  ["intensities", "Intensities: log2"],
  ["proteomics", "Proteomics: log2, 0 is missing"],
  ["logged", "Logs already: 0 is missing"],
  ["clinical", "Mixed units: unit variance"],
  ["konishi", "Intensities: Konishi's z-scores"],
];

export function PreparePanel(): JSX.Element {
  const { prepare } = settings.value;
  return (
    <>
      <Select
        label="Kind of data"
        help="Decides how the values are transformed before any analysis."
        value={prepare.method}
        options={METHODS}
        onChange={(method) => change({ prepare: { method } })}
      />
      <Fold title="Normalise and filter">
        <Check
          label="Quantile normalisation"
          help="Gives every sample the same distribution."
          value={prepare.quantile}
          onChange={(quantile) => change({ prepare: { quantile } })}
        />
        <Check
          label="Median centring"
          help="Subtracts each sample's median."
          value={prepare.medianCentre}
          onChange={(medianCentre) => change({ prepare: { medianCentre } })}
        />
        <NumberField
          label="Most variable items"
          help="Keeps this many. It does not look at the groups."
          empty="all"
          min={1}
          max={1e6}
          step={1}
          value={prepare.mostVariable}
          onChange={(mostVariable) => change({ prepare: { mostVariable } })}
        />
        <NumberField
          label="Limit on missing values"
          help="The share of samples that an item may lack, from 0 to 1."
          empty="none"
          min={0}
          max={1}
          step="any"
          value={prepare.maxMissing}
          onChange={(maxMissing) => change({ prepare: { maxMissing } })}
        />
        <Select
          label="Rows that share a name"
          help="Probes of one gene are summarised by their trimmed mean."
          value={prepare.probes}
          options={[
            [null, "Recognise it"],
            [true, "Are one gene's probes"],
            [false, "Are separate items"],
          ]}
          onChange={(probes) => change({ prepare: { probes } })}
        />
      </Fold>
    </>
  );
}

export function ReadingPanel({ open }: { open?: boolean }): JSX.Element {
  const { input } = settings.value;
  const { worksheets = [], sheetWorksheets = [], sheetColumns = [] } = inspection.value ?? {};
  return (
    <>
      {worksheets.length > 1 && (
        <Select
          label="Worksheet with the measurements"
          value={input.worksheet ?? worksheets[0] ?? ""}
          options={plainOptions(worksheets)}
          onChange={(worksheet) => changeReading({ worksheet })}
        />
      )}
      {sheetWorksheets.length > 1 && (
        <Select
          label="Worksheet with the sample sheet"
          value={input.sheetWorksheet ?? inspection.value?.sheetWorksheet ?? null}
          options={plainOptions(sheetWorksheets)}
          onChange={(sheetWorksheet) => changeReading({ sheetWorksheet })}
        />
      )}
      <Fold title="Reading" open={open}>
        <Select
          label="Samples are in"
          help="Whether each sample is a column or a row of the expression file."
          value={input.samplesIn}
          options={[
            ["automatic", "Recognise it"],
            ["columns", "Columns"],
            ["rows", "Rows"],
          ]}
          onChange={(samplesIn) => changeReading({ samplesIn })}
        />
        <Select
          label="Decimal mark"
          help="Needed only where 1,234 could be read in two ways."
          value={input.decimal}
          options={[
            ["automatic", "Recognise it"],
            ["point", "Point: 1.5"],
            ["comma", "Comma: 1,5"],
          ]}
          onChange={(decimal) => changeReading({ decimal })}
        />
        <Select
          label="Key column"
          help="The sheet's column that holds the samples' names."
          value={input.key}
          options={orNone("The best match", sheetColumns)}
          onChange={(key) => changeReading({ key })}
        />
        {input.typedSheet !== null && (
          <button type="button" onClick={() => changeReading({ typedSheet: null })}>
            Discard the typed sheet
          </button>
        )}
      </Fold>
    </>
  );
}
