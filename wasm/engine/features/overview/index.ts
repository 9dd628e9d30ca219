import { attempt } from "../../errors.js";
import type { Pipeline } from "../../pipeline.js";
import { readData } from "../data/results.js";
import { checkable, findOutliers } from "../design/results.js";
import { rolesInForce } from "../design/roles.js";
import { BACKGROUND, feature } from "../feature.js";
import { separation } from "../pca/separation.js";
import { termTests } from "../pvca/tests.js";
import type { OverviewResult } from "./present.js";
import { attention, presentOverview } from "./present.js";
import type { OverviewSettings } from "./results.js";
import { columnTests, ordination, ranking } from "./results.js";

function compute(pipeline: Pipeline, wanted: OverviewSettings): OverviewResult {
  const settings = checkable(pipeline, wanted);
  return {
    tests: columnTests(pipeline, settings),
    variance: attempt(() => termTests(pipeline, settings)).value,
    separation: attempt(() => separation(pipeline, settings)).value,
    data: readData(pipeline, settings),
    roles: rolesInForce(pipeline, settings),
    outliers: findOutliers(pipeline, settings),
    ordination: ordination(pipeline, settings),
    ranked: ranking(pipeline, settings),
  };
}

export const overviewFeature = feature({
  title: "Overview",
  reads: ["input", "prepare", "design", "correct", "pca", "pvca", "seed"],
  questions: {
    ordination: { answer: ordination, label: "Taking a first look" },
    ranking: { answer: ranking, label: "Taking a first look" },
    columnTests: { answer: columnTests, label: "Testing each column", priority: BACKGROUND },
  },
  compute,
  present: presentOverview,
  command: {
    about: "which columns matter, and what needs attention",
    after: ["data", "correct"],
    flags: [],
    json: (result: OverviewResult) => ({
      columns: result.ranked.map((each, k) => ({ ...each, p: result.tests[k]?.p, verdict: result.tests[k]?.verdict })),
      attention: attention(result).map(({ code, arguments: given, text }) => ({ code, arguments: given, text })),
    }),
  },
});
