// Saving axes, and placing another study's samples on saved ones.
import type { Classification, Landmarks, Matrix } from "../../built/core.js";
import { InputError } from "../errors.js";
import { writeAxesFile } from "../output/axes-file.js";
import { counted } from "../output/format.js";
import { correctOptions, type Pipeline } from "../pipeline.js";
import type { Settings } from "../settings.js";
import { fileNotes } from "./data.js";
import { flipped, flippedLandmarks, landmarks } from "./pca.js";

export function axesFile(pipeline: Pipeline, settings: Settings): { text: string; holdsSingleSamples: boolean } {
  const marks = landmarks(pipeline, settings);
  const saved = pipeline.core.saveAxes(pipeline.prepared(settings).value, pipeline.axes(settings).value, marks);
  const { flips, group } = settings.pca;
  const correction = correctOptions(settings);
  const text = writeAxesFile({
    ...saved,
    frame: { ...saved.frame, loadings: flipped(saved.frame.loadings, flips) },
    landmarks: flippedLandmarks(marks, flips),
    group,
    correction: correction && { method: correction.method, batch: correction.batch, keep: correction.keep },
  });
  return { text, holdsSingleSamples: saved.holdsSingleSamples };
}

export interface ProjectionResult {
  axesName: string;
  items: { found: number; saved: number };
  samples: string[];
  scores: Matrix;
  share: Float64Array;
  /** Per sample: the share of the axes' items that it has. */
  coverage: Float64Array;
  landmarks: Landmarks;
  classification: Classification;
  /** Per sample: a group, or null for "like none of these". */
  nearestGroup: (string | null)[];
  /** What reading decided. */
  readingNotes: string[];
  /** What to know about this projection. */
  notes: string[];
}

export function nearestGroups({ groups }: Landmarks, { nearest, unlike }: Classification): (string | null)[] {
  const none = new Set(unlike);
  return nearest.map((group, i) => (none.has(i) ? null : (groups[group] ?? null)));
}

export function projection(pipeline: Pipeline, settings: Settings): ProjectionResult {
  const { core, saved } = pipeline;
  if (!saved) throw new InputError("Choose an axes file (--axes).");
  const joined = pipeline.joined(settings);
  const { checkScale, ...centre } = settings.project;
  const prepared = pipeline.cache.step(
    "replay",
    [joined.key, saved.key, checkScale],
    () => core.prepareForAxes(joined.value, saved.handle, checkScale),
    1,
  );
  const study = pipeline.corrected(prepared, correctOptions(settings, centre));
  const {
    projection: placed,
    landmarks: marks,
    classification,
    itemsFound,
  } = core.placeSamples(study.value, saved.handle, centre);
  const { samples, notes: readingNotes } = pipeline.summary(study);

  const { items, correction, share } = saved.file;
  const notes = [
    `The data have ${itemsFound.toLocaleString("en")} of the axes' ${counted(items.length, "item")}${itemsFound < items.length ? "; the others count as missing" : ""}.`,
    centre.reference === null
      ? "Samples are centred on the stored centre."
      : `Samples are centred on this study's own "${centre.reference}" group.`,
  ];
  const numbered = items.filter((name) => /^row \d+$| \(\d+\)$/.test(name)).length;
  if (numbered > 0)
    notes.push(`Matched by their order in the file, for lack of a name of their own: ${counted(numbered, "item")}.`);
  if (correction)
    notes.push(
      `The axes were fitted to data corrected for "${correction.batch}" (${correction.method}). That correction cannot carry over to a new batch, ` +
        (centre.reference === null
          ? "so any effect of the new batch is still in these scores. Centring on the new study's own controls removes its shift."
          : "but centring on its controls has removed its shift."),
    );
  if (marks.groups.length === 0) notes.push("The axes have no groups, so samples are placed but not classified.");
  else if (marks.radius.length === 0)
    notes.push('The training groups had no replicates, so "like none of these" cannot be judged.');
  return {
    ...{
      axesName: saved.name.replace(/^.*[/\\]/, ""),
      items: { found: itemsFound, saved: items.length },
      samples,
      scores: placed.scores,
      share,
      coverage: placed.coverage,
      landmarks: marks,
      classification,
      notes,
    },
    nearestGroup: nearestGroups(marks, classification),
    readingNotes: [...fileNotes(pipeline), ...readingNotes],
  };
}
