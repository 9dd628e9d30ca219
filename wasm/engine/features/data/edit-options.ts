// What the user changes about the sheet's columns. The core applies these in this order.

import type { ColumnType, Edits, SomeLevels } from "../../../built/core.js";
import type { Field } from "../../settings/field.js";
import type { Declared } from "../../settings/kinds.js";
import { isNames, list, readOneOf } from "../../settings/kinds.js";
import { readList } from "../../settings/sheet-kinds.js";

/** "COLUMN=REST", at the last equals sign. */
export function readPair(text: string): [column: string, rest: string] {
  const at = text.lastIndexOf("=");
  return [text.slice(0, Math.max(at, 0)), text.slice(at + 1)];
}

/** "COLUMN:LEVEL=REST" */
function readLevel(text: string): [column: string, level: string, rest: string] {
  const [start, rest] = readPair(text);
  const at = start.indexOf(":");
  return at < 0 ? [start, "selected", rest] : [start.slice(0, at), start.slice(at + 1), rest];
}

const ORDER: (keyof Edits)[] = ["marks", "renamings", "orders", "types", "technical", "only"];

function edit<Name extends keyof Edits>(
  name: Name,
  isValid: (part: Record<string, unknown>) => boolean,
  takes: string,
  read: (text: string, flag: string) => Edits[Name][number],
  declared: Declared<Edits[Name][number][]>,
): Field<Edits[Name][number][]> {
  return list((part) => typeof Object(part).column === "string" && isValid(Object(part)), takes, read, {
    ...declared,
    check(chosen, { pipeline, whole, of, each }) {
      const earlier = Object.fromEntries(
        ORDER.slice(0, ORDER.indexOf(name)).map((other) => [other, of<unknown>(editFields[other])]),
      );
      const accepted: typeof chosen = [];
      each(chosen, (part) => {
        const follows = { ...part, column: pipeline.files.renamed.get(part.column) ?? part.column };
        pipeline.core.tryEdits(whole().value, { ...earlier, [name]: [...accepted, follows] } as Edits);
        accepted.push(follows);
      });
      return accepted;
    },
  });
}

const TYPES: ColumnType[] = ["factor", "covariate", "identifier"];
const isText = (value: unknown): boolean => typeof value === "string";

function readSomeLevels(text: string): SomeLevels {
  const [column, levels] = readPair(text);
  return { column, levels: readList([levels]) };
}

export const editFields: { [Name in keyof Edits]: Field<Edits[Name][number][]> } = {
  marks: edit(
    "marks",
    ({ level, samples }) => isText(level) && isNames(samples),
    "COLUMN:LEVEL=S1,S2",
    (text) => {
      const [column, level, samples] = readLevel(text);
      return { column, level, samples: readList([samples]) };
    },
    { label: "Columns made of samples", help: 'Makes a column in which the other samples are "other".', flag: "mark" },
  ),
  renamings: edit(
    "renamings",
    ({ level, to }) => isText(level) && isText(to),
    "COLUMN:LEVEL=NAME",
    (text) => {
      const [column, level, to] = readLevel(text);
      return { column, level, to };
    },
    { label: "Names of levels", help: "Two levels with one name become one.", flag: "rename" },
  ),
  orders: edit("orders", ({ levels }) => isNames(levels), "COLUMN=A,B", readSomeLevels, {
    label: "Order of levels",
    help: "These come first.",
    flag: "level-order",
  }),
  types: edit(
    "types",
    ({ type }) => TYPES.includes(type as ColumnType),
    `COLUMN=${TYPES.join("|")}`,
    (text, flag) => {
      const [column, type] = readPair(text);
      return { column, type: readOneOf(type, `The type after ${flag} COLUMN=`, TYPES) };
    },
    {
      label: "Types of columns",
      help: "A factor groups the samples, a covariate enters as a slope, and an identifier is not analysed.",
      flag: "type",
      mends: ["slope"],
    },
  ),
  technical: edit(
    "technical",
    ({ technical }) => typeof technical === "boolean",
    "COLUMN=yes|no",
    (text, flag) => {
      const [column, answer] = readPair(text);
      return { column, technical: readOneOf(answer, `The word after ${flag} COLUMN=`, ["yes", "no"]) === "yes" };
    },
    {
      label: "Technical columns",
      help: "They say how the samples were processed, not what they are.",
      flag: "technical",
    },
  ),
  only: edit("only", ({ levels }) => isNames(levels), "COLUMN=A,B", readSomeLevels, {
    label: "Subset",
    help: "Analyses only the samples with these levels.",
    flag: "only",
  }),
};
