import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import {
  coverageFinding,
  perItemNotes,
  varianceFinding,
  varianceNotes,
} from "../../../wasm/engine/features/pvca/present.js";
import type { PvcaResult } from "../../../wasm/engine/features/pvca/results.js";
import { componentsTable, perItemTable, varianceTable } from "../../../wasm/engine/features/pvca/tables.js";
import type { TermTests } from "../../../wasm/engine/features/pvca/tests.js";
import type { Column } from "../../../wasm/engine/index.js";
import type { Shown } from "../../state/answers.js";
import { fetchAnswer, useAnswer } from "../../state/answers.js";
import { perStudy } from "../../state/selection.js";
import { change, settings } from "../../state/settings.js";
import { seen } from "../../state/timing.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { Checks, Fold, plainOptions, usable } from "../../views/parts/controls.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Notes, Tabs } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { Setting } from "../../views/parts/setting.js";
import { TableCard } from "../../views/parts/table.js";
import { showTerm } from "../pca/verdict.js";
import type { ViewProps } from "../view.js";
import { classicFigure, perItemFigure, thresholdFigure, wholeFigure } from "./figures.js";

const tab = perStudy<"Shares" | "By threshold" | "Item by item">("Shares");

type Props = { pvca: Shown<PvcaResult>; tests?: TermTests };

function Shares({ pvca, tests }: Props): JSX.Element {
  const chance = current(useAnswer("chance", { when: pvca.fresh }));
  const result = current(pvca);
  const show = (term: string) => {
    const compare = result?.compare[result.terms.indexOf(term)];
    if (compare) showTerm(compare, true);
  };
  const drawn = () => seen("pvca");
  return (
    <>
      <div class="cards">
        <Plot
          figure={useDerived([pvca], [tests], (value) => wholeFigure(value, tests))}
          onClick={show}
          waiting="Fitting variance components…"
          onDrawn={result?.classic ? undefined : drawn}
        />
        <Plot
          figure={useDerived([pvca], [chance], (value) =>
            value.classic ? classicFigure(value, value.classic, chance) : undefined,
          )}
          waiting="Fitting variance components…"
          onClick={show}
          onDrawn={drawn}
        />
      </div>
      <TableCard
        title="Shares"
        table={useDerived([pvca], [chance, tests], (value) =>
          varianceTable(value, chance && { ...chance, whole: new Float64Array() }, tests),
        )}
        picking={{ picked: [], toggle: show }}
      >
        <small>Click a term, here or in a plot, to see its designed PCA.</small>
      </TableCard>
      <TableCard
        title="Classic PVCA, component by component"
        table={useDerived([pvca], [], ({ terms, classic }) => (classic ? componentsTable(terms, classic) : undefined))}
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
      figure={useDerived([pvca, curve], [], (value, all) => thresholdFigure(value, all, settings.value.pvca.threshold))}
      waiting="Fitting more components…"
    />
  );
}

function ItemByItem({ pvca }: Props): JSX.Element {
  const [term, setTerm] = useState(0);
  const items = useAnswer("perItem", { when: pvca.fresh }, { term, count: 100 });
  const table = useDerived([items], [], perItemTable);
  const found = current(items);
  const names = (table.value?.columns.length ?? 0) - (items.value?.terms.length ?? 0);
  return (
    <>
      <Plot figure={useDerived([pvca, items], [], perItemFigure)} waiting="Fitting each item…" />
      <Notes notes={found ? perItemNotes(found) : []} />
      <TableCard
        title={`Items with the largest share of ${items.value?.terms[term] ?? "residual"}`}
        table={table}
        onSort={(column) => column >= names && setTerm(column - names)}
        whole={async () => perItemTable(await fetchAnswer("perItem"))}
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
    (name): MenuOption<string> => [
      name,
      columns.some((column) => column.name === name && column.type === "covariate") ? `${name} (slope)` : name,
    ],
  );
  const terms = [...new Set([...(result?.switches ?? []), ...pvca.without])];
  return (
    <>
      <Setting field={FIELDS.pvca.factors} options={options} />
      <Setting field={FIELDS.pvca.interactions} />
      <Setting field={FIELDS.pvca.threshold} />
      <Fold title="Terms and form">
        <Checks
          label="Terms"
          help="Switch single terms off and on."
          value={terms.filter((term) => !pvca.without.includes(term))}
          options={plainOptions(terms)}
          onChange={(on) => change({ pvca: { without: terms.filter((term) => !on.includes(term)) } })}
        />
        <Setting field={FIELDS.pvca.form} />
      </Fold>
    </>
  );
}

export function VarianceView({ columns }: ViewProps): JSX.Element {
  const pvca = useAnswer("pvca");
  const result = current(pvca);
  const tests = current(useAnswer("termTests", { when: pvca.fresh }));
  const Body = { Shares, "By threshold": ByThreshold, "Item by item": ItemByItem }[tab.value];
  return (
    <Layout panel={<Panel columns={columns} result={pvca.value} />}>
      {pvca.error ? (
        <Fault cause={pvca.error} />
      ) : (
        <>
          <Finding
            text={result && tests && varianceFinding(tests)}
            waiting={result ? "Testing each term…" : "Fitting variance components…"}
          />
          <Tabs names={["Shares", "By threshold", "Item by item"]} current={tab} />
          <Body pvca={pvca} tests={tests} />
          <Notes notes={pvca.value ? varianceNotes(pvca.value) : []} stale={!pvca.fresh} />
        </>
      )}
    </Layout>
  );
}
