import type { Decomposition } from "../../../built/core.js";
import { say } from "../../messages.js";
import { allOf, counted, given, percent, pValue } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import { byRow, records } from "../../present/table.js";
import type { DataResult } from "../data/results.js";
import { separationFinding } from "./findings.js";
import type { ItemScores, ProfilesResult } from "./items.js";
import type { HeldOutResult, PcaResult, SeparationResult } from "./results.js";
import { unknownsOf } from "./results.js";
import {
  axesTable,
  classificationTable,
  itemScoresTable,
  landmarksTable,
  nearestGroups,
  profilesTable,
  scoresTable,
} from "./tables.js";
export interface PcaReport {
  data: DataResult;
  pca: PcaResult;
  separation: SeparationResult;
  held: HeldOutResult;
  top: ItemScores;
  /** The ANOVA step tested probes, not their summaries. */
  byProbe: boolean;
  items?: ItemScores;
  profiles?: ProfilesResult;
  /** The searches for items that found none. */
  unmatched: string[];
  saved?: { text: string; holdsSingleSamples: boolean };
}

const DECOMPOSITIONS: Record<Decomposition, Method> = {
  svd: ["singular value decomposition"],
  l1: ["alternating L1 regressions (Liu et al. 2003)", "Liu et al. 2003"],
  robpca: ["ROBPCA (Hubert et al. 2005)", "Hubert et al. 2005"],
};

function axesMethods({ pca, byProbe, data }: PcaReport): Method[] {
  const { group, reference, representative, holdOut, bySamples, anova, decomposition } = pca.options;
  const ordinary = group === null || representative === "samples";
  const rows = ordinary
    ? "the single samples"
    : `the ${{ mean: "means", trimmed: "20% trimmed means", median: "medians" }[representative]} of the groups of ${group}`;
  const [by, ...works] = DECOMPOSITIONS[decomposition];
  const unlabelled = data.columns.find(({ name }) => name === group)?.codes.filter((code) => code < 0).length ?? 0;
  return given<Method>(
    [
      `Items were centred on the mean of ${reference === null ? "the training samples" : `the ${reference} group`}${pca.unitVariance ? " and scaled to unit variance" : ""}.`,
    ],
    anova !== null && [
      `${byProbe ? "A two-way ANOVA of probe and group" : "A one-way ANOVA"} kept the items with p < ${anova}.`,
    ],
    [
      `Principal axes of ${counted(pca.itemCount, "item")} were fitted to ${rows} by ${by}, and scores were scaled by the root of each sample's number of measured items (Konishi 2015).`,
      ...works,
      "Konishi 2015",
    ],
    !ordinary && bySamples.length > 0 && [`${allOf(bySamples)} entered as single samples.`],
    holdOut.length > 0 && [`${allOf(holdOut)} did not shape the axes.`],
    !ordinary &&
      unlabelled > 0 && [`${counted(unlabelled, "sample")} without a value for ${group} did not shape the axes.`],
  );
}

function testMethods({ accuracy, chance, shuffles, seed, p, anova, subject, corrected }: SeparationResult): Method[] {
  if (shuffles === 0) return [];
  const sentence =
    `Separation of the groups was judged by the cross-validated balanced accuracy of a noise-corrected nearest-centroid classifier (${percent(accuracy)}; chance ${percent(chance)}), ` +
    `against ${counted(shuffles, "permutation")} of the labels (seed ${seed}; ${pValue(p)})` +
    `${anova === null ? "" : ", with items chosen anew in each fold"}${subject === null ? "" : `, keeping each ${subject} together`}`;
  return [
    corrected
      ? [
          `${sentence}, permuting within batches and repeating the correction (Nygaard et al. 2016).`,
          "Nygaard et al. 2016",
        ]
      : [`${sentence}.`],
  ];
}

export function presentPca(report: PcaReport): Section {
  const { data, pca, separation, held, top, items, profiles } = report;
  const unknowns = unknownsOf(pca);
  const extra = given(
    unknowns.length > 0 && classificationTable(pca.samples, pca.scores, held.landmarks, held.classification, unknowns),
    profiles && profilesTable(data, profiles, pca.options.group),
  );
  const axes = axesTable(pca);
  return {
    findings: [separationFinding(separation)],
    notes: [
      ...report.unmatched.map((query) => say("noItemMatches", query)),
      ...given(report.saved?.holdsSingleSamples && say("singleSamples")),
    ],
    summary: [
      { ...axes, rows: axes.rows.slice(0, 6) },
      held.landmarks.groups.length > 0
        ? landmarksTable(held.landmarks, 3)
        : scoresTable("", data, pca.scores.slice(0, 3)),
      { ...itemScoresTable(top), title: "Top items on the first axis" },
      ...extra,
    ],
    tables: () =>
      given(
        axes,
        scoresTable("sample-scores", data, pca.scores),
        pca.options.group !== null && scoresTable("held-out-scores", data, held.scores),
        items && itemScoresTable(items),
        ...extra,
      ),
    methods: [...axesMethods(report), ...testMethods(separation)],
  };
}

export function pcaJson({ data, pca, separation, held, items, profiles }: PcaReport): object {
  const unknowns = unknownsOf(pca);
  const verdicts = nearestGroups(held.landmarks, held.classification);
  return {
    samples: pca.samples,
    items: items?.items.map(({ name }) => name),
    singularValues: [...pca.singularValues],
    share: [...pca.share],
    sampleScores: byRow(pca.scores),
    itemScores: byRow(items?.scores ?? []),
    heldOutScores: byRow(held.scores),
    validation: separation,
    unknowns: unknowns.map((i) => pca.samples[i]),
    nearestGroup: unknowns.map((i) => verdicts[i]),
    profiles: profiles && records(profilesTable(data, profiles, pca.options.group)),
  };
}
