// The report: everything that was found and done, in one file.

import { InputError } from "../../../wasm/engine/errors.js";
import { featureNamed } from "../../../wasm/engine/features/index.js";
import { textsOf } from "../../../wasm/engine/messages.js";
import { given } from "../../../wasm/engine/present/format.js";
import type { Section } from "../../../wasm/engine/present/section.js";
import { methods, VERSION } from "../../../wasm/engine/present/section.js";
import type { Figure } from "../../figures/figure.js";
import { toSvg } from "../../plot/adapter.js";
import type { Snapshot } from "../../state/answers.js";
import { snapshot } from "../../state/answers.js";
import { settingsText } from "../../state/saved.js";
import { Html, html, list, page, table } from "./html.js";
import type { Part } from "./sections.js";
import { isWanted } from "./sections.js";

async function drawn(figures: Figure[]): Promise<Html[]> {
  const all: Html[] = [];
  for (const figure of figures)
    all.push(
      html`<figure>${new Html(await toSvg(figure))}<figcaption><strong>${figure.title}.</strong> ${figure.caption}</figcaption></figure><details><summary>Its numbers</summary>${table(figure.table())}</details>`,
    );
  return all;
}

async function written(
  { name, illustration }: Part,
  { ask, settings }: Snapshot,
): Promise<{ body: Html; section?: Section } | null> {
  const { title, present } = featureNamed(name);
  try {
    const result = await ask("result", name, { chance: true, figures: true });
    if (!result) return null;
    const section = present(result);
    const figures = await drawn(illustration?.figures(result as never, settings) ?? []);
    const tables = section.summary.map((each) => html`${each.title && html`<h3>${each.title}</h3>`}${table(each)}`);
    return {
      section,
      body: html`<h2>${title}</h2><p>${section.findings.join(" ")}</p>${list(textsOf(section.notes))}${figures}${tables}`,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { body: html`<h2>${title}</h2><p>Not run: ${error.message}</p>` };
  }
}

export async function writeReport(parts: Part[]): Promise<string> {
  const wanted = parts.filter(isWanted);
  const work = await snapshot();
  const stamped = await work.ask("checksums");
  const done = [];
  for (const part of wanted) done.push(...given(await written(part, work)));
  const sections = given(...done.map(({ section }) => section));
  const { paragraph, citations } = methods(sections);
  return page(
    "DesignPCA report",
    html`<p>Made with DesignPCA ${VERSION} on ${new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}.</p>
${list(sections.flatMap(({ findings }) => findings.slice(0, 1)))}
${done.map(({ body }) => body)}
<h2>Methods</h2><p>${paragraph}</p>${list(citations)}
<h2>Files and settings</h2>${table({ name: "files", columns: ["file", "SHA-256"], rows: stamped.map(({ name, sha256 }) => [name, sha256]) })}
<details><summary>The settings. Saved as a .json file, this text restores the analysis.</summary><pre>${await settingsText(work)}</pre></details>`,
  );
}
