// A factor's levels: to rename, merge, order, or analyse alone.
import type { JSX } from "preact";
import type { Column, SomeLevels } from "../../../wasm/engine/index.js";
import { listed } from "../../../wasm/engine/present/format.js";
import { toggled } from "../../state/selection.js";
import { change, settings } from "../../state/settings.js";

const MOST_LEVELS = 60;

const withEntry = (entries: SomeLevels[], column: string, levels: string[] | null): SomeLevels[] => [
  ...entries.filter((each) => each.column !== column),
  ...(levels ? [{ column, levels }] : []),
];

export function Levels({ column: { name, levels } }: { column: Column }): JSX.Element {
  const { renamings, orders, only } = settings.value.input;
  const rename = (level: string, to: string) => {
    if (to === "" || to === level) return;
    const follow = (entries: SomeLevels[]) =>
      entries.map((each) =>
        each.column === name
          ? { ...each, levels: [...new Set(each.levels.map((old) => (old === level ? to : old)))] }
          : each,
      );
    change({
      input: { renamings: [...renamings, { column: name, level, to }], orders: follow(orders), only: follow(only) },
    });
  };
  const moveUp = (k: number) =>
    change({
      input: { orders: withEntry(orders, name, levels.toSpliced(k - 1, 2, levels[k] ?? "", levels[k - 1] ?? "")) },
    });
  const keep = (kept: string[]) => change({ input: { only: withEntry(only, name, kept) } });
  const summary = `${levels.length}: ${listed(levels)}`;
  if (levels.length > MOST_LEVELS) return <>{summary}</>;
  return (
    <details>
      <summary>{summary}</summary>
      <div class="levels">
        <small>Give two levels one name to merge them.</small>
        {levels.map((level, k) => (
          <div class="row" key={level}>
            <input
              type="text"
              aria-label={`Name of ${name} ${level}`}
              defaultValue={level}
              onChange={({ currentTarget }) => rename(level, currentTarget.value.trim())}
            />
            <button type="button" disabled={k === 0} aria-label={`Move ${name} ${level} up`} onClick={() => moveUp(k)}>
              ↑
            </button>
            <button
              type="button"
              disabled={levels.length < 2}
              aria-label={`Only ${name} ${level}`}
              onClick={() => keep([level])}
            >
              Only this
            </button>
            <button
              type="button"
              disabled={levels.length < 2}
              aria-label={`Leave out ${name} ${level}`}
              onClick={() => keep(toggled(levels, level))}
            >
              Leave out
            </button>
          </div>
        ))}
      </div>
    </details>
  );
}
