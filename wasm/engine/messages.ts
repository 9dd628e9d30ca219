// Every note and error of the engine, worded once. The core's are in core/base/wording.hpp.

import type { CoreCode, Message, Severity } from "../built/core.js";
import { anyOf, counted, listed, percent, quoted } from "./present/format.js";

const WORDINGS = {
  error: {
    noExpressionFile: () => "Choose an expression file.",
    noAxesFile: () => "Choose an axes file.",
    noBatch: () => "Correction needs the column that holds the batches.",
    needsGroups: () => "This needs a column of groups.",
    subjectIsGroup: (column: string) => `"${column}" holds the groups, so it cannot be the subject too.`,
    noSuchSample: (name: string, samples: string[]) =>
      `There is no sample "${name}" to exclude. The samples are ${quoted(samples)}.`,
    noSuchTerm: (term: string, terms: string[]) =>
      `The model has no term "${term}" to switch off. Its terms are ${terms.join(", ")}.`,
    outOfMemory: () =>
      "There is not enough memory for this step. Keep fewer items or samples, or close other programs.",
    engineStopped: (why: string) =>
      `The engine stopped twice (${why}). The browser may be short of memory. Your files and settings are kept.`,

    unreadable: (why: string) =>
      `the file cannot be read to its end. It is damaged, or has changed since it was chosen. (${why})`,
    oldWorkbook: () => "this is an old .xls or a locked workbook. Save it as .xlsx or CSV.",
    notWorkbook: () => "this is not a readable .xlsx workbook. If it is a zip archive, unpack it first.",
    workbookTooLarge: (limit: number, unit: string) =>
      `the workbook is past the limit of ${counted(limit, unit)} when unpacked. Save the table as CSV, which may be far larger.`,
    emptyWorkbook: () => "the workbook is empty.",
    noWorksheet: (name: string, names: string[]) =>
      `there is no worksheet "${name}". Its worksheets are ${quoted(names)}.`,

    savedTooLarge: (megabytes: number) => `the file is past the limit of ${megabytes} megabytes.`,
    foreignFile: (noun: string) => `this is not a DesignPCA ${noun}.`,
    newerFile: (noun: string, version: number, known: number) =>
      `this ${noun} is of version ${version}, from a newer DesignPCA. This one reads up to version ${known}; update it.`,
    brokenJson: (noun: string) => `this ${noun} is damaged: it is cut short, or is not valid JSON.`,
    invalidPart: (noun: string, path: string) => `this ${noun} is damaged: "${path}" is missing or is not valid.`,
    wrongChecksum: (noun: string) => `this ${noun} is damaged: its content does not match its checksum.`,
    damagedAxes: (why: string) => `this axes file is damaged: ${why}`,

    tooManyFiles: () => "Drop one expression file and one sample sheet at a time.",
    cannotRead: (why: string) => `cannot be read: ${why}.`,
    cannotWrite: (why: string) => `cannot be written: ${why}.`,
    overwritesInput: () => "cannot be written: it is one of the input files.",
    pipeTooLarge: (megabytes: number) =>
      `piped input is past the limit of ${megabytes} megabytes. Name a file instead.`,
    cannotServe: (port: number, why: string) => `Cannot serve on port ${port}: ${why}.`,
    unknownFlag: (flag: string) => `There is no option ${flag}. See designpca --help.`,
    flagNeedsValue: (flag: string) => `${flag} needs a value. See designpca --help.`,
    flagTakesNoValue: (flag: string) => `${flag} takes no value. See designpca --help.`,
    strayFlag: (flag: string, command: string) =>
      `--${flag} does not go with ${command ? `"${command}"` : "serving the page"}. See designpca --help.`,
    idleFlag: (flag: string, needed: string) => `--${flag} does nothing without --${needed}.`,
    fileCount: (command: string) => `"${command}" takes an expression file and, optionally, an experiment file.`,
    notOneOf: (what: string, value: string, allowed: string[]) =>
      `${what} is one of ${allowed.join(", ")}; not "${value}".`,
    notWhole: (flag: string, value: string, least: number, most: number) =>
      `${flag} takes a whole number from ${least} to ${most}; not "${value}".`,
    notShare: (flag: string, value: string) => `${flag} takes a number from 0 to 1; not "${value}".`,
  },
  warning: {
    otherFiles: (names: string[]) =>
      `These settings were saved with a different ${listed(names)}, so the numbers may differ.`,
    setAside: (label: string, why: string) => `Your choice under "${label}" is set aside for now. ${why}`,
    nobodyCanTell: (groups: string, columns: string[]) =>
      `${groups} cannot be told from ${listed(columns)}, so nobody can tell whether it matters.`,
    confoundedPair: (studied: string, technical: string, association: number) =>
      `${studied} is confounded with ${technical} (association ${association.toFixed(2)}), so an effect of one can pass for the other's.`,
    verdictHangs: (groups: string, columns: string[]) =>
      `Whether ${groups} matters depends on allowing for ${listed(columns)}.`,
    outliers: (samples: string[]) => `${listed(samples)} ${samples.length === 1 ? "is an outlier" : "are outliers"}.`,
    mostlyTechnical: (technical: number, biology: number) =>
      `Technical columns account for more of the variance (${technical}%) than biology does (${biology}%).`,
    interacts: (_term: string, groups: string, others: string[]) =>
      `The effect of ${groups} depends on ${listed(others)}.`,
    noReplicates: (levels: string[]) => `${listed(levels)} cannot be tested, for lack of replicates.`,
    tooFewToAllow: (columns: string[]) => `There are too few samples to allow for ${listed(columns)} as well.`,
    uncorrectedChecks: () => "The correction was refused, so these checks are of the uncorrected data.",
    mergedTerm: (term: string) => `${term}: these group the samples alike, so no analysis can tell them apart.`,
    lackingFactor: (samples: string[]) => `Left out of classic PVCA, for lack of a factor's value: ${listed(samples)}.`,
    noClassic: (why: string) => `Classic PVCA was not run. ${why}`,
    wholeUnconverged: () => "The whole-matrix fit did not converge, so its shares are approximate.",
    classicUnconverged: (components: string[]) =>
      `The fit did not converge for component ${listed(components)}, so classic PVCA is approximate.`,
    itemsUnconverged: (count: number) => `The fit did not converge for ${counted(count, "item")}.`,
    singleSamples: () =>
      "These axes were trained on single samples, so those samples' values can be worked out from the file. Share it as you would the data.",
    newBatchStays: (batch: string, method: string) =>
      `The axes were fitted to data corrected for "${batch}" (${method}). That correction cannot carry over to a new batch, so any effect of the new batch is still in these scores. Centring on the new study's own controls removes its shift.`,
  },
  info: {
    worksheetRead: (name: string, file: string, count: number) =>
      `Read the worksheet "${name}" of ${file}, which has ${count}.`,
    sheetTyped: () => "The sample sheet was typed into the page.",
    headingRenamed: (from: string, to: string) => `In the sample sheet, the column "${from}" was renamed "${to}".`,
    columnsAdded: (names: string[]) => `These columns were typed into the sample sheet: ${quoted(names)}.`,
    cellEdited: (sample: string, column: string, from: string, to: string) =>
      `In the sample sheet, the ${column} of ${sample} was changed from "${from}" to "${to}".`,
    cellsEdited: (column: string, samples: string[]) =>
      `In the sample sheet, the ${column} of ${counted(samples.length, "sample")} was changed: ${listed(samples)}.`,
    retyped: (column: string, type: string) =>
      `The column "${column}" was taken as ${type === "identifier" ? "an" : "a"} ${type}.`,
    marked: (column: string, level: string, samples: string[]) =>
      `A column "${column}" was made, in which ${listed(samples)} got the level "${level}".`,
    levelRenamed: (column: string, level: string, to: string) =>
      `In the column "${column}", the level "${level}" was counted as "${to}".`,
    subset: (column: string, levels: string[]) => `Only samples whose ${column} is ${anyOf(levels)} were analysed.`,
    leftOut: (columns: string[], why: string) =>
      `Not allowed for: ${listed(columns)}, ${columns.length > 1 ? "each " : ""}because ${why}.`,
    leftByChoice: () => "you left it out",
    savedAdjusted: (columns: string[]) =>
      `These axes allow for ${listed(columns)}. Later samples cannot be adjusted alike, so they are placed as measured.`,
    noneMissing: () => "No value is missing.",
    someMissing: (count: number, share: number) =>
      `${counted(count, "value")} missing (${percent(share)}). Analyses take a missing value to be at the centre.`,
    noItemMatches: (query: string) => `No item matches "${query}".`,
    dropped: (term: string, why: string) => `Dropped ${term}: ${why}.`,
    slope: (column: string) => `"${column}" enters as a slope. If its numbers are labels, make it a factor.`,
    itemsUnfitted: (count: number) =>
      `Not fitted, being constant or having too few values for these terms: ${counted(count, "item")}.`,
    itemsFound: (found: number, saved: number) =>
      `The data have ${found.toLocaleString("en")} of the axes' ${counted(saved, "item")}${found < saved ? "; the others count as missing" : ""}.`,
    storedCentre: () => "Samples are centred on the stored centre.",
    ownCentre: (level: string) => `Samples are centred on this study's own "${level}" group.`,
    newBatchCentred: (batch: string, method: string) =>
      `The axes were fitted to data corrected for "${batch}" (${method}). That correction cannot carry over to a new batch, but centring on its controls has removed its shift.`,
    axesUngrouped: () => "The axes have no groups, so samples are placed but not classified.",
    axesUnreplicated: () => 'The training groups had no replicates, so "like none of these" cannot be judged.',
    matrixScale: (path: string, scale: string) => `${path} holds values in ${scale}.`,
    derived: (label: string, value: string, why: string) => `${label}: ${value}. ${why}`,

    // Why a setting has its value.
    chosen: () => "You chose this.",
    usual: () => "This is the usual setting.",
    likeliestGroups: () => "Of the columns with replicates, this looks most like the study's groups.",
    namedAsControl: () => "This level is named as a control.",
    unitOfGroups: () => "Its samples belong together, in the groups that are being compared.",
    compared: () => "It is being compared.",
    followsRoles: () => "This follows the roles of the columns.",
    namedAsBatch: () => "This column is named as a batch or another step of processing.",
    replicatedFactors: () => "These are the columns that have a role in the design.",
    studiedColumns: () => "These are the groups, and the other biology in the sheet.",
    keptColumns: () => "These are the groups, and other biology that is crossed with them and with the batch.",
    followsAnalysis: () => "This follows the groups of the analysis.",
  },
} satisfies Partial<Record<Severity, Record<string, (...args: never[]) => string>>>;

type Wordings = typeof WORDINGS.error & typeof WORDINGS.warning & typeof WORDINGS.info;
type EngineCode = keyof Wordings;
export type Code = EngineCode | CoreCode;

export function say<Name extends EngineCode>(code: Name, ...args: Parameters<Wordings[Name]>): Message {
  const [severity, group] = Object.entries(WORDINGS).find(([, each]) => code in each) as [Severity, Wordings];
  return {
    code,
    severity,
    arguments: args.map((argument) => [argument].flat().map(String)),
    place: { file: "", line: 0, column: 0, heading: "" },
    text: (group[code] as (...given: unknown[]) => string)(...args),
  };
}

/** The message, as one about a file. */
export const about = (file: string, message: Message): Message => ({
  ...message,
  place: { ...message.place, file },
  text: `${file}: ${message.text}`,
});

export const hasCode = (message: Message, ...codes: Code[]): boolean => codes.includes(message.code as Code);

/** An argument of the first message with this code. Empty if there is none. */
export const argumentOf = (messages: Message[], code: Code, position = 0): string[] =>
  messages.find((message) => hasCode(message, code))?.arguments[position] ?? [];

export const textsOf = (messages: Message[]): string[] => messages.map(({ text }) => text);
