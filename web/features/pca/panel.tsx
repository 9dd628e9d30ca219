// The settings of designed PCA, and of how samples are drawn.

import type { JSX } from "preact";
import { levelsOf } from "../../../wasm/engine/features/data/present.js";
import type { DataResult } from "../../../wasm/engine/features/data/results.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { Column } from "../../../wasm/engine/index.js";
import { axisName } from "../../../wasm/engine/present/format.js";
import { SYMBOLS } from "../../figures/palette.js";
import { axisPair } from "../../figures/scores.js";
import { toggled } from "../../state/selection.js";
import { change, settings } from "../../state/settings.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { Fold, Menu, orNone, Select, usable } from "../../views/parts/controls.js";
import { Setting } from "../../views/parts/setting.js";

export function GroupFields({ columns }: { columns: Column[] }): JSX.Element {
  const { group, holdOut } = settings.value.pca;
  const centres = levelsOf(columns, group).filter((level) => !holdOut.includes(level));
  return (
    <>
      <Setting field={FIELDS.pca.group} options={orNone("None: ordinary PCA", usable(columns, true))} />
      {group !== null && <Setting field={FIELDS.pca.reference} options={orNone("Mean of all samples", centres)} />}
    </>
  );
}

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

export function AxesPanel({ data, axisCount }: { data: DataResult; axisCount: number }): JSX.Element {
  const { group } = settings.value.pca;
  const { columns } = data;
  const { pca, display } = FIELDS;
  const subjects = usable(columns).filter((name) => name !== group);
  return (
    <>
      <GroupFields columns={columns} />
      {group !== null && <Setting field={pca.representative} />}
      <LookFields columns={columns} />
      <AxisFields count={axisCount} flippable />
      <div class="two">
        <Setting field={display.hulls} />
        <Setting field={display.labels} />
      </div>
      <TrainingRoles columns={columns} />
      <Fold title="Items, subjects and robustness">
        {group !== null && <Setting field={pca.anova} />}
        {group !== null && <Setting field={pca.subject} options={orNone("Samples are independent", subjects)} />}
        <Setting field={pca.unitVariance} otherwise={data.unitVariance} />
        <Setting field={pca.decomposition} />
        <Setting field={pca.maxAxes} />
        <Setting field={FIELDS.seed} />
      </Fold>
    </>
  );
}
