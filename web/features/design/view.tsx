import type { JSX } from "preact";
import { outlierFinding, pairFinding } from "../../../wasm/engine/features/design/present.js";
import { mainPair } from "../../../wasm/engine/features/design/results.js";
import { designTable } from "../../../wasm/engine/features/design/tables.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import { lookOf } from "../../figures/samples.js";
import { useAnswer } from "../../state/answers.js";
import { perStudy, selectedSamples } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { orNone, plainOptions, Select, usable } from "../../views/parts/controls.js";
import { current, part, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Tabs } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { Setting } from "../../views/parts/setting.js";
import { TableCard } from "../../views/parts/table.js";
import { GroupFields, LookFields } from "../pca/panel.js";
import type { ViewProps } from "../view.js";
import { associationFigure, crossTableFigure, explainedFigure } from "./figures.js";
import { correlationFigure, distributionsFigure, missingFigures, outliersFigure } from "./quality-figures.js";

const tab = perStudy<"Confounding" | "Outliers and quality">("Confounding");
const chosenPair = perStudy<string | null>(null);

const pairName = ({ first, second }: { first: string; second: string }): string => `${first} × ${second}`;

function Confounding({ data, columns }: ViewProps): JSX.Element {
  const design = useAnswer("design");
  const quality = useAnswer("quality");
  const factors = usable(columns, true);
  const pairs = (design.value ?? []).filter(({ first, second }) => factors.includes(first) && factors.includes(second));
  const pair = pairs.find((each) => pairName(each) === chosenPair.value) ?? mainPair(pairs, settings.value);
  const counts = useAnswer(
    "crossTable",
    { when: pair !== undefined && design.fresh },
    pair?.first ?? "",
    pair?.second ?? "",
  );
  const crossed = useDerived([data, counts], [pair], (read, table) => pair && crossTableFigure(read, pair, table));
  const map = useDerived([data, design], [], (read, all) =>
    all.length > 1 ? associationFigure(read, all) : undefined,
  );
  const explained = useDerived([quality], [], (value) =>
    value.columns.length > 0 && value.weights.length > 0 ? explainedFigure(value) : undefined,
  );
  const verdicts = useDerived([design], [], (all) => (all.length > 0 ? designTable(all) : undefined));
  return (
    <>
      {pairs.length > 1 && pair && (
        <div class="row">
          <Select
            label="Cross-table of"
            value={pairName(pair)}
            options={pairs.map((each): MenuOption<string> => [pairName(each), `${pairName(each)} (${each.relation})`])}
            onChange={(name) => (chosenPair.value = name)}
          />
        </div>
      )}
      <div class="cards">
        {pair && <Plot figure={crossed} />}
        <Plot figure={map} />
        <Plot figure={explained} />
        <TableCard title="Every pair of columns" table={verdicts} />
      </div>
    </>
  );
}

function Quality({ data }: ViewProps): JSX.Element {
  const now = settings.value;
  const selected = selectedSamples.value;
  const outliers = useAnswer("outliers");
  const quality = useAnswer("quality");
  const also = [now.display, selected];
  const distances = useDerived([data, outliers], also, (read, found) =>
    Number.isNaN(found.limit) ? undefined : outliersFigure(read, lookOf(read, now, selected), found),
  );
  const missing = useDerived([data, quality], also, (read, value) =>
    missingFigures(read, lookOf(read, now, selected), value, now.correct.batch),
  );
  return (
    <div class="cards">
      <Plot figure={distances} selection={selectedSamples} />
      <Plot figure={useDerived([data, quality], [], (read, value) => correlationFigure(read, value, now.pca.group))} />
      <Plot
        figure={useDerived([data, quality], [now.display], (read, value) =>
          distributionsFigure(read, lookOf(read, now), value),
        )}
      />
      {missing.value?.map(({ title }, k) => (
        <Plot key={title} figure={part(missing, (all) => all[k])} selection={k === 0 ? selectedSamples : undefined} />
      ))}
    </div>
  );
}

export function DesignView(props: ViewProps): JSX.Element {
  const { data, columns } = props;
  const now = settings.value;
  const design = useAnswer("design");
  const outliers = useAnswer("outliers");
  const [read, pairs, found] = [current(data), current(design), current(outliers)];
  const pair = pairs && mainPair(pairs, now);
  const flagged = (read && found?.flagged.map((i) => read.samples[i] ?? "")) ?? [];
  const sentences = [
    pair ? pairFinding(pair) : "No two columns of the sheet can be confounded.",
    read && found && outlierFinding(found, read.samples),
  ];
  const error = design.error ?? outliers.error;
  const excludable = plainOptions([...new Set([...flagged, ...now.input.exclude])].sort());
  const panel = (
    <>
      {data.value && <GroupFields columns={columns} />}
      <Setting field={FIELDS.correct.batch} options={orNone("None", usable(columns, true))} />
      <LookFields columns={columns} />
      {excludable.length > 0 && <Setting field={FIELDS.input.exclude} options={excludable} />}
    </>
  );
  return (
    <Layout panel={panel}>
      {error ? (
        <Fault cause={error} />
      ) : (
        <Finding
          text={pairs && sentences.filter(Boolean).join(" ")}
          tone={pair?.confounded || flagged.length > 0 ? "caution" : undefined}
        />
      )}
      <Tabs names={["Confounding", "Outliers and quality"]} current={tab} />
      {tab.value === "Confounding" ? <Confounding {...props} /> : <Quality {...props} />}
    </Layout>
  );
}
