// The command line, as a change to the settings.
import { parseArgs } from "node:util";
import { InputError } from "../engine/errors.js";
import { preparation } from "../engine/output/envelope.js";
import type { SettingsPatch } from "../engine/settings.js";

const text = { type: "string" } as const;
const texts = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;

const EVERY = {
  ...{ json: flag, out: text, settings: text, "save-settings": text, "save-matrix": text, seed: text, threads: text },
  ...{
    key: text,
    "samples-in": text,
    decimal: text,
    worksheet: text,
    "sheet-worksheet": text,
    exclude: texts,
    type: texts,
  },
  ...{ prepare: text, quantile: flag, "median-centre": flag, probes: flag, "max-missing": text, "most-variable": text },
  ...{
    correct: text,
    batch: text,
    keep: text,
    "mean-only": flag,
    "reference-batch": text,
    group: text,
    reference: text,
  },
};
const OWN = {
  pca: {
    ...{ representative: text, "hold-out": texts, "by-samples": texts, subject: text, anova: text, scale: flag },
    ...{ decomposition: text, "max-axes": text, flip: texts, item: texts, "save-axes": text },
  },
  project: { axes: text },
  pvca: {
    factors: text,
    threshold: text,
    interactions: flag,
    without: texts,
    covariance: flag,
    chance: flag,
    "per-item": flag,
    "by-threshold": flag,
  },
  design: {},
};
const ALL = {
  ...EVERY,
  ...OWN.pca,
  ...OWN.project,
  ...OWN.pvca,
  port: text,
  help: { ...flag, short: "h" },
  version: flag,
};

export type Command = keyof typeof OWN;
export type Options = ReturnType<typeof parse>["values"];

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: ALL, allowPositionals: true, allowNegative: true });
  } catch (error) {
    throw new InputError(`${(error as Error).message.split(". ")[0]}. See designpca --help.`);
  }
}

export function readCommandLine(args: string[]): { command?: Command; paths: string[]; options: Options } {
  const { values: options, positionals } = parse(args);
  const [name, ...paths] = positionals;
  if (options.help || options.version) return { paths, options };
  const command = name === undefined ? undefined : choice("The command", name, Object.keys(OWN) as Command[]);
  const stray = Object.keys(options).find(
    (option) => !(option in (command ? { ...EVERY, ...OWN[command] } : { port: text })),
  );
  if (stray)
    throw new InputError(
      `--${stray} does not go with ${command ? `"${command}"` : "serving the page"}. See designpca --help.`,
    );
  if (command && (paths.length < 1 || paths.length > 2))
    throw new InputError(`"${command}" takes an expression file and, optionally, an experiment file.`);
  return { command, paths, options };
}

function choice<Value extends string>(what: string, value: string | undefined, allowed: Value[]): Value | undefined {
  if (value === undefined || allowed.includes(value as Value)) return value as Value | undefined;
  throw new InputError(`${what} is one of ${allowed.join(", ")}; not "${value}".`);
}

export function whole(
  option: string,
  value: string | undefined,
  least: number,
  most = 2 ** 31 - 1,
): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new InputError(`--${option} takes a whole number from ${least} to ${most}; not "${value}".`);
}

function share(option: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (value.trim() !== "" && Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InputError(`--${option} takes a number from 0 to 1; not "${value}".`);
}

const list = (value: string | undefined) =>
  value
    ?.split(",")
    .map((name) => name.trim())
    .filter(Boolean);

export function settingsPatch(command: Command, options: Options): SettingsPatch {
  const method = choice(
    "--prepare",
    options.prepare,
    preparation.options.map((kind) => (kind === "automatic" ? "auto" : kind)),
  );
  const controls = { group: options.group, reference: options.reference };
  const types = options.type?.map((pair) => {
    const at = pair.lastIndexOf("=");
    return {
      column: pair.slice(0, Math.max(at, 0)),
      type:
        choice("The type after --type COLUMN=", pair.slice(at + 1), ["factor", "covariate", "identifier"]) ?? "factor",
    };
  });
  return {
    input: {
      ...{
        key: options.key,
        worksheet: options.worksheet,
        sheetWorksheet: options["sheet-worksheet"],
        exclude: options.exclude,
        types,
      },
      samplesIn: choice("--samples-in", options["samples-in"], ["columns", "rows"]),
      decimal: choice("--decimal", options.decimal, ["point", "comma"]),
    },
    prepare: {
      ...{ quantile: options.quantile, medianCentre: options["median-centre"], probes: options.probes },
      method: method === "auto" ? "automatic" : method,
      maxMissing: share("max-missing", options["max-missing"]),
      mostVariable: whole("most-variable", options["most-variable"], 1),
    },
    correct: {
      ...{
        batch: options.batch,
        keep: list(options.keep),
        meanOnly: options["mean-only"],
        referenceBatch: options["reference-batch"],
      },
      method: choice("--correct", options.correct, ["none", "combat", "linear", "reference"]),
    },
    pca: {
      ...controls,
      ...{
        holdOut: options["hold-out"],
        bySamples: options["by-samples"],
        subject: options.subject,
        unitVariance: options.scale,
      },
      representative: choice("--representative", options.representative, ["mean", "trimmed", "median", "samples"]),
      decomposition: choice("--decomposition", options.decomposition, ["svd", "l1", "robpca"]),
      anova: share("anova", options.anova),
      maxAxes: whole("max-axes", options["max-axes"], 1),
      flips: options.flip?.map((axis) => (whole("flip", axis, 1) ?? 1) - 1),
    },
    pvca: {
      ...{ factors: list(options.factors), interactions: options.interactions, without: options.without },
      threshold: share("threshold", options.threshold),
      form: options.covariance === undefined ? undefined : options.covariance ? "covariance" : "correlation",
    },
    project:
      command === "project" ? { ...controls, checkScale: method === undefined ? undefined : method === "auto" } : {},
    seed: whole("seed", options.seed, 0),
  };
}
