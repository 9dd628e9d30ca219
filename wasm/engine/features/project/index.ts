import { counted, given } from "../../present/format.js";
import type { Section } from "../../present/section.js";
import { byRow } from "../../present/table.js";
import { feature } from "../feature.js";
import { classificationFinding } from "../pca/findings.js";
import { classificationTable } from "../pca/tables.js";
import type { ProjectionResult } from "./results.js";
import { projection } from "./results.js";

function present(result: ProjectionResult): Section {
  const { axesName, items, samples, scores, landmarks, classification, reference } = result;
  const table = classificationTable(samples, scores, landmarks, classification);
  const grouped = landmarks.groups.length > 0;
  const sentence =
    `The samples were projected onto the saved axes in ${axesName} (Konishi 2015), with the preparation stored there, ` +
    `${items.found.toLocaleString("en")} of its ${counted(items.saved, "item")}, and ${reference === null ? "its centre" : `this study's ${reference} group as the centre`}` +
    `${grouped ? "; each was assigned to the nearest training group whose held-out samples it resembled, if any" : ""}.`;
  return {
    findings: given(grouped && classificationFinding(result.nearestGroup)),
    notes: [...result.reading, ...result.messages],
    summary: [table],
    tables: () => [table],
    methods: [[sentence, "Konishi 2015"]],
  };
}

export const projectFeature = feature({
  title: "Projection",
  reads: ["input", "prepare", "correct", "project"],
  questions: { projection: { answer: projection, label: "Placing the samples", priority: 1 } },
  compute: projection,
  present,
  command: {
    about: "place and classify samples on saved axes",
    after: [],
    flags: [{ name: "axes", takes: "FILE", help: "The axes file. It is required." }],
    json: ({ samples, scores, nearestGroup, classification, coverage }: ProjectionResult) => ({
      samples,
      sampleScores: byRow(scores),
      nearestGroup,
      distance: [...classification.distance],
      coverage: [...coverage],
    }),
  },
});
