import type { Decomposition, LeftOut, Ordination } from "../../../built/core.js";
import { say } from "../../messages.js";
import { allOf, counted, given, listed, percent, pValue } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import { byRow, records } from "../../present/table.js";
import type { DataResult } from "../data/results.js";
import { designSentence, leftOutNotes } from "../design/roles.js";
import { separationFinding } from "./findings.js";
import type { ItemScores, ProfilesResult } from "./items.js";
import type { HeldOutResult, PcaResult } from "./results.js";
import { unknownsOf } from "./results.js";
import type { SeparationResult } from "./separation.js";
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
  leftOut: LeftOut[];
  remaining?: Ordination | null;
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
    : pca.trend
      ? `the slope along ${group}`
      : `the ${{ mean: "means", trimmed: "20% trimmed means", median: "medians" }[representative]} of the groups of ${group}`;
  const [by, ...works] = DECOMPOSITIONS[decomposition];
  const unlabelled = data.columns.find(({ name }) => name === group)?.codes.filter((code) => code < 0).length ?? 0;
  return given<Method>(
    pca.allowed.length > 0 && [
      `For the axes, the fitted effects of ${allOf(pca.allowed)} were subtracted from each item${group === null ? "" : `, in a linear model that held ${group} too`} (Thiel et al. 2017).`,
      "Thiel et al. 2017",
    ],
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

function testMethods({ comparison, p, accuracy, chance, seed }: SeparationResult, { options }: PcaResult): Method[] {
  if (!comparison || Number.isNaN(p)) return [];
  const { term, adjust, unit } = comparison;
  const design = `${adjust.length > 0 ? `, allowing for ${allOf(adjust)}` : ""}${unit === null ? "" : `, with ${unit} as the unit of replication`}`;
  return given<Method>(
    [
      `The effect of ${term} was tested on the uncorrected data${design}, by a rotation test of all items (Langsrud 2005) and a Simes test of single items (Simes 1986), combined by Bonferroni's rule (seed ${seed}; ${pValue(p)}).`,
      "Langsrud 2005",
      "Simes 1986",
    ],
    !Number.isNaN(accuracy) && [
      `Its size was measured by the cross-validated balanced accuracy of a noise-corrected nearest-centroid classifier (${percent(accuracy)}; chance ${percent(chance)})${options.anova === null ? "" : ", with items chosen anew in each fold"}.`,
    ],
  );
}

export const plotSentence = ({ allowed }: PcaResult): string =>
  allowed.length > 0 ? `The scores allow for ${listed(allowed)}.` : "The scores allow for no other column.";

export function presentPca(report: PcaReport): Section {
  const { data, pca, separation, held, top, items, profiles } = report;
  const unknowns = unknownsOf(pca);
  const extra = given(
    unknowns.length > 0 && classificationTable(pca.samples, held.scores, held.landmarks, held.classification, unknowns),
    profiles && profilesTable(data, profiles, pca.options.group),
  );
  const axes = axesTable(pca);
  return {
    findings: given(
      separationFinding(separation),
      separation.comparison && designSentence(separation.comparison),
      separation.comparison && plotSentence(pca),
    ),
    notes: [
      ...leftOutNotes(report.leftOut),
      ...given(report.saved && pca.allowed.length > 0 && say("savedAdjusted", pca.allowed)),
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
    methods: [...axesMethods(report), ...testMethods(separation, pca)],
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
    allowed: pca.allowed,
    validation: separation,
    unknowns: unknowns.map((i) => pca.samples[i]),
    nearestGroup: unknowns.map((i) => verdicts[i]),
    profiles: profiles && records(profilesTable(data, profiles, pca.options.group)),
  };
}
