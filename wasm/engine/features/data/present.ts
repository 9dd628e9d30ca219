import type { Column, Message } from "../../../built/core.js";
import type { Code } from "../../messages.js";
import { argumentOf, hasCode, say, textsOf } from "../../messages.js";
import { allOf, counted, given, listed } from "../../present/format.js";
import type { Method, Section, Work } from "../../present/section.js";
import { VERSION } from "../../present/section.js";
import type { NamedColumn } from "../../present/table.js";
import type { DataResult, ItemLabel } from "./results.js";
export function itemColumns(items: ItemLabel[]): NamedColumn[] {
  const names: NamedColumn = ["item", items.map(({ name }) => name)];
  return items.some(({ note }) => note) ? [names, ["annotation", items.map(({ note }) => note)]] : [names];
}

export function sheetColumns(data: DataResult, only?: (string | null)[]): NamedColumn[] {
  const shown = data.columns.filter(({ name, type }) => (only ? only.includes(name) : type !== "identifier"));
  return [
    ["sample", data.samples],
    ...shown.map(({ name, codes, levels }): NamedColumn => [name, codes.map((code) => levels[code] ?? "")]),
  ];
}

export const levelsOf = (columns: Column[], column: string | null): string[] =>
  columns.find(({ name }) => name === column)?.levels ?? [];

export const dataFinding = ({ itemsRead, samples, steps }: DataResult): string =>
  [`Read ${counted(itemsRead, "item")} in ${counted(samples.length, "sample")}.`, ...textsOf(steps)].join(" ");

/** What would change the reading of any plot. */
export const dataCaveats = ({ steps, messages }: DataResult): Message[] => [
  ...steps.filter((step) => step.severity === "step" && !hasCode(step, "untransformed")),
  ...messages.filter(({ severity }) => severity === "warning"),
];

const LEFT_OUT: [Code, string][] = [
  ["excluded", "excluded by choice"],
  ["notInSheet", "left out for lack of a row in the sample sheet"],
  ["notInTable", "listed in the sample sheet, with no measurements"],
  ["emptySamples", "left out for lack of values"],
];

const CITED: Partial<Record<Code, Work>> = { tookCounts: "Robinson and Oshlack 2010", tookKonishi: "Konishi 2004" };

function dataMethods({ items, itemsRead, samples, messages, steps, edits, missing }: DataResult): Method[] {
  const leftOut = LEFT_OUT.flatMap(([code, why]): Method[] => {
    const all = argumentOf(messages, code);
    const who = all.length > 20 ? `${counted(all.length, "sample")} (${listed(all)})` : allOf(all);
    return all.length > 0 ? [[`${who} ${all.length === 1 ? "was" : "were"} ${why}.`]] : [];
  });
  return [
    [
      `${counted(items, "item")}${items < itemsRead ? ` (of ${itemsRead.toLocaleString("en")} read)` : ""} in ${counted(samples.length, "sample")} were analysed with DesignPCA ${VERSION}.`,
    ],
    ...messages.filter((message) => hasCode(message, "flaggedRows", "summaryRows")).map(({ text }): Method => [text]),
    ...leftOut,
    ...edits.map(({ text }): Method => [text]),
    ...steps
      .filter(({ severity }) => severity === "step")
      .map(({ code, text }): Method => [text, ...given(CITED[code as Code])]),
    ...given<Method>(missing > 0 && ["Missing values were set to zero after centring."]),
  ];
}

export function presentData(result: DataResult): Section {
  const { messages, edits, missing, itemsRead, samples } = result;
  return {
    findings: [dataFinding(result)],
    notes: [
      ...messages,
      ...edits,
      missing === 0 ? say("noneMissing") : say("someMissing", missing, missing / itemsRead / samples.length),
    ],
    summary: [],
    tables: () => [],
    methods: dataMethods(result),
  };
}
