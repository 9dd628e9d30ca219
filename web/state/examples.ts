import { batch, signal } from "@preact/signals";
import type { Scenario } from "../../wasm/engine/index.js";
import type { Choices, SettingsPatch } from "../../wasm/engine/settings/settings.js";
import { patched } from "../../wasm/engine/settings/settings.js";
import { choices, replaceChoices, savedChoices } from "./choices.js";
import { chooseFiles, mayDiscard, startOver } from "./files.js";
import { example, linked, reportFailure, view } from "./place.js";
import { request } from "./scheduler.js";

export interface Example {
  id: string;
  title: string;
  about: string;
  /** Unset for the real study. */
  scenario?: Scenario;
  start: SettingsPatch;
  /** Each step shows a view, with the start's settings and its own. */
  steps: { text: string; view: string; patch?: SettingsPatch }[];
}

const COMBAT: SettingsPatch = { correct: { method: "combat" } };

export const EXAMPLES: Example[] = [
  {
    id: "bladder",
    title: "Bladder cancer",
    about:
      "57 arrays in five batches. Real data: Dyrskjøt et al. 2004, from Bioconductor's bladderbatch (Artistic-2.0).",
    start: {},
    steps: [
      {
        view: "overview",
        text: "Tissue and batch both matter, and the two are confounded. The design was read from the sheet.",
      },
      { view: "design", text: "Each column has a role. Open Confounding: most batches hold one kind of tissue." },
      {
        view: "pca",
        text: "The tissues differ even when batch is allowed for. Tick As measured to see the plot without that.",
      },
      {
        view: "variance",
        text: "Part of the variance cannot be told from the batch. Click a bar to see that term's picture.",
      },
      {
        view: "correct",
        text: "ComBat takes the batch effect out of the matrix. Compare before and after.",
        patch: COMBAT,
      },
    ],
  },
  {
    id: "time-course",
    title: "A time course",
    about: "Ten stages of development, in the manner of Konishi's Figure 1.",
    scenario: "timeCourse",
    start: { pca: { group: "day" }, pvca: { factors: ["day"] } },
    steps: [
      {
        view: "pca",
        text: "Ordinary PCA weighs every sample alike, noise included (Figure 1A).",
        patch: { pca: { representative: "samples" } },
      },
      {
        view: "pca",
        text: "Keeping only the genes that pass an ANOVA sharpens it (Figure 1B).",
        patch: { pca: { representative: "samples", anova: 0.01 } },
      },
      {
        view: "pca",
        text: "Axes fitted to group means show the path, and its last turn (Figure 1C). Open Items for Figure 1D.",
      },
    ],
  },
  {
    id: "toxicology",
    title: "A toxicology screen",
    about: "Six compounds and a control, in the manner of Konishi's Figure 3.",
    scenario: "toxicology",
    start: { pca: { group: "compound", reference: "control" }, pvca: { factors: ["compound"] } },
    steps: [
      {
        view: "pca",
        text: "One mean per compound: the first axis is toxicity, and the second tells the toxic ones apart (Figure 3A).",
      },
      {
        view: "pca",
        text: "Bias: toxic 3 trains with all five samples, and the axes turn to its noise (Figure 3B).",
        patch: { pca: { bySamples: ["toxic 3"] } },
      },
      {
        view: "classify",
        text: "Now toxic 3 is an unknown that shapes nothing. It still lands with the toxic compounds (Figure 3C).",
        patch: { pca: { holdOut: ["toxic 3"] } },
      },
    ],
  },
  {
    id: "noise",
    title: "Pure noise",
    about: "Four groups that do not differ at all.",
    scenario: "noise",
    start: { pca: { group: "group" }, pvca: { factors: ["group"] } },
    steps: [
      {
        view: "pca",
        text: "The fitted scores separate perfectly, in pure noise. The held-out scores and the verdict are not fooled.",
      },
      {
        view: "pca",
        text: "Choosing genes by ANOVA plays the same trick on ordinary PCA.",
        patch: { pca: { representative: "samples", anova: 0.05 } },
      },
      { view: "variance", text: "The whole-matrix fit gives the groups next to nothing, and their test agrees." },
    ],
  },
  {
    id: "confounded",
    title: "A confounded batch",
    about: "No true group effect, and batches split 10:2 and 2:10.",
    scenario: "confounded",
    start: { display: { shape: "batch" } },
    steps: [
      {
        view: "pca",
        text: "As measured, the groups lie apart even when held out. But the shapes are the batches, and the verdict is not fooled.",
        patch: { pca: { asMeasured: true } },
      },
      { view: "design", text: "Group and batch are partly confounded, so batch is allowed for." },
      { view: "pca", text: "Allowing for batch, the held-out scores of the two groups overlap." },
      {
        view: "correct",
        text: "A correction that protects the groups invents them in the matrix. The test uses the uncorrected data, and does not change.",
        patch: COMBAT,
      },
    ],
  },
];

export const exampleStep = signal(0);

const choicesAt = ({ start, steps }: Example, step: number): Choices =>
  patched(start as Choices, steps[step]?.patch ?? {});

export function goToStep(chosen: Example, step: number): void {
  batch(() => {
    exampleStep.value = step;
    replaceChoices(choicesAt(chosen, step));
    savedChoices.value = choices.value;
    view.value = chosen.steps[step]?.view ?? null;
  });
}

async function filesOf({ id, scenario }: Example): Promise<File[]> {
  if (scenario) {
    const { expression, experiment } = await request("Simulating", (api) => api.simulate({ scenario }));
    return [new File([expression], `simulated-${id}.tsv`), new File([experiment], `simulated-${id}-samples.tsv`)];
  }
  return Promise.all(
    ["bladder.tsv.gz", "bladder-samples.tsv"].map(async (name) => {
      const response = await fetch(`examples/${name}`);
      if (!response.ok) throw new Error(`The example could not be loaded: ${name} gave ${response.status}.`);
      return new File([await response.blob()], name);
    }),
  );
}

async function openExample(id: string | null): Promise<void> {
  const chosen = EXAMPLES.find((each) => each.id === id);
  if (!chosen && id !== "sandbox") {
    example.value = null;
    return;
  }
  if (!mayDiscard()) return;
  if (!chosen) {
    startOver();
    example.value = id;
    return;
  }
  const wanted = linked("view");
  example.value = id;
  const [expression, experiment] = await filesOf(chosen);
  if (example.value !== id) return;
  batch(() => {
    startOver();
    savedChoices.value = choicesAt(chosen, 0);
    replaceChoices(savedChoices.value);
    chooseFiles({ expression, experiment });
    example.value = id;
    exampleStep.value = 0;
    view.value = wanted ?? chosen.steps[0]?.view ?? null;
  });
}

/** Opens the example that the address names, now and whenever a link changes it. */
export function followLink(): void {
  const follow = (id: string | null) => id !== null && openExample(id).catch(reportFailure);
  follow(linked("example"));
  addEventListener("hashchange", ({ newURL }) => {
    const id = new URLSearchParams(new URL(newURL).hash.slice(1)).get("example");
    if (id !== example.value) follow(id);
  });
}
