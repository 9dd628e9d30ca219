// The first screen: what matters, under which design, and what needs attention.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { dataCaveats } from "../../../wasm/engine/features/data/present.js";
import type { Roles } from "../../../wasm/engine/features/design/roles.js";
import type { Looked } from "../../../wasm/engine/features/overview/present.js";
import { attention, rankingFinding } from "../../../wasm/engine/features/overview/present.js";
import { separationFinding } from "../../../wasm/engine/features/pca/findings.js";
import { varianceFinding } from "../../../wasm/engine/features/pvca/present.js";
import type { Message } from "../../../wasm/engine/index.js";
import type { Code } from "../../../wasm/engine/messages.js";
import { lookOf } from "../../figures/samples.js";
import { useAnswer } from "../../state/answers.js";
import { view } from "../../state/place.js";
import { selectedSamples } from "../../state/selection.js";
import { change, settings } from "../../state/settings.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Finding, Layout, Notes } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { ignoreColumns } from "../design/roles.js";
import { openDesign } from "../design/view.js";
import { GroupFields, LookFields } from "../pca/panel.js";
import { DesignLine, NoSheet, Pointer, showTerm } from "../pca/verdict.js";
import type { ViewProps } from "../view.js";
import { ordinationFigure, rankingFigure } from "./figures.js";

type Remedy = [label: string, run: () => void];

function remedyFor(message: Message, roles?: Roles): Remedy {
  const [first = [], second = []] = message.arguments;
  const pair = roles?.risky.find(({ studied, other }) => studied === first[0] && second.includes(other));
  const remedies: Partial<Record<Code, Remedy>> = {
    nobodyCanTell: [
      `${second.length > 1 ? "They only rename" : "It only renames"} the groups`,
      () => ignoreColumns(second),
    ],
    confoundedPair: ["See how", () => openDesign("Confounding", pair)],
    verdictHangs: ["Check the roles", () => openDesign("Roles")],
    tooFewToAllow: ["Check the roles", () => openDesign("Roles")],
    outliers: ["Exclude", () => change({ input: { exclude: [...settings.value.input.exclude, ...first] } })],
    interacts: ["See how", () => showTerm(first[0] ?? "", true)],
    mostlyTechnical: ["Open Correct", () => (view.value = "correct")],
  };
  return remedies[message.code as Code] ?? ["Open Data", () => (view.value = "data")];
}

const FIRST_FEW = 3;

function Attention({ looked }: { looked: Looked }): JSX.Element | null {
  const [all, setAll] = useState(false);
  const messages = attention(looked);
  if (messages.length === 0) return null;
  return (
    <section class="card" aria-label="Needs attention">
      <div class="card-head">
        <h2>Needs attention</h2>
        {!all && messages.length > FIRST_FEW && (
          <button type="button" onClick={() => setAll(true)}>
            Show all {messages.length}
          </button>
        )}
      </div>
      <ul class="attention">
        {messages.slice(0, all ? undefined : FIRST_FEW).map((message) => {
          const [label, run] = remedyFor(message, looked.roles);
          return (
            <li class="pointer" key={message.text}>
              {message.text}
              <button type="button" onClick={run}>
                {label}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function OverviewView({ data, columns }: ViewProps): JSX.Element {
  const now = settings.value;
  const selected = selectedSamples.value;
  const ordination = useAnswer("ordination");
  const ranking = useAnswer("ranking", { priority: 7 });
  const tests = current(useAnswer("columnTests", { when: ranking.fresh }));
  const variance = current(useAnswer("termTests", { when: now.pvca.factors.length > 0 }));
  const found = {
    roles: current(useAnswer("roles")),
    separation: current(useAnswer("separation")),
    outliers: current(useAnswer("outliers", { priority: 7 })),
    variance,
  };
  const [read, ranked] = [current(data), current(ranking)];
  const points = useDerived([data, ordination], [now.display, now.pca.group, selected], (value, result) =>
    result.scores.length > 0 ? ordinationFigure(value, lookOf(value, now, selected), result) : undefined,
  );
  const bars = useDerived([data, ranking], [tests], (value, all) =>
    all.length > 0 ? rankingFigure(value, all, tests) : undefined,
  );
  const panel = (
    <>
      <GroupFields columns={columns} />
      <LookFields columns={data.value?.columns ?? []} />
      <small>Click a column's bar to compare its groups.</small>
    </>
  );
  return (
    <Layout panel={panel}>
      {columns.length === 0 ? (
        <NoSheet />
      ) : (
        <Finding text={ranked && tests && rankingFinding(ranked, tests)} waiting="Testing each column…" />
      )}
      <DesignLine />
      <div class="cards">
        <Plot figure={points} selection={selectedSamples} waiting="Taking a first look…" />
        <div class="results">
          {columns.length > 0 && (
            <Plot figure={bars} onClick={(column) => showTerm(column, false)} waiting="Taking a first look…" />
          )}
          {read && <Attention looked={{ data: read, ...found }} />}
        </div>
      </div>
      {found.separation?.comparison && <Pointer text={separationFinding(found.separation)} to="PCA" />}
      {variance && <Pointer text={varianceFinding(variance)} to="Variance" />}
      <Notes notes={read ? dataCaveats(read).filter(({ severity }) => severity === "step") : []} />
    </Layout>
  );
}
