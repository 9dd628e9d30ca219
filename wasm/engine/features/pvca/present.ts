import type { ChanceShares, Message, Pvca } from "../../../built/core.js";
import { say } from "../../messages.js";
import { allOf, counted, given, listed, percent } from "../../present/format.js";
import type { Method, Section } from "../../present/section.js";
import { byName, byRow, records } from "../../present/table.js";
import type { PerItemResult, PvcaResult } from "./results.js";
import { componentsTable, perItemSpreadTable, perItemTable, thresholdTable, varianceTable } from "./tables.js";
export interface VarianceReport {
  pvca: PvcaResult;
  chance?: ChanceShares;
  perItem?: PerItemResult;
  curve?: Pvca;
}

export function varianceFinding({ whole, terms }: PvcaResult): string {
  const factors = whole.factors.slice(0, 5);
  const parts = factors.map((factor, i) => {
    const share = percent(factor.withInteractions);
    const name = factor.columns.length > 2 ? `${factor.columns[0]} = ${factor.columns[1]} = …` : factor.name;
    return `${name} ${i === 0 ? `accounts for ${share} of the variance` : `for ${share}`}${factor.interacts ? ` (${percent(factor.alone)} alone)` : ""}`;
  });
  const rest = `${percent(whole.shares[terms.length - 1] ?? 0)} is unexplained`;
  return `Over the whole matrix, ${listed(parts)}; ${rest}.${factors.some(({ interacts }) => interacts) ? " An interaction counts towards both of its factors." : ""}`;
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
    noClassic,
  );

export const perItemNotes = ({ unfitted, unconverged }: PerItemResult): Message[] =>
  given(unfitted > 0 && say("itemsUnfitted", unfitted), unconverged > 0 && say("itemsUnconverged", unconverged));

function varianceMethods({ terms, slopes, classic, leftOut, form, threshold }: PvcaResult): Method[] {
  const random = terms.slice(0, -1).filter((term) => !slopes.includes(term));
  const effects = given(
    random.length > 0 && `random effects for ${allOf(random)}`,
    slopes.length > 0 && `fixed slopes for ${allOf(slopes)}`,
  );
  const whole = `Variance was partitioned by REML, with ${effects.join(", and ")}, in one fit to the whole matrix`;
  return given<Method>(
    classic
      ? [
          `${whole}, and by principal variance component analysis (Li et al. 2009) of the first ${counted(classic.components, "component")} of the samples' ${form} matrix (threshold ${threshold}; ${percent(classic.covered)} of the variance).`,
          "Li et al. 2009",
        ]
      : [`${whole}.`],
    leftOut.length > 0 && [
      `${counted(leftOut.length, "sample")} without a value for every factor took no part in these fits.`,
    ],
  );
}

export function presentVariance({ pvca, chance, perItem, curve }: VarianceReport): Section {
  const shares = varianceTable(pvca, chance);
  const byThreshold = curve && thresholdTable(pvca.terms, curve);
  return {
    findings: given(varianceFinding(pvca), coverageFinding(pvca)),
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

export function varianceJson({ pvca, chance, perItem, curve }: VarianceReport): object {
  const { terms, classic, whole, dropped, leftOut } = pvca;
  return {
    components: classic?.components ?? 0,
    covered: classic?.covered ?? 0,
    classic: classic && byName(terms, classic.shares),
    whole: byName(terms, whole.shares),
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
        terms,
        perItem.shares.map((term) => [...term]),
      ),
    },
    byThreshold: curve && records(thresholdTable(terms, curve)),
  };
}
