import type { Pipeline } from "../../pipeline.js";
import { given } from "../../present/format.js";
import { writeAxesFile } from "../../saved/axes-file.js";
import { correctOptions } from "../correct/results.js";
import { prepared } from "../data/results.js";
import type { PcaSettings } from "./results.js";
import { allowedFor, fitAxes, flipped, flippedLandmarks, landmarks } from "./results.js";
export function axesFile(pipeline: Pipeline, settings: PcaSettings): { text: string; holdsSingleSamples: boolean } {
  const allowed = allowedFor(pipeline, settings);
  const marks = landmarks(pipeline, settings, allowed.length > 0);
  const saved = pipeline.core.saveAxes(prepared(pipeline, settings).value, fitAxes(pipeline, settings).value, marks);
  const { flips, group } = settings.pca;
  const correction = correctOptions(pipeline, settings);
  const text = writeAxesFile({
    ...saved,
    frame: { ...saved.frame, loadings: flipped(saved.frame.loadings, flips) },
    landmarks: flippedLandmarks(marks, flips),
    group,
    correction: correction
      ? { method: correction.method, batch: correction.batch, keep: correction.keep }
      : allowed.length > 0
        ? { method: "linear", batch: allowed.join(", "), keep: given(group) }
        : null,
  });
  return { text, holdsSingleSamples: saved.holdsSingleSamples };
}
