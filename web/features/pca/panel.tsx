// The settings of designed PCA, and of how samples are drawn.

import type { JSX } from "preact";
import { levelsOf } from "../../../wasm/engine/features/data/present.js";
import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { Column } from "../../../wasm/engine/index.js";
import { hasCode } from "../../../wasm/engine/messages.js";
import { axisName, given } from "../../../wasm/engine/present/format.js";
import { SYMBOLS } from "../../figures/palette.js";
import { axisPair } from "../../figures/scores.js";
import { useAnswer } from "../../state/answers.js";
import { toggled } from "../../state/selection.js";
import { change, resolution, settings } from "../../state/settings.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { Fold, Menu, orNone, plainOptions, Select, usable } from "../../views/parts/controls.js";
import { Setting } from "../../views/parts/setting.js";

/** The columns that the groups are made of. */
function partsOfGroups(columns: Column[]): string[] {
  const { group } = settings.value.pca;
  if (group === null || columns.some(({ name }) => name === group)) return given(group);
  const first = columns.findLast(({ name }) => group.startsWith(`${name}:`))?.name ?? group;
  return given(first, group.slice(first.length + 1));
}

export function GroupFields({ columns }: { columns: Column[] }): JSX.Element {
  const [first, second = null] = partsOfGroups(columns);
  const others = usable(columns, true).filter((name) => name !== first);
  const cross = (other: string | null) => change({ pca: { group: given(first, other).join(":") } });
  return (
    <>
      <Setting
        field={FIELDS.pca.group}
        options={orNone("None: ordinary PCA", usable(columns))}
        help="What to compare."
      />
      {first !== undefined && usable(columns, true).includes(first) && others.length > 0 && (
        <Select label="Crossed with" value={second} options={orNone("Nothing", others)} onChange={cross} />
      )}
    </>
  );
}

/** `data` has the groups among its columns, even if they are a crossing. */
export function CentreField({ data }: { data: DataResult }): JSX.Element | null {
  const { group, holdOut, trend } = settings.value.pca;
  if (group === null || isTrend(data, group, trend)) return null;
  const centres = levelsOf(data.columns, group).filter((level) => !holdOut.includes(level));
  return <Setting field={FIELDS.pca.reference} options={orNone("Mean of all samples", centres)} />;
}

const isTrend = ({ columns }: DataResult, group: string | null, trend: boolean | null): boolean =>
  trend ?? columns.some(({ name, type }) => name === group && type === "covariate");

type Role = "representative" | "samples" | "none";
const ROLES: MenuOption<Role>[] = [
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
      <small>{FIELDS.pca.holdOut.help}</small>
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
  const varied = columns.filter(({ levels }) => levels.length > 1).map(({ name }) => name);
  const fewLevels = columns.filter(({ levels }) => levels.length <= SYMBOLS.length);
  return (
    <div class="two">
      <Setting field={FIELDS.display.colour} options={orNone("Groups", varied)} />
      <Setting field={FIELDS.display.shape} options={orNone("Nothing", usable(fewLevels))} />
    </div>
  );
}

/** `flippable`: the axes are this study's own. */
export function AxisFields({ count, flippable }: { count: number; flippable?: boolean }): JSX.Element {
  const [x, y] = axisPair(count, settings.value);
  const options = Array.from({ length: count }, (_, k): MenuOption<number> => [k, axisName(k)]);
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

export function AxesPanel({
  data,
  columns,
  axisCount,
}: {
  data: DataResult;
  columns: Column[];
  axisCount: number;
}): JSX.Element {
  const { group, adjust, beyond, trend, asMeasured } = settings.value.pca;
  const { pca, display } = FIELDS;
  const parts = partsOfGroups(columns);
  const others = usable(columns).filter((name) => !parts.includes(name));
  const divides = useAnswer("roles").value?.leftOut.some(({ why }) => hasCode(why, "leftAsPart"));
  const sloped = isTrend(data, group, trend);
  // The roles decide these two, unless a settings file has named them.
  const named = (path: string) => resolution.value?.reasons[path]?.source === "chosen";
  return (
    <>
      <GroupFields columns={columns} />
      {(parts.length > 1 || divides || beyond) && <Setting field={pca.beyond} />}
      {named("pca.adjust") && <Setting field={pca.adjust} options={plainOptions(others)} />}
      {named("pca.subject") && <Setting field={pca.subject} options={orNone("Samples are independent", others)} />}
      {(adjust.length > 0 || asMeasured) && <Setting field={pca.asMeasured} />}
      <CentreField data={data} />
      {group !== null && !sloped && <Setting field={pca.representative} />}
      <LookFields columns={data.columns} />
      <AxisFields count={axisCount} flippable />
      <div class="two">
        <Setting field={display.hulls} />
        <Setting field={display.labels} />
      </div>
      {!sloped && <TrainingRoles columns={data.columns} />}
      <Fold title="How the axes are fitted">
        {columns.some(({ name, numbers }) => name === group && numbers.length > 0) && (
          <Setting field={pca.trend} otherwise={sloped} />
        )}
        {group !== null && <Setting field={pca.anova} />}
        <Setting field={pca.unitVariance} otherwise={data.unitVariance} />
        <Setting field={pca.decomposition} />
        <Setting field={pca.maxAxes} />
        <Setting field={FIELDS.seed} />
      </Fold>
    </>
  );
}
