// The design and the samples, checked before any fit.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { mainPair, outlierFinding, pairFinding } from "../../wasm/engine/output/findings.js";
import { designTable } from "../../wasm/engine/output/tables.js";
import { associationFigure, crossTableFigure, explainedFigure } from "../figures/design.js";
import { correlationFigure, distributionsFigure, missingFigures, outliersFigure } from "../figures/quality.js";
import { lookOf } from "../figures/samples.js";
import { useAnswer } from "../state/answers.js";
import { changeStudy } from "../state/files.js";
import { change, selectedSamples, settings } from "../state/settings.js";
import { GroupFields, LookFields } from "./panels/axes.js";
import { Checks, type Option, orNone, plainOptions, Select, usable } from "./parts/controls.js";
import { current, part, useMade } from "./parts/current.js";
import { Fault, Finding, Layout, Tabs, type ViewProps } from "./parts/layout.js";
import { Plot } from "./parts/plot.js";
import { TableCard } from "./parts/table.js";

const tab = signal<"Confounding" | "Outliers and quality">("Confounding");
const chosenPair = signal<string | null>(null);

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
  const crossed = useMade([data, counts], [pair], (read, table) => pair && crossTableFigure(read, pair, table));
  const map = useMade([data, design], [], (read, all) => (all.length > 1 ? associationFigure(read, all) : undefined));
  const explained = useMade([quality], [], (value) =>
    value.columns.length > 0 && value.weights.length > 0 ? explainedFigure(value) : undefined,
  );
  const verdicts = useMade([design], [], (all) => (all.length > 0 ? designTable(all) : undefined));
  return (
    <>
      {pairs.length > 1 && pair && (
        <div class="row">
          <Select
            label="Cross-table of"
            value={pairName(pair)}
            options={pairs.map((each): Option<string> => [pairName(each), `${pairName(each)} (${each.relation})`])}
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
  const distances = useMade([data, outliers], also, (read, found) =>
    Number.isNaN(found.limit) ? undefined : outliersFigure(read, lookOf(read, now, selected), found),
  );
  const missing = useMade([data, quality], also, (read, value) =>
    missingFigures(read, lookOf(read, now, selected), value, now.correct.batch),
  );
  return (
    <div class="cards">
      <Plot figure={distances} selection={selectedSamples} />
      <Plot figure={useMade([data, quality], [], (read, value) => correlationFigure(read, value, now.pca.group))} />
      <Plot
        figure={useMade([data, quality], [now.display], (read, value) =>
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
      {data.value && <GroupFields data={data.value} />}
      <Select
        label="Batch"
        help="The column that says how samples were processed together."
        value={now.correct.batch}
        options={orNone("None", usable(columns, true))}
        onChange={(batch) =>
          change({
            correct: {
              batch,
              referenceBatch: null,
              keep: now.correct.keep.filter((name) => name !== batch),
              ...(batch === null ? { method: "none" } : {}),
            },
          })
        }
      />
      <LookFields columns={columns} />
      {excludable.length > 0 && (
        <Checks
          label="Exclude"
          help="Nothing is excluded unless you do it. It can be undone, and the report records it."
          value={now.input.exclude}
          options={excludable}
          onChange={(names) => changeStudy({ exclude: names })}
        />
      )}
    </>
  );
  return (
    <Layout panel={panel}>
      {error ? (
        <Fault message={error} />
      ) : (
        <Finding
          text={pairs && sentences.filter(Boolean).join(" ")}
          tone={(pair && pair.association >= 0.5) || flagged.length > 0 ? "caution" : undefined}
        />
      )}
      <Tabs names={["Confounding", "Outliers and quality"]} current={tab} />
      {tab.value === "Confounding" ? <Confounding {...props} /> : <Quality {...props} />}
    </Layout>
  );
}
