import type { Pipeline } from "../../pipeline.js";
import { writeAxesFile } from "../../saved/axes-file.js";
import { correctOptions } from "../correct/results.js";
import { prepared } from "../data/results.js";
import type { PcaSettings } from "./results.js";
import { fitAxes, flipped, flippedLandmarks, landmarks } from "./results.js";
export function axesFile(pipeline: Pipeline, settings: PcaSettings): { text: string; holdsSingleSamples: boolean } {
  const marks = landmarks(pipeline, settings);
  const saved = pipeline.core.saveAxes(prepared(pipeline, settings).value, fitAxes(pipeline, settings).value, marks);
  const { flips, group } = settings.pca;
  const correction = correctOptions(pipeline, settings);
  const text = writeAxesFile({
    ...saved,
    frame: { ...saved.frame, loadings: flipped(saved.frame.loadings, flips) },
    landmarks: flippedLandmarks(marks, flips),
    group,
    correction: correction && { method: correction.method, batch: correction.batch, keep: correction.keep },
  });
  return { text, holdsSingleSamples: saved.holdsSingleSamples };
}
