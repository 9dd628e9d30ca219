// How much of the variance each factor accounts for.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Column } from "../../wasm/engine/index.js";
import { coverageFinding, perItemNotes, varianceFinding, varianceNotes } from "../../wasm/engine/output/findings.js";
import { componentsTable, perItemTable, varianceTable } from "../../wasm/engine/output/tables.js";
import type { PvcaResult } from "../../wasm/engine/results/variance.js";
import { classicFigure, perItemFigure, thresholdFigure, wholeFigure } from "../figures/variance.js";
import { fetchAnswer, type Shown, useAnswer } from "../state/answers.js";
import { change, settings } from "../state/settings.js";
import { seen } from "../state/timing.js";
import { Check, Checks, Fold, NumberField, type Option, plainOptions, Select, usable } from "./parts/controls.js";
import { current, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Notes, Tabs, type ViewProps } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";
import { TableCard } from "./parts/table.js";

const tab = signal<"Shares" | "By threshold" | "Item by item">("Shares");

type Props = { pvca: Shown<PvcaResult> };

function Shares({ pvca }: Props): JSX.Element {
  const chance = current(useAnswer("chance", { when: pvca.fresh }));
  const result = current(pvca);
  const drawn = () => seen("pvca");
  return (
    <>
      <div class="cards">
        <Plot
          figure={useMade([pvca], [chance], (value) => wholeFigure(value, chance))}
          waiting="Fitting variance components…"
          onDrawn={result?.classic ? undefined : drawn}
        />
        <Plot
          figure={useMade([pvca], [chance], (value) =>
            value.classic ? classicFigure(value, value.classic, chance) : undefined,
          )}
          waiting="Fitting variance components…"
          onDrawn={drawn}
        />
      </div>
      <TableCard title="Shares" table={useMade([pvca], [chance], (value) => varianceTable(value, chance))} />
      <TableCard
        title="Classic PVCA, component by component"
        table={useMade([pvca], [], ({ terms, classic }) => (classic ? componentsTable(terms, classic) : undefined))}
      >
        <small>{result && coverageFinding(result)}</small>
      </TableCard>
    </>
  );
}

function ByThreshold({ pvca }: Props): JSX.Element {
  const curve = useAnswer("thresholdCurve", { when: pvca.fresh });
  return (
    <Plot
      figure={useMade([pvca, curve], [], (value, all) => thresholdFigure(value, all, settings.value.pvca.threshold))}
      waiting="Fitting more components…"
    />
  );
}

function ItemByItem({ pvca }: Props): JSX.Element {
  const [term, setTerm] = useState(0);
  const items = useAnswer("perItem", { when: pvca.fresh }, { term, count: 100 });
  const table = useMade([items], [], perItemTable);
  const found = current(items);
  const names = (table.value?.columns.length ?? 0) - (items.value?.terms.length ?? 0);
  return (
    <>
      <Plot figure={useMade([pvca, items], [], perItemFigure)} waiting="Fitting each item…" />
      <Notes notes={found ? perItemNotes(found) : []} />
      <TableCard
        title={`Items with the largest share of ${items.value?.terms[term] ?? "residual"}`}
        table={table}
        onSort={(column) => column >= names && setTerm(column - names)}
        whole={async () => perItemTable(await fetchAnswer("perItem", settings.value))}
      >
        <small>Click a term to rank all items by it. The download has every item.</small>
      </TableCard>
    </>
  );
}

function Panel({ columns, result }: { columns: Column[]; result?: PvcaResult }): JSX.Element {
  const { pvca } = settings.value;
  const names = usable(columns);
  const options = names.map(
    (name): Option<string> => [
      name,
      columns.some((column) => column.name === name && column.type === "covariate") ? `${name} (slope)` : name,
    ],
  );
  const terms = [...new Set([...(result?.switches ?? []), ...pvca.without])];
  return (
    <>
      <Checks
        label="Factors"
        help="The columns to share the variance among. Their types are set in the Data view."
        value={pvca.factors}
        options={options}
        onChange={(factors) => change({ pvca: { factors, without: [] } })}
      />
      <Check
        label="Two-way interactions"
        help="Lets one factor's effect differ between the levels of another."
        value={pvca.interactions}
        onChange={(interactions) => change({ pvca: { interactions } })}
      />
      <NumberField
        label="Threshold"
        help="Classic PVCA keeps components until they cover this share, and at least three."
        min={0.01}
        max={1}
        step="any"
        value={pvca.threshold}
        onChange={(threshold) => change({ pvca: { threshold: threshold ?? 0.6 } })}
      />
      <Fold title="Terms and form">
        <Checks
          label="Terms"
          help="Switch single terms off and on."
          value={terms.filter((term) => !pvca.without.includes(term))}
          options={plainOptions(terms)}
          onChange={(on) => change({ pvca: { without: terms.filter((term) => !on.includes(term)) } })}
        />
        <Select
          label="Classic PVCA decomposes"
          help="The NIEHS script uses correlations; its text describes covariances."
          value={pvca.form}
          options={[
            ["correlation", "Correlations"],
            ["covariance", "Covariances"],
          ]}
          onChange={(form) => change({ pvca: { form } })}
        />
      </Fold>
    </>
  );
}

export function VarianceView({ columns }: ViewProps): JSX.Element {
  const pvca = useAnswer("pvca");
  const result = current(pvca);
  const Body = { Shares, "By threshold": ByThreshold, "Item by item": ItemByItem }[tab.value];
  return (
    <Layout panel={<Panel columns={columns} result={pvca.value} />}>
      {pvca.error ? (
        <Fault message={pvca.error} />
      ) : (
        <>
          <Finding text={result && varianceFinding(result)} waiting="Fitting variance components…" />
          <Notes notes={pvca.value ? varianceNotes(pvca.value) : []} stale={!pvca.fresh} />
          <Tabs names={["Shares", "By threshold", "Item by item"]} current={tab} />
          <Body pvca={pvca} />
        </>
      )}
    </Layout>
  );
}
