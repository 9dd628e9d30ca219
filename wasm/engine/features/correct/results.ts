import type { Correction, CorrectionTraits, CorrectOptions } from "../../../built/core.js";
import { textsOf } from "../../messages.js";
import type { Held, Pipeline } from "../../pipeline.js";
import { given } from "../../present/format.js";
import { BYTE_ORDER_MARK } from "../../present/table.js";
import type { DataSettings } from "../data/results.js";
import { prepared, uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";
import type { CorrectionResult } from "./methods.js";
export type StudySettings = DataSettings & Reads<"correct">;

/** Only what the method reads, so that nothing else reruns it or is reported. */
export function correctOptions({ core }: Pipeline, { correct }: Reads<"correct">): CorrectOptions | null {
  const { method, batch, keep, giveUp, studied, meanOnly, group, control, ...rest } = correct;
  if (method === "none" || batch === null) return null;
  const { usesKeep, usesControls, usesMeanOnly } = core.correctionTraits(method);
  return {
    ...rest,
    method,
    batch,
    keep: usesKeep ? keep.filter((name) => !giveUp.includes(name)) : [],
    guarded: studied.filter((name) => !giveUp.includes(name)),
    givenUp: [...new Set([...giveUp, ...given(group === batch && batch)])],
    meanOnly: usesMeanOnly && meanOnly,
    group: usesControls ? group : null,
    control: usesControls ? control : null,
  };
}

export function corrected(
  pipeline: Pipeline,
  settings: StudySettings,
  study = uncorrected(pipeline, settings),
): Held<"Study"> {
  const options = correctOptions(pipeline, settings);
  return options
    ? pipeline.cache.step("correct", [study.key, options], () => pipeline.core.correct(study.value, options))
    : study;
}

/** Tests run on uncorrected data, so a corrected batch has to be in their model. */
export const withBatch = (adjust: string[], { correct }: Reads<"correct">): string[] =>
  correct.method === "none" ? adjust : [...new Set([...adjust, ...given(correct.batch)])];

/** Null without a correction. */
export function correction(pipeline: Pipeline, settings: StudySettings): CorrectionResult | null {
  const options = correctOptions(pipeline, settings);
  if (!options) return null;
  const before = pipeline.summary(uncorrected(pipeline, settings)).notes.length;
  return { ...options, notes: pipeline.summary(corrected(pipeline, settings)).notes.slice(before) };
}

export const correctionNotes = (pipeline: Pipeline, settings: StudySettings): string[] =>
  textsOf(correction(pipeline, settings)?.notes ?? []);

export const correctionTraits = ({ core }: Pipeline, _: unknown, method: Correction): CorrectionTraits =>
  core.correctionTraits(method);

/** The prepared and corrected matrix, as tab-delimited text. */
export function matrixFile(pipeline: Pipeline, settings: StudySettings): { name: string; scale: string; blob: Blob } {
  const { core } = pipeline;
  const study = corrected(pipeline, settings).value;
  const { scale } = core.describePrepared(prepared(pipeline, settings).value);
  const { method } = settings.correct;
  const parts = Array.from(
    { length: core.matrixParts(study) },
    (_, part) => new Blob([core.writeMatrix(study, part) as BlobPart]),
  );
  const unit = scale.replace("the file's", "input");
  const name = `${method === "none" ? "prepared" : `corrected-${method}`}-${unit.replaceAll(" ", "-")}.tsv`;
  return { name, scale, blob: new Blob([BYTE_ORDER_MARK, ...parts]) };
}
