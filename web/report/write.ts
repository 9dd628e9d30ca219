// The report: everything that was found and done, in one file.
import type { Settings } from "../../wasm/engine/index.js";
import * as findings from "../../wasm/engine/output/findings.js";
import { methods, type Run, VERSION } from "../../wasm/engine/output/methods.js";
import { writeSettingsFile } from "../../wasm/engine/output/settings-file.js";
import * as tables from "../../wasm/engine/output/tables.js";
import { unknownsOf } from "../../wasm/engine/results/pca.js";
import { comparedSettings } from "../../wasm/engine/settings.js";
import { classificationFigure } from "../figures/classification.js";
import { crossTableFigure } from "../figures/design.js";
import type { Figure } from "../figures/figure.js";
import { outliersFigure } from "../figures/quality.js";
import { lookOf } from "../figures/samples.js";
import { fittedFigure, heldOutFigure, sharesFigure } from "../figures/scores.js";
import { classicFigure, correctionFigures, wholeFigure } from "../figures/variance.js";
import { toSvg } from "../plot/adapter.js";
import { fetchAnswer, fileKey } from "../state/answers.js";
import { axesFile } from "../state/files.js";
import { Html, html, list, page, table } from "./html.js";

async function figures(...all: (Figure | false | null | undefined)[]): Promise<Html[]> {
  const drawn: Html[] = [];
  for (const figure of all)
    if (figure)
      drawn.push(
        html`<figure>${new Html(await toSvg(figure))}<figcaption><strong>${figure.title}.</strong> ${figure.caption}</figcaption></figure><details><summary>Its numbers</summary>${table(figure.table())}</details>`,
      );
  return drawn;
}

async function design({ settings, data }: Run): Promise<Html> {
  const pairs = await fetchAnswer("design", settings);
  const outliers = await fetchAnswer("outliers", settings);
  const pair = findings.mainPair(pairs, settings);
  const tabulable =
    pair &&
    [pair.first, pair.second].every((name) =>
      data.columns.some((column) => column.name === name && column.type === "factor" && column.levels.length <= 100),
    );
  return html`<p>${pair && findings.pairFinding(pair)} ${findings.outlierFinding(outliers, data.samples)}</p>${pair && table(tables.designTable(pairs))}${await figures(
    tabulable && crossTableFigure(data, pair, await fetchAnswer("crossTable", settings, pair.first, pair.second)),
    !Number.isNaN(outliers.limit) && outliersFigure(data, lookOf(data, settings), outliers),
  )}`;
}

async function pca(run: Run): Promise<Html> {
  const { settings, data } = run;
  run.pca = await fetchAnswer("pca", settings);
  run.separation = await fetchAnswer("separation", settings);
  const scene = { data, settings, pca: run.pca };
  const held = settings.pca.group !== null && (await fetchAnswer("heldOut", settings));
  const unknowns = unknownsOf(run.pca);
  return html`<p>${findings.separationFinding(run.separation, settings)}</p>${await figures(
    fittedFigure(scene),
    held && heldOutFigure(scene, held),
    sharesFigure(scene),
    held && unknowns.length > 0 && classificationFigure({ ...held, ...run.pca, unknowns }, settings),
  )}<h3>Top items on the first axis</h3>${table(tables.itemScoresTable(await fetchAnswer("topItems", settings, 0, 20)))}`;
}

async function variance(run: Run): Promise<Html> {
  const result = await fetchAnswer("pvca", run.settings);
  run.pvca = result;
  const chance = await fetchAnswer("chance", run.settings);
  return html`<p>${findings.varianceFinding(result)} ${findings.coverageFinding(result)}</p>${list(findings.varianceNotes(result))}${await figures(
    wholeFigure(result, chance),
    result.classic && classicFigure(result, result.classic, chance),
  )}`;
}

async function correction({ settings }: Run): Promise<Html> {
  const { before, after } = comparedSettings(settings);
  const [was, is] = [await fetchAnswer("pvca", before), await fetchAnswer("pvca", after)];
  return html`<p>${findings.correctionFinding(settings.correct.batch ?? "", was, is)} The other sections show the corrected data.</p>${list(await fetchAnswer("correctionNotes", settings))}${await figures(...correctionFigures(was, is))}`;
}

async function projection(run: Run): Promise<Html> {
  const { settings } = run;
  const result = await fetchAnswer("projection", settings);
  run.projection = result;
  return html`<p>On the axes in ${result.axesName}. ${result.landmarks.groups.length > 0 && findings.classificationFinding(result.nearestGroup)}</p>${list(result.notes)}${await figures(
    classificationFigure({ ...result, unknowns: result.samples.map((_, i) => i) }, settings),
  )}`;
}

export async function writeReport(settings: Settings): Promise<string> {
  const chosen = fileKey();
  const run: Run = { settings, data: await fetchAnswer("data", settings) };
  const files = await fetchAnswer("checksums", settings);
  const parts = [
    settings.correct.method !== "none" && ["Correction", correction],
    ["Design", design],
    ["PCA", pca],
    ["Variance", variance],
    axesFile.value && ["Projection", projection],
  ] as const;
  const sections: Html[] = [];
  for (const [title, write] of parts.filter(Array.isArray) as [string, (run: Run) => Promise<Html>][])
    sections.push(
      html`<h2>${title}</h2>${await write(run).catch((error: Error) => html`<p>Not run: ${error.message}</p>`)}`,
    );
  if (fileKey() !== chosen) throw new Error("The files changed meanwhile, so no report was written.");

  const { paragraph, citations } = methods(run);
  const { exclude } = settings.input;
  const summary = [
    settings.correct.method !== "none" &&
      `Every finding below is of data that were corrected for ${settings.correct.batch}. The section Correction has the shares before that.`,
    run.separation && findings.separationFinding(run.separation, settings),
    run.pvca && findings.varianceFinding(run.pvca),
  ];
  return page(
    "DesignPCA report",
    html`<p>Made with DesignPCA ${VERSION} on ${new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}.</p>
${list(summary.filter((line) => typeof line === "string"))}
<h2>Data</h2><p>${findings.dataFinding(run.data)}</p>${list(run.data.notes)}
<h3>Exclusions</h3>${exclude.length > 0 ? list(exclude) : html`<p>No sample was excluded.</p>`}
${sections}
<h2>Methods</h2><p>${paragraph}</p>${list(citations)}
<h2>Files and settings</h2>${table({ name: "files", columns: ["file", "SHA-256"], rows: files.map(({ name, sha256 }) => [name, sha256]) })}
<details><summary>The settings. Saved as a .json file, this text restores the analysis.</summary><pre>${writeSettingsFile({ files, settings })}</pre></details>`,
  );
}
