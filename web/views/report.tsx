// Taking the work away.
import type { JSX } from "preact";
import { methods } from "../../wasm/engine/output/methods.js";
import { writeReport } from "../report/write.js";
import { useAnswer } from "../state/answers.js";
import { download } from "../state/downloads.js";
import { axesFile } from "../state/files.js";
import { notice } from "../state/place.js";
import { loadSettings, saveAxes, saveSettings } from "../state/saved.js";
import { settings } from "../state/settings.js";
import { Action, OpenFile } from "./parts/controls.js";
import { current } from "./parts/current.js";
import { Finding, Layout, Notes, type ViewProps } from "./parts/layout.js";

const saveReport = async (): Promise<void> =>
  download("designpca-report.html", new Blob([await writeReport(settings.value)], { type: "text/html" }));

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notice.value = { text: "The methods paragraph is on the clipboard.", isError: false };
}

export function ReportView({ data }: ViewProps): JSX.Element {
  const answers = { pca: useAnswer("pca"), separation: useAnswer("separation"), pvca: useAnswer("pvca") };
  const projection = useAnswer("projection", { when: axesFile.value !== null });
  const read = current(data);
  const settled =
    read &&
    [...Object.values(answers), ...(axesFile.value ? [projection] : [])].every(({ fresh, error }) => fresh || error);
  const text = settled
    ? methods({
        settings: settings.value,
        data: read,
        pca: current(answers.pca),
        separation: current(answers.separation),
        pvca: current(answers.pvca),
        projection: current(projection),
      })
    : undefined;
  const failures = [
    ...new Set(Object.values(answers).flatMap(({ error }) => (error ? [`Not in the report: ${error}`] : []))),
  ];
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
        <Action run={saveAxes} disabled={!answers.pca.fresh}>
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
