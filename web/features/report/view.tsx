import type { JSX } from "preact";
import { featureNamed } from "../../../wasm/engine/features/index.js";
import { given } from "../../../wasm/engine/present/format.js";
import { methods } from "../../../wasm/engine/present/section.js";
import { useAnswer } from "../../state/answers.js";
import { download } from "../../state/downloads.js";
import { notice } from "../../state/place.js";
import { loadSettings, saveAxes, saveSettings } from "../../state/saved.js";
import { Action, OpenFile } from "../../views/parts/controls.js";
import { Finding, Layout, Notes } from "../../views/parts/layout.js";
import type { View } from "../view.js";
import { isWanted, partsOf } from "./sections.js";
import { writeReport } from "./write.js";

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notice.value = { text: "The methods paragraph is on the clipboard.", isError: false };
}

export function ReportView({ views }: { views: View[] }): JSX.Element {
  const parts = partsOf(views);
  const answers = parts
    .map((part) => ({ part, ...useAnswer("result", { when: isWanted(part) }, part.name, {}) }))
    .filter(({ part }) => isWanted(part));
  const text =
    answers.every(({ fresh, error }) => fresh || error) &&
    methods(
      answers.flatMap(({ part, value, fresh }) => (fresh && value ? [featureNamed(part.name).present(value)] : [])),
    );
  const failures = answers.flatMap(({ part, error }) =>
    given(error && `${featureNamed(part.name).title} was not run: ${error.text}`),
  );
  const hasAxes = answers.some(({ part, fresh }) => part.name === "pca" && fresh);
  const saveReport = async () =>
    download("designpca-report.html", new Blob([await writeReport(parts)], { type: "text/html" }));
  const panel = (
    <>
      <div class="field">
        <Action class="primary" run={saveReport}>
          Download the report
        </Action>
        <small>
          One HTML file with the findings, figures, tables, settings and checksums. It opens anywhere, offline.
        </small>
      </div>
      <div class="field">
        <Action run={saveSettings}>Save the settings</Action>
        <OpenFile label="Open a settings file" onFile={loadSettings} />
        <small>With the same files, it gives the same numbers, here or through the command.</small>
      </div>
      <div class="field">
        <Action run={saveAxes} disabled={!hasAxes}>
          Save the axes
        </Action>
        <small>To place new samples on them later.</small>
      </div>
    </>
  );
  return (
    <Layout panel={panel}>
      <Finding
        text={text && "This paragraph describes exactly what was run, and follows every change of the settings."}
        waiting="Finishing the analyses…"
      />
      <Notes notes={failures} />
      {text && (
        <section class="card prose">
          <div class="card-head">
            <h2>Methods</h2>
            <Action run={() => copy([text.paragraph, ...text.citations].join("\n\n"))}>Copy</Action>
          </div>
          <p>{text.paragraph}</p>
          <h3>References</h3>
          <Notes notes={text.citations} />
        </section>
      )}
    </Layout>
  );
}
