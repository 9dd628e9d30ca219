// Runs the engine on a case from random_designs.R.
import { defaultSettings, patched, textSource } from "../../lib/engine.js";
import { texts } from "../support.js";

export async function fitCase(analysis, { values, sheet }) {
  const factors = Object.keys(sheet);
  const { expression, experiment } = texts({ values, sheet });
  analysis.setFiles({ expression: textSource("x", expression), experiment: textSource("s", experiment) });
  const types = factors.map((column) => ({ column, type: "factor" }));
  return analysis.ask(
    "pvca",
    patched(defaultSettings, { input: { types }, prepare: { method: "none" }, pvca: { factors, threshold: 0.8 } }),
  );
}

/** How far the engine is from R. Null if they keep different terms, which are then not comparable. */
export function gaps(result, expected) {
  const terms = result.classicTerms.map((term) => term.split(" = ")[0]);
  if (String(terms.toSorted()) !== String(Object.keys(expected.classic).sort())) return null;
  const differences = expected.criteria.map((criterion, k) => result.classic.criteria[k] - criterion);
  const distance = (shares, reference) =>
    Math.max(
      ...terms.map((term, k) => Math.abs(shares[result.terms.indexOf(result.classicTerms[k])] - reference[term])),
    );
  const wholeWorse = expected.whole ? result.whole.criterion - expected.wholeCriterion : 0;
  return {
    worse: Math.max(...differences, wholeWorse),
    wholeBetter: -wholeWorse,
    better: -Math.min(...differences),
    classic: distance(result.classic.shares, expected.classic),
    whole: expected.whole ? distance(result.whole.shares, expected.whole) : 0,
  };
}
