// Placing a study's samples on saved axes.

import type { Classification, Landmarks, Matrix, Message } from "../../../built/core.js";
import { InputError } from "../../errors.js";
import { say, textsOf } from "../../messages.js";
import type { Pipeline } from "../../pipeline.js";
import { given } from "../../present/format.js";
import type { StudySettings } from "../correct/results.js";
import { corrected } from "../correct/results.js";
import { fileNotes } from "../data/results.js";
import type { Reads } from "../feature.js";
import { nearestGroups } from "../pca/tables.js";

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
  /** The study's own group that it was centred on. */
  reference: string | null;
  /** What reading and correction decided. */
  reading: Message[];
  /** What to know about this projection, as data and as sentences. */
  messages: Message[];
  notes: string[];
}

export function projection(pipeline: Pipeline, settings: StudySettings & Reads<"project">): ProjectionResult {
  const { core, saved } = pipeline;
  if (!saved) throw new InputError(say("noAxesFile"));
  const joined = pipeline.joined(settings.input);
  const { checkScale, ...centre } = settings.project;
  const replay = () => core.prepareForAxes(joined.value, saved.handle, checkScale);
  const study = corrected(
    pipeline,
    settings,
    pipeline.cache.step("replay", [joined.key, saved.key, checkScale], replay, 1),
  );
  const {
    projection: placed,
    landmarks,
    classification,
    itemsFound,
    notes,
  } = core.placeSamples(study.value, saved.handle, centre);
  const { samples, notes: reading } = pipeline.summary(study);
  const { items, correction, share } = saved.file;
  const { reference } = centre;
  const messages = given(
    say("itemsFound", itemsFound, items.length),
    reference === null ? say("storedCentre") : say("ownCentre", reference),
    ...notes,
    correction && say(reference === null ? "newBatchStays" : "newBatchCentred", correction.batch, correction.method),
    landmarks.groups.length === 0 ? say("axesUngrouped") : landmarks.radius.length === 0 && say("axesUnreplicated"),
  );
  return {
    axesName: saved.name.replace(/^.*[/\\]/, ""),
    items: { found: itemsFound, saved: items.length },
    samples,
    scores: placed.scores,
    share,
    coverage: placed.coverage,
    landmarks,
    classification,
    nearestGroup: nearestGroups(landmarks, classification),
    reference,
    reading: [...fileNotes(pipeline), ...reading],
    messages,
    notes: textsOf(messages),
  };
}
