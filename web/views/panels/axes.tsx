// The settings of designed PCA, and of how samples are drawn.
import type { JSX } from "preact";
import type { Column } from "../../../wasm/engine/index.js";
import { axisName } from "../../../wasm/engine/output/format.js";
import type { DataResult } from "../../../wasm/engine/results/data.js";
import { keptByDefault } from "../../../wasm/engine/results/fit-settings.js";
import { SYMBOLS } from "../../figures/palette.js";
import { axisPair } from "../../figures/scores.js";
import { change, settings, toggled } from "../../state/settings.js";
import { Check, Fold, levelsOf, Menu, NumberField, type Option, orNone, Select, usable } from "../parts/controls.js";

export function GroupFields({ data }: { data: DataResult }): JSX.Element {
  const { pca, correct } = settings.value;
  const { columns, controls } = data;
  const chooseGroup = (group: string | null) =>
    change({
      pca: {
        ...{
          group,
          holdOut: [],
          bySamples: [],
          anova: group === null ? null : pca.anova,
          subject: pca.subject === group ? null : pca.subject,
        },
        reference: controls[columns.findIndex(({ name }) => name === group)] ?? null,
      },
      // Until a correction is chosen, what it would keep follows the groups.
      correct: correct.method === "none" ? { keep: keptByDefault(data.defaults, group, correct.batch) } : {},
    });
  return (
    <>
      <Select
        label="Groups"
        help="The column whose groups the axes are fitted to."
        value={pca.group}
        options={orNone("None: ordinary PCA", usable(columns, true))}
        onChange={chooseGroup}
      />
      {pca.group !== null && (
        <Select
          label="Centre"
          help="The origin of the plot: a control group, if there is one."
          value={pca.reference}
          options={orNone("Mean of all samples", levelsOf(columns, pca.group))}
          onChange={(reference) =>
            change({ pca: { reference, holdOut: pca.holdOut.filter((level) => level !== reference) } })
          }
        />
      )}
    </>
  );
}

type Role = "representative" | "samples" | "none";
const ROLES: Option<Role>[] = [
  ["representative", "Representative"],
  ["samples", "Its samples"],
  ["none", "Held out"],
];

export function TrainingRoles({ columns, open }: { columns: Column[]; open?: boolean }): JSX.Element | null {
  const { group, holdOut, bySamples, reference } = settings.value.pca;
  const levels = levelsOf(columns, group);
  if (levels.length === 0) return null;
  const listing = (list: string[], level: string, listed: boolean) =>
    list.includes(level) === listed ? list : toggled(list, level);
  const choose = (level: string, role: Role) =>
    change({
      pca: {
        holdOut: listing(holdOut, level, role === "none"),
        bySamples: listing(bySamples, level, role === "samples"),
      },
    });
  return (
    <Fold title="What each group trains with" open={open}>
      <small>A held-out group shapes nothing, and is classified as an unknown.</small>
      <div class="list">
        {levels.slice(0, 200).map((level) => (
          <div class="pair" key={level}>
            <span>{level}</span>
            <Menu<Role>
              aria-label={`${level} trains with`}
              value={holdOut.includes(level) ? "none" : bySamples.includes(level) ? "samples" : "representative"}
              options={level === reference ? ROLES.slice(0, 2) : ROLES}
              onChange={(role) => choose(level, role)}
            />
          </div>
        ))}
      </div>
    </Fold>
  );
}

export function LookFields({ columns }: { columns: Column[] }): JSX.Element {
  const { display } = settings.value;
  const fewLevels = columns.filter(({ levels }) => levels.length <= SYMBOLS.length);
  return (
    <div class="two">
      <Select
        label="Colour by"
        value={display.colour}
        options={orNone(
          "Groups",
          columns.filter(({ levels }) => levels.length > 1).map(({ name }) => name),
        )}
        onChange={(colour) => change({ display: { colour } })}
      />
      <Select
        label="Shape by"
        value={display.shape}
        options={orNone("Nothing", usable(fewLevels))}
        onChange={(shape) => change({ display: { shape } })}
      />
    </div>
  );
}

/** `flippable`: the axes are this study's own. */
export function AxisFields({ count, flippable }: { count: number; flippable?: boolean }): JSX.Element {
  const [x, y] = axisPair(count, settings.value);
  const options = Array.from({ length: count }, (_, k): Option<number> => [k, axisName(k)]);
  const flip = (axis: number) => (
    <button type="button" onClick={() => change({ pca: { flips: toggled(settings.value.pca.flips, axis) } })}>
      Flip {axisName(axis)}
    </button>
  );
  return (
    <div class="two">
      {y !== null && (
        <Select
          label="Across"
          value={x}
          options={options}
          onChange={(axis) => change({ display: { x: axis, y: axis === y ? x : y } })}
        />
      )}
      {y !== null && (
        <Select
          label="Up"
          value={y}
          options={options}
          onChange={(axis) => change({ display: { y: axis, x: axis === x ? y : x } })}
        />
      )}
      {flippable && flip(x)}
      {flippable && y !== null && flip(y)}
    </div>
  );
}

export function AxesPanel({ data, axisCount }: { data: DataResult; axisCount: number }): JSX.Element {
  const { pca, display, seed } = settings.value;
  const { columns } = data;
  return (
    <>
      <GroupFields data={data} />
      {pca.group !== null && (
        <Select
          label="Train on"
          help="One row per group weighs the groups alike and averages noise away."
          value={pca.representative}
          options={[
            ["mean", "Group means"],
            ["trimmed", "Trimmed means"],
            ["median", "Group medians"],
            ["samples", "All samples: ordinary PCA"],
          ]}
          onChange={(representative) => change({ pca: { representative } })}
        />
      )}
      <LookFields columns={columns} />
      <AxisFields count={axisCount} flippable />
      <div class="two">
        <Check label="Hulls" value={display.hulls} onChange={(hulls) => change({ display: { hulls } })} />
        <Check label="Names" value={display.labels} onChange={(labels) => change({ display: { labels } })} />
      </div>
      <TrainingRoles columns={columns} />
      <Fold title="Items, subjects and robustness">
        {pca.group !== null && (
          <>
            <NumberField
              label="Keep items with ANOVA p below"
              help="Drops items that do not differ between the groups. The test allows for this."
              empty="keep all"
              min={0}
              max={1}
              step="any"
              value={pca.anova}
              onChange={(anova) => change({ pca: { anova } })}
            />
            <Select
              label="Subject"
              help="Repeated measures of one subject stay together when samples are held out or shuffled."
              value={pca.subject}
              options={orNone(
                "Samples are independent",
                usable(columns).filter((name) => name !== pca.group),
              )}
              onChange={(subject) => change({ pca: { subject } })}
            />
          </>
        )}
        <Check
          label="Scale items to unit variance"
          help="For mixed units. In expression data it lifts the noise."
          value={pca.unitVariance ?? data.unitVariance}
          onChange={(unitVariance) => change({ pca: { unitVariance } })}
        />
        <Select
          label="Decomposition"
          help="L1 resists wild values, and ROBPCA wild samples."
          value={pca.decomposition}
          options={[
            ["svd", "Singular values"],
            ["l1", "Alternating L1"],
            ["robpca", "ROBPCA"],
          ]}
          onChange={(decomposition) => change({ pca: { decomposition } })}
        />
        <NumberField
          label="Most axes"
          help="How many to compute."
          empty="automatic"
          min={1}
          max={5000}
          step={1}
          value={pca.maxAxes}
          onChange={(maxAxes) => change({ pca: { maxAxes } })}
        />
        <NumberField
          label="Seed"
          help="The same seed gives the same folds and shuffles."
          min={0}
          max={1e9}
          step={1}
          value={seed}
          onChange={(next) => change({ seed: next ?? 1 })}
        />
      </Fold>
    </>
  );
}
