// What the user changed in the sample sheet, so that the report can say it.

import type { Message, TextColumn } from "../../../built/core.js";
import { say } from "../../messages.js";
import { given } from "../../present/format.js";

const MOST_SPELLED_OUT = 5;

/** The editor moves no row and no column, so cells are compared by their places. */
export function sheetEdits(original: TextColumn[] | undefined, typed: TextColumn[]): Message[] {
  if (!original || original[0]?.cells.length !== typed[0]?.cells.length) return [say("sheetTyped")];
  const added = typed.slice(original.length).map(({ name }) => name);
  const changes = original.flatMap((before, j) => {
    const { name, cells } = typed[j] ?? before;
    const rows = [...cells.keys()].filter((i) => cells[i] !== before.cells[i]);
    const sample = (i: number) => original[0]?.cells[i] ?? "";
    return [
      ...given(name !== before.name && say("headingRenamed", before.name, name)),
      ...(rows.length > MOST_SPELLED_OUT
        ? [say("cellsEdited", name, rows.map(sample))]
        : rows.map((i) => say("cellEdited", sample(i), name, before.cells[i] ?? "", cells[i] ?? ""))),
    ];
  });
  return [...changes, ...given(added.length > 0 && say("columnsAdded", added))];
}
