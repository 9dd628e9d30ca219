import type { Decimal, Preparation, SamplesIn } from "../../../built/core.js";
import { InputError } from "../../errors.js";
import { say } from "../../messages.js";
import { names, oneOf, share, text, threeWay, toggle, whole } from "../../settings/kinds.js";
import { editFields } from "./edit-options.js";

export const inputFields = {
  samplesIn: oneOf<SamplesIn>(
    { automatic: "Recognise it", columns: "Columns", rows: "Rows" },
    {
      label: "Samples are in",
      help: "Whether each sample is a column or a row of the expression file.",
      flag: "samples-in",
    },
  ),
  key: text({
    label: "Key column",
    help: "The sheet's column that holds the samples' names.",
    flag: "key",
    mends: ["rivalKeys"],
  }),
  exclude: names("SAMPLE", {
    label: "Exclude",
    help: "Nothing is excluded unless you do it. The report records it.",
    flag: "exclude",
    check(chosen, { pipeline, whole, each }) {
      const { samples } = pipeline.summary(whole());
      const known = each(chosen, (name) => {
        if (!samples.includes(name)) throw new InputError(say("noSuchSample", name, samples));
        return name;
      });
      return samples.filter((name) => known.includes(name));
    },
  }),
  ...editFields,
  decimal: oneOf<Decimal>(
    { automatic: "Recognise it", point: "Point: 1.5", comma: "Comma: 1,5" },
    {
      label: "Decimal mark",
      help: "Needed only where 1,234 could be read in two ways.",
      flag: "decimal",
      mends: ["decimalInDoubt", "otherDecimal"],
    },
  ),
  worksheet: text({ label: "Worksheet with the measurements", flag: "worksheet" }),
  sheetWorksheet: text({ label: "Worksheet with the sample sheet", flag: "sheet-worksheet" }),
  /** Tab-delimited text that stands in for the experiment file. */
  typedSheet: text({ label: "Typed sheet" }),
};

export const prepareFields = {
  method: oneOf<Preparation>(
    {
      automatic: "Recognise it",
      none: "Ready as it is",
      counts: "Counts: TMM, log2 CPM",
      intensities: "Intensities: log2",
      proteomics: "Proteomics: log2, 0 is missing",
      logged: "Logs already: 0 is missing",
      clinical: "Mixed units: unit variance",
      konishi: "Intensities: Konishi's z-scores",
    },
    {
      label: "Kind of data",
      help: "Decides how the values are transformed before any analysis.",
      flag: "prepare",
      mends: ["missingCode", "strayValue", "negativeCounts", "tooFewReads", "rawOnLogs", "logsOnRaw"],
    },
  ),
  quantile: toggle({
    label: "Quantile normalisation",
    help: "Gives every sample the same distribution.",
    flag: "quantile",
  }),
  medianCentre: toggle({ label: "Median centring", help: "Subtracts each sample's median.", flag: "median-centre" }),
  probes: threeWay({
    label: "Rows that share a name",
    help: "Probes of one gene are summarised by their trimmed mean.",
    flag: "probes",
    control: {
      type: "menu",
      options: [
        [null, "Recognise it"],
        [true, "Are one gene's probes"],
        [false, "Are separate items"],
      ],
    },
  }),
  maxMissing: share<number | null>({
    label: "Limit on missing values",
    help: "The share of samples that an item may lack, from 0 to 1.",
    empty: "none",
    flag: "max-missing",
  }),
  mostVariable: whole<number | null>(1, {
    label: "Most variable items",
    help: "Keeps this many. It does not look at the groups.",
    empty: "all",
    flag: "most-variable",
  }),
};
