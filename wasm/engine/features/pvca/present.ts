import type { ChanceShares, Message, Nature, Pvca } from "../../../built/core.js";
import { say } from "../../messages.js";
import { allOf, counted, given, percent } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import { byName, byRow, records } from "../../present/table.js";
import type { PerItemResult, PvcaResult } from "./results.js";
import { componentsTable, perItemSpreadTable, perItemTable, thresholdTable, varianceTable } from "./tables.js";
import type { TermTests } from "./tests.js";
export interface VarianceReport {
  pvca: PvcaResult;
  tests: TermTests;
  chance?: ChanceShares;
  perItem?: PerItemResult;
  curve?: Pvca;
}

/** The percentages add up to 100. What a term's test does not bear out counts as unexplained. */
export function varianceFinding({ summary, tests, natures, doubtful }: TermTests): string {
  const part = (nature: Nature, words: string) => {
    const terms = summary.credited.filter((k) => natures[k] === nature).map((k) => tests[k]?.term ?? "");
    const named = terms.length > 4 ? [...terms.slice(0, 3), `${terms.length - 3} more`] : terms;
    return summary[nature] > 0 && `${summary[nature]}% is ${words}${named.length > 0 ? ` (${named.join(", ")})` : ""}`;
  };
  const parts = given(
    part("biology", "biology"),
    part("technical", "technical"),
    part("both", "biology and technique together"),
  );
  // A factor can matter and yet have no share of its own, where its interaction fits as well.
  const absorbed = tests.flatMap(({ term, verdict }, k) => {
    const home = summary.credited.map((j) => tests[j]?.term ?? "").find((other) => other.split(":").includes(term));
    return verdict === "separate" && home && !summary.credited.includes(k)
      ? [` The effect of ${term} is counted under ${home}.`]
      : [];
  });
  if (parts.length > 0)
    return `Of all the variance, ${allOf([...parts, `${summary.unexplained}% is unexplained`])}${doubtful ? ", counting terms that could be chance" : ""}.${absorbed.join("")}`;
  if (tests.some(({ verdict }) => verdict === "separate"))
    return "No term accounts for even one part in a hundred of the variance: 100% is unexplained.";
  return tests.every(({ verdict }) => verdict !== "notShown")
    ? "No term can be tested, so no share can be told from chance."
    : "No term accounts for more of the variance than chance would: 100% is unexplained.";
}

export const coverageFinding = ({ classic }: PvcaResult): string =>
  classic
    ? `Classic PVCA keeps ${counted(classic.components, "component")}, covering ${percent(classic.covered)} of the variance, and rescales that part to 100%.`
    : "";

/** What to know about a variance fit. */
export const varianceNotes = ({ merged, dropped, slopes, leftOut, whole, classic, noClassic }: PvcaResult): Message[] =>
  given(
    ...merged.map((term) => say("mergedTerm", term)),
    ...dropped.map(({ term, reason }) => say("dropped", term, reason)),
    ...slopes.map((column) => say("slope", column)),
    leftOut.length > 0 && say("lackingFactor", leftOut),
    !whole.converged && say("wholeUnconverged"),
    classic &&
      classic.unconverged.length > 0 &&
      say(
        "classicUnconverged",
        classic.unconverged.map((k) => String(k + 1)),
      ),
    noClassic && say("noClassic", noClassic.text),
  );

export const perItemNotes = ({ unfitted, unconverged }: PerItemResult): Message[] =>
  given(unfitted > 0 && say("itemsUnfitted", unfitted), unconverged > 0 && say("itemsUnconverged", unconverged));

function varianceMethods({ wholeTerms, slopes, classic, leftOut, form, threshold }: PvcaResult): Method[] {
  const random = wholeTerms.slice(0, -1).filter((term) => !slopes.includes(term));
  const effects = given(
    random.length > 0 && `random effects for ${allOf(random)}`,
    slopes.length > 0 && `random slopes for ${allOf(slopes)}`,
  );
  return given<Method>(
    [
      `Variance was partitioned in one REML fit to the whole matrix, with ${effects.join(", and ")}; each variance was weighted by how far it spreads these samples (Piepho 2019).`,
      "Piepho 2019",
    ],
    [
      "Each term was tested on the uncorrected data, allowing for the rest of the design, by a rotation test (Langsrud 2005) and a Simes test (Simes 1986).",
      "Langsrud 2005",
      "Simes 1986",
    ],
    classic && [
      `Principal variance component analysis (Li et al. 2009) used the first ${counted(classic.components, "component")} of the samples' ${form} matrix (threshold ${threshold}; ${percent(classic.covered)} of the variance)${slopes.length > 0 ? ", with the slopes fixed" : ""}.`,
      "Li et al. 2009",
    ],
    classic &&
      leftOut.length > 0 && [
        `${counted(leftOut.length, "sample")} without a value for every factor took no part in its fits.`,
      ],
  );
}

export function presentVariance({ pvca, tests, chance, perItem, curve }: VarianceReport): Section {
  const shares = varianceTable(pvca, chance, tests);
  const byThreshold = curve && thresholdTable(pvca.terms, curve);
  return {
    findings: given(varianceFinding(tests), coverageFinding(pvca)),
    notes: [...varianceNotes(pvca), ...(perItem ? perItemNotes(perItem) : [])],
    summary: given(shares, perItem && { ...perItemSpreadTable(perItem), title: "Shares of single items" }, byThreshold),
    tables: () =>
      given(
        shares,
        pvca.classic && componentsTable(pvca.terms, pvca.classic),
        perItem && perItemTable(perItem),
        byThreshold,
      ),
    methods: varianceMethods(pvca),
  };
}

export function varianceJson({ pvca, tests, chance, perItem, curve }: VarianceReport): object {
  const { terms, classic, whole, dropped, leftOut } = pvca;
  const { credited: _credited, ...summary } = tests.summary;
  const only = (fitted: string[], shares: Float64Array) =>
    byName(
      fitted,
      fitted.map((term) => shares[terms.indexOf(term)]),
    );
  return {
    components: classic?.components ?? 0,
    covered: classic?.covered ?? 0,
    classic: classic && only(pvca.classicTerms, classic.shares),
    whole: only(pvca.wholeTerms, whole.shares),
    tests: Object.fromEntries(tests.tests.map(({ term, p }) => [term, p])),
    summary,
    dropped,
    leftOut,
    factors: whole.factors,
    converged: whole.converged && !classic?.unconverged.length,
    perComponent:
      classic &&
      byRow(classic.perComponent).map((shares, k) => ({
        weight: classic.weights[k],
        criterion: classic.criteria[k],
        shares: byName(terms, shares),
      })),
    chance: chance && {
      whole: byName(terms.slice(0, -1), chance.whole),
      classic: chance.classic.length > 0 ? byName(terms.slice(0, -1), chance.classic) : null,
    },
    perItem: perItem && {
      items: perItem.items.map(({ name }) => name),
      shares: byName(
        perItem.terms,
        perItem.shares.map((term) => [...term]),
      ),
    },
    byThreshold: curve && records(thresholdTable(terms, curve)),
  };
}
