// The first look: an ordinary PCA, and every column by what it explains.

import type { Explained, Ordination, TermTest } from "../../../built/core.js";
import { hasCode } from "../../messages.js";
import type { Held, Pipeline } from "../../pipeline.js";
import { uncorrected } from "../data/results.js";
import type { DesignSettings } from "../design/results.js";
import { checkable } from "../design/results.js";
import type { TestSettings } from "../pvca/tests.js";
import { testOf } from "../pvca/tests.js";

export type OverviewSettings = DesignSettings & TestSettings;

/** Before any correction, as the tests are. */
const spaceOf = (pipeline: Pipeline, settings: OverviewSettings): Held<"SampleSpace"> =>
  pipeline.space(uncorrected(pipeline, settings));

export function ordination(pipeline: Pipeline, settings: OverviewSettings): Ordination {
  const space = spaceOf(pipeline, settings);
  return pipeline.cache.step("ordination", [space.key], () => pipeline.core.leadingComponents(space.value, 2)).value;
}

/** Without columns that only name, number or repeat something, or were picked by hand. */
export function ranking(pipeline: Pipeline, settings: OverviewSettings): Explained[] {
  const space = spaceOf(pipeline, settings);
  const { roles, factors } = pipeline.design(pipeline.joined(settings.input), settings.design.roles);
  const rank = () => pipeline.core.rankColumns(uncorrected(pipeline, settings).value, space.value, factors);
  const all = pipeline.cache.step("ranking", [space.key, factors], rank).value;
  const idle = roles
    .filter(({ why }) => hasCode(why, "roleIdentifier", "roleRestates", "roleUnreplicated", "roleMarked"))
    .map(({ column }) => column);
  return all.filter(({ column }) => !idle.includes(column));
}

/** Among more columns, those outside the variance model get the broad test alone, which does not read the items again. */
const MOST_BY_ITEM = 20;

export interface ColumnTest extends TermTest {
  /** It would seem to matter if no other column were allowed for. */
  overlaps: boolean;
}

/** Per ranked column: its test under the design, corrected for their number. */
export function columnTests(pipeline: Pipeline, wanted: OverviewSettings): ColumnTest[] {
  const settings = checkable(pipeline, wanted);
  const ranked = ranking(pipeline, settings);
  const byItem = (column: string) => ranked.length <= MOST_BY_ITEM || settings.pvca.factors.includes(column);
  const tests = pipeline.inSlices(ranked, ({ column }) =>
    testOf(pipeline, settings, column, { byItem: byItem(column) }),
  );
  const apart = pipeline
    .design(pipeline.joined(settings.input), settings.design.roles)
    .roles.map(({ column }) => column);
  return pipeline.inSlices([...pipeline.core.correctedForMany(tests).entries()], ([k, test]) => {
    const doubted = k < MOST_BY_ITEM && test.verdict !== "separate";
    const alone = doubted && testOf(pipeline, settings, ranked[k]?.column ?? "", { byItem: false, apart });
    return { ...test, overlaps: alone && alone.p * ranked.length < 0.05 };
  });
}
