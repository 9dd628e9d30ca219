// A figure in its card: the plot, the table behind it, and its downloads.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Table } from "../../../wasm/engine/present/table.js";
import type { Figure } from "../../figures/figure.js";
import { draw, erase, type OnPick, toPng, toSvg } from "../../plot/adapter.js";
import type { Shown } from "../../state/answers.js";
import { download, downloadTable } from "../../state/downloads.js";
import { nextTask } from "../../state/next-task.js";
import { dark, reportFailure } from "../../state/place.js";
import { toggled } from "../../state/selection.js";
import { Action } from "./controls.js";
import { DataTable } from "./table.js";

let queue: Promise<unknown> = Promise.resolve();

/** One drawing at a time, each in a task of its own: the page stays responsive, and the engine gets its next job first. */
function inTurn(work: () => Promise<void> | void): void {
  queue = queue.then(nextTask).then(work).catch(reportFailure);
}

interface Props {
  figure: Shown<Figure>;
  /** What to say until there is a figure. */
  waiting?: string;
  /** The names that clicks and lassos change. */
  selection?: Signal<string[]>;
  /** Gets the name of a clicked mark, or of a clicked row of the table. */
  onClick?(name: string): void;
  onDrawn?(): void;
  /** The table to download, if it is longer than the figure's own. */
  whole?(): Promise<Table>;
}

function Canvas({
  figure,
  selection,
  onClick,
  onDrawn,
}: Pick<Props, "selection" | "onClick"> & { figure: Figure; onDrawn(figure: Figure): void }): JSX.Element {
  const click = useRef(onClick);
  click.current = onClick;
  const element = useRef<HTMLDivElement>(null);
  const isDark = dark.value;
  useLayoutEffect(() => {
    const target = element.current as HTMLDivElement;
    const pick: OnPick = (names, isClick) => {
      if (isClick && names[0] !== undefined) click.current?.(names[0]);
      if (selection)
        selection.value = isClick ? names.slice(0, 1).reduce(toggled, selection.value) : [...new Set(names)];
    };
    let width = 0;
    let live = true;
    const redraw = () =>
      inTurn(async () => {
        if (!live || width === target.clientWidth) return;
        width = target.clientWidth;
        await draw(target, figure, isDark, pick);
        if (live) onDrawn(figure);
      });
    target.style.height = `${figure.height}px`;
    redraw();
    const observer = new ResizeObserver(redraw);
    observer.observe(target);
    return () => {
      live = false;
      observer.disconnect();
    };
  }, [figure, isDark]);
  useLayoutEffect(() => {
    const target = element.current as HTMLDivElement;
    return () => inTurn(() => erase(target));
  }, []);
  return <div ref={element} class="plot" />;
}

export function Plot({
  figure: { value: figure, fresh, error },
  waiting = "Working…",
  selection,
  onClick,
  onDrawn,
  whole,
}: Props): JSX.Element | null {
  const [drawn, setDrawn] = useState<Figure | null>(null);
  const [showTable, setShowTable] = useState(false);
  const table = useMemo(() => (showTable ? figure?.table() : undefined), [figure, showTable]);
  const isCurrent = fresh && drawn === figure;
  useLayoutEffect(() => {
    if (isCurrent) onDrawn?.();
  }, [isCurrent, figure]);
  if (!figure)
    return fresh ? null : (
      <div class="card empty" aria-busy={!error}>
        {error?.text ?? waiting}
      </div>
    );

  const { title, caption } = figure;
  const downloads = {
    SVG: async () => download(`${figure.table().name}.svg`, new Blob([await toSvg(figure)], { type: "image/svg+xml" })),
    PNG: async () => download(`${figure.table().name}.png`, await toPng(figure)),
    TSV: async () => downloadTable(whole ? await whole() : figure.table()),
  };
  const picking = onClick
    ? { picked: [], toggle: onClick }
    : selection && {
        picked: selection.value,
        toggle: (name: string) => (selection.value = toggled(selection.value, name)),
      };
  return (
    <figure class={isCurrent ? "card" : "card stale"} aria-busy={!isCurrent} aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        <button
          type="button"
          aria-label={`${title}: table`}
          aria-pressed={showTable}
          onClick={() => setShowTable(!showTable)}
        >
          Table
        </button>
        {Object.entries(downloads).map(([type, run]) => (
          <Action key={type} disabled={!fresh} aria-label={`${title}: ${type}`} run={run}>
            {type}
          </Action>
        ))}
      </div>
      <Canvas figure={figure} selection={selection} onClick={onClick} onDrawn={setDrawn} />
      {table && <DataTable table={table} label={title} picking={picking} />}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
