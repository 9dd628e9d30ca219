// Small seeded studies, as files.

export function random(seed) {
  let state = seed * 2654435761 + 1;
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const below = (count) => Math.floor(uniform() * count);
  const shuffled = (list) =>
    list
      .map((each) => [uniform(), each])
      .sort((a, b) => a[0] - b[0])
      .map(([, each]) => each);
  return { uniform, normal, below, shuffled, pick: (list) => list[below(list.length)] };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const repeated = (levels, counts) => levels.flatMap((level, k) => times(counts[k] ?? counts, () => level));

/** Items x samples: noise, plus for each of `effects`' columns a normal effect of that size. */
export function simulated(sheet, effects, items, seed = 1) {
  const { normal } = random(seed);
  const samples = Object.values(sheet)[0].length;
  const values = times(items, () => {
    const row = times(samples, () => 8 + normal());
    for (const [column, size] of Object.entries(effects)) {
      const byLevel = new Map([...new Set(sheet[column])].map((level) => [level, size * normal()]));
      for (const [j, level] of sheet[column].entries()) row[j] += byLevel.get(level);
    }
    return row.map((value) => Math.round(value * 1e4) / 1e4);
  });
  return { values, sheet };
}

export const tsv = (rows) => `${rows.map((cells) => cells.map((cell) => cell ?? "NA").join("\t")).join("\n")}\n`;

export function grids({
  values,
  sheet,
  samples = values[0].map((_, j) => `S${j + 1}`),
  items = values.map((_, i) => `g${i + 1}`),
}) {
  const columns = Object.keys(sheet ?? {});
  return {
    expression: [["id", ...samples], ...values.map((row, i) => [items[i], ...row])],
    experiment: sheet && [
      ["sample", ...columns],
      ...samples.map((name, j) => [name, ...columns.map((column) => sheet[column][j])]),
    ],
  };
}

export function texts(study) {
  const { expression, experiment } = grids(study);
  return { expression: tsv(expression), experiment: experiment && tsv(experiment) };
}

/** Some of a study's samples, under their names. */
export function someSamples(study, chosen) {
  const pick = (list) => chosen.map((j) => list[j]);
  const sheet =
    study.sheet && Object.fromEntries(Object.entries(study.sheet).map(([name, cells]) => [name, pick(cells)]));
  return {
    ...study,
    values: study.values.map(pick),
    sheet,
    samples: pick(study.samples ?? study.values[0].map((_, j) => `S${j + 1}`)),
  };
}

export const parseTsv = (text) =>
  text
    .replace("\uFEFF", "")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));

/** The largest difference between nested lists of numbers. A missing value equals only another. */
export function gap(a, b) {
  if (typeof a === "object" && a !== null)
    return a.length === b?.length
      ? Array.from(a).reduce((most, each, i) => Math.max(most, gap(each, b[i])), 0)
      : Number.POSITIVE_INFINITY;
  const [lacksA, lacksB] = [a, b].map((value) => typeof value !== "number" || Number.isNaN(value));
  if (lacksA || lacksB) return lacksA && lacksB ? 0 : Number.POSITIVE_INFINITY;
  return Math.abs(a - b);
}

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Eight patients within two groups, each measured in three batches. */
export const patientSheet = {
  group: repeated(["control", "treated"], 12),
  patient: repeated(
    times(8, (i) => `p${i}`),
    3,
  ),
  batch: times(24, (j) => `b${j % 3}`),
  sex: times(24, (j) => "FM"[Math.floor(j / 3) % 2]),
};
