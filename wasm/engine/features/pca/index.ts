import type { Pipeline } from "../../pipeline.js";
import { crossing, readData, withColumn } from "../data/results.js";
import { rolesInForce } from "../design/roles.js";
import type { Extras } from "../feature.js";
import { BACKGROUND, feature } from "../feature.js";
import { findItems, itemPoints, itemScores, profiles, topItems } from "./items.js";
import type { PcaReport } from "./present.js";
import { pcaJson, presentPca } from "./present.js";
import type { PcaSettings } from "./results.js";
import { heldOut, pca, plotted, remaining } from "./results.js";
import { axesFile } from "./save.js";
import { separation } from "./separation.js";

function compute(pipeline: Pipeline, settings: PcaSettings, extras: Extras): PcaReport {
  const { group } = settings.pca;
  const result = pca(pipeline, settings);
  // The jobs come first, because all before them is done again each time that they pause.
  const checks = { separation: separation(pipeline, settings), held: heldOut(pipeline, settings) };
  const queries = (extras.item ?? []) as string[];
  const found = queries.map((query) => findItems(pipeline, settings, query, 20).map(({ name }) => name));
  return {
    ...checks,
    pca: result,
    data: withColumn(readData(pipeline, settings), group === null ? undefined : crossing(pipeline, settings, group)),
    leftOut: rolesInForce(pipeline, settings).leftOut,
    remaining: extras.figures ? remaining(pipeline, settings) : undefined,
    top: topItems(pipeline, settings, 0, 10),
    byProbe: pipeline.summary(plotted(pipeline, settings)).probes,
    items: extras.everything ? itemScores(pipeline, settings) : undefined,
    profiles: found.flat().length > 0 ? profiles(pipeline, settings, found.flat()) : undefined,
    unmatched: queries.filter((_, i) => found[i]?.length === 0),
    saved: extras["save-axes"] ? axesFile(pipeline, settings) : undefined,
  };
}

export const pcaFeature = feature({
  title: "PCA",
  reads: ["input", "prepare", "design", "correct", "pca", "seed"],
  questions: {
    pca: { answer: pca, label: "Fitting the axes" },
    remaining: { answer: remaining, label: "Fitting the axes" },
    heldOut: { answer: heldOut, label: "Holding samples out", priority: BACKGROUND },
    separation: { answer: separation, label: "Testing the groups", priority: BACKGROUND - 2 },
    itemScores: { answer: itemScores, label: "Scoring the items" },
    itemPoints: { answer: itemPoints, label: "Scoring the items" },
    topItems: { answer: topItems, label: "Scoring the items" },
    findItems: { answer: findItems, label: "Searching" },
    profiles: { answer: profiles, label: "Fetching profiles" },
    axesFile: { answer: axesFile, label: "Saving the axes" },
  },
  compute,
  present: presentPca,
  command: {
    about: "designed PCA and its test; without --group, ordinary PCA",
    after: ["data", "correct"],
    flags: [
      { name: "item", takes: "TEXT", repeats: true, help: "Prints the profiles of the items that match." },
      { name: "save-axes", takes: "FILE", help: "Saves the axes, to place other samples on." },
    ],
    json: pcaJson,
    files: ({ saved }, extras) => (saved ? [[String(extras["save-axes"]), saved.text]] : []),
  },
});
