// Everything that decides an analysis, as one plain value. docs/formats.md lists the fields.
import type {
  AxesOptions,
  Correction,
  Decimal,
  Form,
  JoinOptions,
  ModelOptions,
  PlaceOptions,
  PrepareOptions,
} from "../built/core.js";

export interface Settings {
  input: JoinOptions & {
    decimal: Decimal;
    /** Of each file that is a workbook. Null: its largest. */
    worksheet: string | null;
    sheetWorksheet: string | null;
    /** A sheet that was typed into the page, as tab-delimited text. It replaces the experiment file. */
    typedSheet: string | null;
  };
  prepare: PrepareOptions;
  correct: {
    method: Correction | "none";
    batch: string | null;
    keep: string[];
    meanOnly: boolean;
    referenceBatch: string | null;
    /** The controls that "reference" centres on. With no group, those of the analysis. */
    group: string | null;
    control: string | null;
  };
  pca: AxesOptions & {
    subject: string | null;
    /** Axes that are turned round, counted from 0. */
    flips: number[];
  };
  pvca: ModelOptions & { threshold: number; form: Form };
  project: PlaceOptions & { checkScale: boolean };
  /** How the page draws. It changes no number. */
  display: {
    colour: string | null;
    shape: string | null;
    x: number;
    y: number;
    hulls: boolean;
    labels: boolean;
  };
  seed: number;
}

export type SettingsPatch = { [Section in keyof Settings]?: Partial<Settings[Section]> };

export const defaultSettings: Settings = {
  input: {
    samplesIn: "automatic",
    key: null,
    exclude: [],
    types: [],
    decimal: "automatic",
    worksheet: null,
    sheetWorksheet: null,
    typedSheet: null,
  },
  prepare: {
    method: "automatic",
    quantile: false,
    medianCentre: false,
    probes: null,
    maxMissing: null,
    mostVariable: null,
  },
  correct: { method: "none", batch: null, keep: [], meanOnly: false, referenceBatch: null, group: null, control: null },
  pca: {
    group: null,
    reference: null,
    representative: "mean",
    holdOut: [],
    bySamples: [],
    anova: null,
    unitVariance: null,
    decomposition: "svd",
    maxAxes: null,
    subject: null,
    flips: [],
  },
  pvca: { factors: [], interactions: true, without: [], threshold: 0.6, form: "correlation" },
  project: { group: null, reference: null, checkScale: true },
  display: { colour: null, shape: null, x: 0, y: 1, hulls: false, labels: false },
  seed: 1,
};

/** A copy of `base` with the patch's fields, other than undefined ones. */
export function patched(base: Settings, patch: SettingsPatch): Settings {
  const given = (fields: object = {}) =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const sections = Object.entries(base).map(([name, value]) => {
    const change = patch[name as keyof Settings];
    return [name, typeof value === "object" ? { ...value, ...given(change as object) } : (change ?? value)];
  });
  return Object.fromEntries(sections) as Settings;
}

/** Settings for a fair before and after of a correction: the same items, and the batch in view. */
export function comparedSettings(settings: Settings): { before: Settings; after: Settings } {
  const { batch } = settings.correct;
  const { factors } = settings.pvca;
  const after = patched(settings, {
    pca: { anova: null },
    pvca: { factors: batch === null || factors.includes(batch) ? factors : [...factors, batch] },
    display: { shape: settings.display.shape ?? batch },
  });
  return { before: patched(after, { correct: { method: "none" } }), after };
}
