import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { confoundingFinding, outlierFinding } from "../../../wasm/engine/features/design/present.js";
import { mainPair } from "../../../wasm/engine/features/design/results.js";
import type { Roles } from "../../../wasm/engine/features/design/roles.js";
import { designSentence, leftOutNotes } from "../../../wasm/engine/features/design/roles.js";
import { designTable } from "../../../wasm/engine/features/design/tables.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { ColumnPair } from "../../../wasm/engine/index.js";
import { given } from "../../../wasm/engine/present/format.js";
import { lookOf } from "../../figures/samples.js";
import { useAnswer } from "../../state/answers.js";
import { view } from "../../state/place.js";
import { perStudy, selectedSamples } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { orNone, plainOptions, Select, usable } from "../../views/parts/controls.js";
import { current, part, useDerived } from "../../views/parts/current.js";
import { Fault, Finding, Layout, Notes, Tabs } from "../../views/parts/layout.js";
import { Plot } from "../../views/parts/plot.js";
import { Setting } from "../../views/parts/setting.js";
import { TableCard } from "../../views/parts/table.js";
import { GroupFields, LookFields } from "../pca/panel.js";
import type { ViewProps } from "../view.js";
import { associationFigure, crossTableFigure, explainedFigure } from "./figures.js";
import { correlationFigure, distributionsFigure, missingFigures, outliersFigure } from "./quality-figures.js";
import { RolesCard } from "./roles.js";

const TABS = ["Roles", "Confounding", "Outliers and quality"] as const;
const tab = perStudy<(typeof TABS)[number]>("Roles");
const chosenPair = perStudy<string | null>(null);

/** Among more columns, only the most associated pairs are offered and drawn. */
const MOST_PAIRS = 400;

const pairName = ({ first, second }: { first: string; second: string }): string => `${first} × ${second}`;

export function openDesign(at: (typeof TABS)[number], pair?: ColumnPair): void {
  tab.value = at;
  if (pair) chosenPair.value = pairName(pair);
  view.value = "design";
}

function Confounding({ data, columns, roles }: ViewProps & { roles: Roles }): JSX.Element {
  const design = useAnswer("design");
  const quality = useAnswer("quality");
  const factors = usable(columns, true);
  const crossable = useMemo(
    () => design.value?.filter(({ first, second }) => factors.includes(first) && factors.includes(second)) ?? [],
    [design.value],
  );
  const pair =
    crossable.find((each) => pairName(each) === chosenPair.value) ?? mainPair(crossable, roles, settings.value);
  const pairs =
    crossable.length > MOST_PAIRS
      ? [
          ...new Set([
            ...given(pair),
            ...crossable.toSorted((a, b) => b.association - a.association).slice(0, MOST_PAIRS),
          ]),
        ]
      : crossable;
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
  const roles = useAnswer("roles");
  const design = useAnswer("design");
  const outliers = useAnswer("outliers");
  const [read, inForce, pairs, found] = [current(data), current(roles), current(design), current(outliers)];
  const flagged = (read && found?.flagged.map((i) => read.samples[i] ?? "")) ?? [];
  const sentences =
    inForce &&
    pairs &&
    given(
      inForce.comparison && designSentence(inForce.comparison),
      confoundingFinding(inForce, mainPair(pairs, inForce, now)),
      read && found && outlierFinding(found, read.samples),
    );
  const error = roles.error ?? design.error ?? outliers.error;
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
          text={sentences?.join(" ")}
          tone={inForce?.risky.length || flagged.length > 0 ? "caution" : undefined}
        />
      )}
      <Notes notes={leftOutNotes(inForce?.leftOut ?? [])} />
      <Tabs names={[...TABS]} current={tab} />
      {tab.value === "Roles" && <RolesCard roles={roles} />}
      {tab.value === "Confounding" && roles.value && <Confounding {...props} roles={roles.value} />}
      {tab.value === "Outliers and quality" && <Quality {...props} />}
    </Layout>
  );
}
