import { feature } from "../feature.js";
import { designJson, presentDesign } from "./present.js";
import { checkDesign, columnPairs, crossCounts, findOutliers, sampleQuality } from "./results.js";
import { rolesInForce } from "./roles.js";
export const designFeature = feature({
  title: "Design",
  reads: ["input", "prepare", "design", "correct", "pca", "pvca"],
  questions: {
    roles: { answer: rolesInForce, label: "Checking the design", priority: 1 },
    design: { answer: columnPairs, label: "Checking the design" },
    crossTable: { answer: crossCounts, label: "Checking the design" },
    outliers: { answer: findOutliers, label: "Looking for outliers", priority: 3 },
    quality: { answer: sampleQuality, label: "Checking the samples", priority: 4 },
  },
  compute: checkDesign,
  present: presentDesign,
  command: {
    about: "confounding, outliers and sample quality",
    after: ["data", "correct"],
    flags: [],
    json: designJson,
  },
});
