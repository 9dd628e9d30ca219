// From items to biology: find them, pick them, and see their profiles.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { itemScoresTable, profilesTable } from "../../../wasm/engine/features/pca/tables.js";
import { axisName } from "../../../wasm/engine/present/format.js";
import type { Table } from "../../../wasm/engine/present/table.js";
import type { Scene } from "../../figures/scores.js";
import { axesToShow, axisPair } from "../../figures/scores.js";
import { hasWebGl } from "../../plot/webgl.js";
import type { Shown } from "../../state/answers.js";
import { fetchAnswer, useAnswer } from "../../state/answers.js";
import { selectedItems, toggled } from "../../state/selection.js";
import { settings } from "../../state/settings.js";
import { seen } from "../../state/timing.js";
import type { MenuOption } from "../../views/parts/controls.js";
import { Check, Select } from "../../views/parts/controls.js";
import { current, useDerived } from "../../views/parts/current.js";
import { Plot } from "../../views/parts/plot.js";
import { TableCard } from "../../views/parts/table.js";
import { itemName, itemsFigure, profilesFigure } from "./item-figures.js";

const MOST_PROFILES = 8;

const toggle = (name: string): void => {
  selectedItems.value = toggled(selectedItems.value, name);
};
const allItems = async (): Promise<Table> => itemScoresTable(await fetchAnswer("itemScores"));

function Search(): JSX.Element {
  const [query, setQuery] = useState("");
  const found = current(useAnswer("findItems", { when: query.trim() !== "" }, query, 8));
  return (
    <div class="row">
      <input
        type="search"
        aria-label="Find an item"
        placeholder="Find an item or gene symbol"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {found?.map((item) => (
        <button
          type="button"
          key={item.name}
          aria-pressed={selectedItems.value.includes(item.name)}
          onClick={() => toggle(item.name)}
        >
          {itemName(item)}
        </button>
      ))}
      {found?.length === 0 && <small role="status">No item matches.</small>}
      {selectedItems.value.length > 0 && (
        <button type="button" onClick={() => (selectedItems.value = [])}>
          Clear the {selectedItems.value.length} picked
        </button>
      )}
    </div>
  );
}

export function Items({ scene }: { scene: Shown<Scene> }): JSX.Element {
  const [withSamples, setWithSamples] = useState(true);
  const [wantedAxis, setAxis] = useState(0);
  const count = axesToShow(scene.value?.pca);
  const axis = Math.min(wantedAxis, count - 1);
  const [x, y] = axisPair(count, settings.value);
  const when = scene.fresh;
  const points = useAnswer("itemPoints", { when }, x, y ?? count, hasWebGl() ? 12_000 : 1_500);
  const top = useAnswer("topItems", { when }, axis, 100);
  const picked = selectedItems.value;
  // Until the user picks, the axis's strongest items stand in.
  const shown = picked.length > 0 ? picked : (top.value?.items.slice(0, 3).map(({ name }) => name) ?? []);
  const profiles = useAnswer("profiles", { when: when && top.fresh }, shown.slice(0, MOST_PROFILES));
  const profileFigure = useDerived([scene, profiles], [shown.length], ({ data, settings: now }, result) => {
    const figure = profilesFigure(data, now, result);
    const which =
      picked.length === 0
        ? ` of the top items on ${axisName(axis)}`
        : picked.length > MOST_PROFILES
          ? ` of ${MOST_PROFILES} of the ${picked.length} picked items`
          : "";
    return { ...figure, title: figure.title + which };
  });
  return (
    <>
      <Search />
      <div class="cards">
        <Plot
          figure={useDerived([scene, points], [picked, withSamples], (value, items) =>
            itemsFigure(value, items, picked, withSamples),
          )}
          selection={selectedItems}
          whole={allItems}
          onDrawn={() => seen("pca")}
        />
        <Plot
          figure={profileFigure}
          whole={
            picked.length > MOST_PROFILES && scene.value ? () => allProfiles(scene.value as Scene, picked) : undefined
          }
        />
      </div>
      <div class="row">
        <Check label="Draw the samples with the items" value={withSamples} onChange={setWithSamples} />
        <Select
          label="Top items of"
          value={axis}
          options={Array.from({ length: count }, (_, k): MenuOption<number> => [k, axisName(k)])}
          onChange={setAxis}
        />
      </div>
      <TableCard
        title={`Top items on ${axisName(axis)}`}
        table={useDerived([top], [], itemScoresTable)}
        whole={allItems}
        picking={{ picked, toggle }}
      />
    </>
  );
}

async function allProfiles({ data, settings: now }: Scene, names: string[]): Promise<Table> {
  return profilesTable(data, await fetchAnswer("profiles", names), now.pca.group);
}
