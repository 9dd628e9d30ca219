// What each command computes, as JSON, as text and as tables.
import type { Matrix } from "../built/core.js";
import type { Analysis } from "../engine/analysis.js";
import { InputError } from "../engine/errors.js";
import * as findings from "../engine/output/findings.js";
import type { Run } from "../engine/output/methods.js";
import * as tables from "../engine/output/tables.js";
import { unknownsOf } from "../engine/results/pca.js";
import { nearestGroups } from "../engine/results/projection.js";
import type { Settings } from "../engine/settings.js";
import { fileSource, save } from "./disk.js";
import type { Command, Options } from "./options.js";
import { note, plain, tableText } from "./print.js";

/** Each form is made only if it is asked for. */
export interface Output {
  json(): object | Promise<object>;
  text(): string[];
  tables(): tables.Table[] | Promise<tables.Table[]>;
  run?: Run;
}

type Handler = (analysis: Analysis, settings: Settings, options: Options) => Promise<Output>;

const byRow = (matrix: Matrix): number[][] =>
  Array.from(matrix[0] ?? [], (_, i) => matrix.map((column) => column[i] ?? Number.NaN));
const byName = <Value>(names: string[], values: ArrayLike<Value>) =>
  Object.fromEntries(names.map((name, k) => [name, values[k]]));
const records = ({ columns, rows }: tables.Table) => rows.map((cells) => byName(columns, cells));

async function readData(analysis: Analysis, settings: Settings) {
  const data = await analysis.ask("data", settings);
  note(...data.notes, findings.dataFinding(data), ...(await analysis.ask("correctionNotes", settings)));
  return data;
}

const pca: Handler = async (analysis, settings, options) => {
  const data = await readData(analysis, settings);
  const result = await analysis.ask("pca", settings);
  const separation = await analysis.ask("separation", settings);
  const held = await analysis.ask("heldOut", settings);
  const unknowns = unknownsOf(result);
  const classified =
    unknowns.length > 0
      ? [tables.classificationTable(result.samples, result.scores, held.landmarks, held.classification, unknowns)]
      : [];
  const found = await Promise.all((options.item ?? []).map((query) => analysis.ask("findItems", settings, query, 20)));
  note(...(options.item ?? []).flatMap((query, i) => (found[i]?.length ? [] : [`No item matches "${query}".`])));
  const profiles =
    found.flat().length > 0
      ? [
          tables.profilesTable(
            data,
            await analysis.ask(
              "profiles",
              settings,
              found.flat().map(({ name }) => name),
            ),
            settings.pca.group,
          ),
        ]
      : [];
  const top = await analysis.ask("topItems", settings, 0, 10);
  if (options["save-axes"]) {
    const { text, holdsSingleSamples } = await analysis.ask("axesFile", settings);
    await save(options["save-axes"], text);
    if (holdsSingleSamples) note(findings.SINGLE_SAMPLE_WARNING);
  }
  return {
    run: { settings, data, pca: result, separation },
    async json() {
      const items = await analysis.ask("itemScores", settings);
      return {
        ...{
          samples: result.samples,
          items: items.items.map(({ name }) => name),
          singularValues: [...result.singularValues],
          share: [...result.share],
        },
        ...{
          sampleScores: byRow(result.scores),
          itemScores: byRow(items.scores),
          heldOutScores: byRow(held.scores),
          validation: separation,
        },
        unknowns: unknowns.map((i) => result.samples[i]),
        nearestGroup: nearestGroups(held.landmarks, held.classification).filter((_, i) => unknowns.includes(i)),
        profiles: profiles[0] && records(profiles[0]),
      };
    },
    text: () => [
      plain(findings.separationFinding(separation, settings)),
      tableText({ ...tables.axesTable(result), rows: tables.axesTable(result).rows.slice(0, 6) }),
      ...(held.landmarks.groups.length > 0
        ? [tableText(tables.landmarksTable(held.landmarks, 3))]
        : [tableText(tables.scoresTable("", data, result.scores.slice(0, 3)))]),
      `Top items on the first axis:\n${tableText(tables.itemScoresTable(top))}`,
      ...[...classified, ...profiles].map((table) => tableText(table, 7)),
    ],
    tables: async () => [
      tables.axesTable(result),
      tables.scoresTable("sample-scores", data, result.scores),
      ...(settings.pca.group === null ? [] : [tables.scoresTable("held-out-scores", data, held.scores)]),
      tables.itemScoresTable(await analysis.ask("itemScores", settings)),
      ...classified,
      ...profiles,
    ],
  };
};

const project: Handler = async (analysis, settings, options) => {
  if (!options.axes) throw new InputError('"project" needs the axes file (--axes FILE).');
  await analysis.setAxes(fileSource(options.axes));
  const { samples, scores, landmarks, classification, nearestGroup, coverage, notes, readingNotes } =
    await analysis.ask("projection", settings);
  note(...readingNotes, ...notes);
  const table = tables.classificationTable(samples, scores, landmarks, classification);
  return {
    json: () => ({
      samples,
      sampleScores: byRow(scores),
      nearestGroup,
      distance: [...classification.distance],
      coverage: [...coverage],
    }),
    text: () => [
      ...(landmarks.groups.length > 0 ? [plain(findings.classificationFinding(nearestGroup))] : []),
      tableText(table, 7),
    ],
    tables: () => [table],
  };
};

const pvca: Handler = async (analysis, settings, options) => {
  const data = await readData(analysis, settings);
  const result = await analysis.ask("pvca", settings);
  const { terms, classic, whole, dropped, leftOut } = result;
  const unknown = options.without?.find(
    (term) => !result.switches.some((name) => [name, name.split(":").reverse().join(":")].includes(term)),
  );
  if (unknown !== undefined)
    throw new InputError(
      `The model has no term "${unknown}" to switch off. Its terms are ${result.switches.join(", ")}.`,
    );
  note(...findings.varianceNotes(result));
  for (const { name, type } of data.columns)
    if (type === "covariate" && terms.includes(name))
      note(`"${name}" enters as a slope. If its numbers are labels, add --type "${name}=factor".`);
  const chance = options.chance ? await analysis.ask("chance", settings) : undefined;
  const perItem = options["per-item"] ? await analysis.ask("perItem", settings) : undefined;
  const curve = options["by-threshold"]
    ? [tables.thresholdTable(terms, await analysis.ask("thresholdCurve", settings))]
    : [];
  if (perItem) note(...findings.perItemNotes(perItem));
  return {
    run: { settings, data, pvca: result },
    json: () => ({
      ...{
        components: classic?.components ?? 0,
        covered: classic?.covered ?? 0,
        classic: classic && byName(terms, classic.shares),
        whole: byName(terms, whole.shares),
      },
      ...{ dropped, leftOut, factors: whole.factors, converged: whole.converged && !classic?.unconverged.length },
      perComponent:
        classic &&
        byRow(classic.perComponent).map((shares, k) => ({
          weight: classic.weights[k],
          criterion: classic.criteria[k],
          shares: byName(terms, shares),
        })),
      chance: chance && {
        whole: byName(terms.slice(0, -1), chance.whole),
        classic: chance.classic.length > 0 ? byName(terms.slice(0, -1), chance.classic) : null,
      },
      perItem: perItem && {
        items: perItem.items.map(({ name }) => name),
        shares: byName(
          terms,
          perItem.shares.map((term) => [...term]),
        ),
      },
      byThreshold: curve[0] && records(curve[0]),
    }),
    text: () => [
      plain(findings.varianceFinding(result)),
      tableText(tables.varianceTable(result, chance)),
      findings.coverageFinding(result),
      ...(perItem ? [`Shares of single items:\n${tableText(tables.perItemSpreadTable(perItem))}`] : []),
      ...curve.map((table) => tableText(table)),
    ],
    tables: () => [
      tables.varianceTable(result, chance),
      ...(classic ? [tables.componentsTable(terms, classic)] : []),
      ...(perItem ? [tables.perItemTable(perItem)] : []),
      ...curve,
    ],
  };
};

const design: Handler = async (analysis, settings) => {
  const data = await readData(analysis, settings);
  const pairs = await analysis.ask("design", settings);
  const outliers = await analysis.ask("outliers", settings);
  const quality = await analysis.ask("quality", settings);
  const levelsOf = (name: string) =>
    data.columns.find((column) => column.name === name && column.type === "factor")?.levels.length ??
    Number.POSITIVE_INFINITY;
  const crossed = pairs.filter(({ first, second }) => levelsOf(first) * levelsOf(second) <= 2000);
  const crossTables = await Promise.all(
    crossed.map(async (pair) =>
      tables.crossTable(data, pair, await analysis.ask("crossTable", settings, pair.first, pair.second)),
    ),
  );
  const main = findings.mainPair(pairs, settings);
  const rest = [
    tables.qualityTable(data, quality),
    tables.explainedTable(quality),
    ...tables.missingByBatchTables(data, quality, settings.correct.batch),
  ];
  return {
    run: { settings, data },
    json: () => ({
      ...{
        samples: data.samples,
        columns: data.columns.map(({ name, type, levels }) => ({ name, type, levels })),
        pairs,
        crossTables,
      },
      outliers: {
        flagged: outliers.flagged.map((i) => data.samples[i]),
        distances: [...outliers.distances],
        limit: outliers.limit,
      },
      ...Object.fromEntries(rest.map((table) => [table.name, records(table)])),
    }),
    text: () => [
      ...(main
        ? [
            plain(findings.pairFinding(main)),
            ...crossTables.filter((_, i) => crossed[i] === main).map((table) => tableText(table)),
            tableText(tables.designTable(pairs)),
          ]
        : []),
      plain(`${findings.outlierFinding(outliers, data.samples)} ${findings.OUTLIER_RULE}`),
      tableText(tables.explainedTable(quality), 7),
    ],
    tables: () => [
      ...[
        tables.designTable(pairs),
        tables.outliersTable(data, outliers),
        tables.correlationTable(data, quality),
        ...rest,
      ],
      ...crossTables.map((table, i) => ({ ...table, name: `${table.name}-${i + 1}` })),
    ],
  };
};

export const analyses: Record<Command, Handler> = { pca, project, pvca, design };
