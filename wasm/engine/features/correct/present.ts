import { allOf, given, percent } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import type { PvcaResult } from "../pvca/results.js";
import type { CorrectionResult } from "./methods.js";
import { CORRECTIONS } from "./methods.js";
export interface Compared extends CorrectionResult {
  shares?: [before: PvcaResult, after: PvcaResult];
}

/** Without `after`, nothing has been corrected yet. */
export function correctionFinding(batch: string, before: PvcaResult, after?: PvcaResult): string {
  const find = ({ whole }: PvcaResult) => whole.factors.find(({ columns }) => columns.includes(batch));
  const factor = find(before);
  if (!factor) return `The variance model cannot estimate the share of ${batch}.`;
  const share = `With its interactions, ${factor.name} accounts for ${percent(factor.withInteractions)} of the variance`;
  return after
    ? `${share} before correction, and for ${percent(find(after)?.withInteractions ?? 0)} after.`
    : `${share}. Choose a correction to remove it.`;
}

export function presentCorrection(result: Compared): Section {
  const { method, batch, keep, referenceBatch, notes, shares } = result;
  const [how, ...works] = CORRECTIONS[method].how(result);
  const kept = keep.length > 0 ? `, keeping the effects of ${allOf(keep)}` : ", with no other effect protected";
  const reference = referenceBatch === null ? "" : `, with ${referenceBatch} as the reference batch`;
  return {
    findings: given(
      `The data were corrected for ${batch} (${CORRECTIONS[method].short}).`,
      shares && correctionFinding(batch, ...shares),
    ),
    notes,
    summary: [],
    tables: () => [],
    methods: [
      [`Effects of ${batch} were removed ${how}${result.control === null ? kept : ""}${reference}.`, ...works],
      ...notes.map(({ text }): Method => [text]),
    ],
  };
}
