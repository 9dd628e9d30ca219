// Numbers and lists in sentences.

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Never rounds a part to "0%" or "100%". */
export function percent(share: number): string {
  const value = 100 * share;
  if (value > 0.005 && value < 0.1) return "<0.1%";
  return `${(value < 10 && value >= 0.1) || (value > 99 && value < 99.95) ? value.toFixed(1) : Math.round(value)}%`;
}

const lists = new Intl.ListFormat("en-GB");

export const allOf = (names: string[]): string => lists.format(names);

export const anyOf = (names: string[]): string => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);

export const listed = (names: string[]): string =>
  allOf(names.length > 8 ? [...names.slice(0, 7), `${names.length - 7} more`] : names);

export const quoted = (names: string[]): string =>
  names
    .slice(0, 8)
    .map((name) => `"${name}"`)
    .join(", ") + (names.length > 8 ? ` and ${names.length - 8} more` : "");

/** The values that are there, from a list written with conditions. */
export const given = <Value>(...values: (Value | false | null | undefined)[]): Value[] =>
  values.filter((value): value is Value => Boolean(value));

export const pValue = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${Number(p.toPrecision(2))}`);

export const axisName = (axis: number): string => `sPC${axis + 1}`;
