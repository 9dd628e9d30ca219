// Every term's test, and the shares that the tests bear out.

import type { Nature, ShareSummary, TermTest } from "../../../built/core.js";
import type { Pipeline } from "../../pipeline.js";
import { withBatch } from "../correct/results.js";
import { uncorrected } from "../data/results.js";
import type { Reads } from "../feature.js";
import type { VarianceSettings } from "./results.js";
import { buildModel, natureOf, pvca } from "./results.js";

export type TestSettings = VarianceSettings & Reads<"seed">;

/** A term's test under the design. `apart`: columns that are not to be allowed for. */
export function testOf(
  pipeline: Pipeline,
  settings: TestSettings,
  term: string,
  options: { beyond?: boolean; byItem?: boolean; apart?: string[] },
): TermTest {
  const { beyond = false, byItem = true, apart = [] } = options;
  const { comparison } = pipeline.plan(pipeline.joined(settings.input), settings.design.roles, { term, beyond });
  const adjust = withBatch(comparison.adjust, settings).filter((name) => name !== term && !apart.includes(name));
  return pipeline.test(uncorrected(pipeline, settings), { ...comparison, adjust }, { seed: settings.seed, byItem });
}

export interface TermTests {
  /** In the order of the whole-matrix fit's terms, without the residual. */
  tests: (TermTest & { term: string })[];
  summary: ShareSummary;
  /** Per test: what its share counts as. */
  natures: Nature[];
  /** Whether what is unexplained is more than the residual. */
  doubtful: boolean;
}

export function termTests(pipeline: Pipeline, settings: TestSettings): TermTests {
  const { core } = pipeline;
  const { terms, tested, columns } = buildModel(pipeline, settings, true);
  const study = uncorrected(pipeline, settings).value;
  const all = pipeline.inSlices([...tested.entries()], ([k, compare]) => {
    // Columns that group the samples alike are tested as one.
    const twins = (columns[k] ?? []).filter((name) => !core.termParts(study, compare).includes(name));
    const test = testOf(pipeline, settings, compare, { beyond: true, apart: twins });
    // A share that cannot be told from other columns' is still no chance, and belongs to them all.
    const rivals = test.confoundedWith;
    const joint =
      rivals.length > 0 ? testOf(pipeline, settings, compare, { beyond: true, apart: [...twins, ...rivals] }) : test;
    return {
      test: { ...test, term: terms[k] ?? "" },
      joint,
      nature: natureOf(pipeline, settings, [...(columns[k] ?? []), ...rivals]),
    };
  });
  const natures = all.map(({ nature }) => nature);
  const { shares } = pvca(pipeline, settings).whole;
  const summary = core.summariseShares(
    shares,
    natures,
    all.map(({ joint }) => joint),
  );
  return {
    tests: all.map(({ test }) => test),
    summary,
    natures,
    doubtful: summary.unexplained > Math.ceil(100 * (shares.at(-1) ?? 0)),
  };
}
