// Every feature, through the page and the command, on a small and a large study.
import { byCommand, inPage } from "./measure.mjs";
import { crossed, inForm } from "./studies.mjs";

const OUT = "build/bench/out";
const choosing = (view, label, option) => async (user) => {
  await user.open(view);
  await user.settled();
  return user.time(() =>
    option === true
      ? user.check(label)
      : typeof option === "number"
        ? user.type(label, option)
        : user.select(label, option),
  );
};
const pressing =
  (view, name, how = (user) => user.button(name).click()) =>
  async (user) => {
    await user.open(view);
    await user.settled();
    return user.time(() => how(user));
  };
const saving = (view, name) => pressing(view, name, (user) => user.download(name));

async function projecting(user) {
  await user.open("Classify");
  const axes = await user.download("Save these axes");
  await user.settled();
  return user.time(() =>
    user
      .field("Open an axes file")
      .setInputFiles(axes)
      .then(() => user.button("Back to this study's own axes").waitFor()),
  );
}

const robust = (name) => async (user) => {
  await user.select("Train on", "All samples: ordinary PCA");
  return choosing("PCA", "Decomposition", name)(user);
};

/** [name, the input's form, the command's arguments, the page's action]. Without an action, the page's time is to the PVCA. */
const FEATURES = [
  ["Tab-delimited text", null, "pvca"],
  ["Gzip", "gzip", "pvca"],
  ["Semicolons and decimal commas", "commas", "pvca"],
  ["Quoted CSV", "quoted", "pvca"],
  ["Unicode text", "unicode", "pvca"],
  ["Samples in rows", "rows", "pvca"],
  ["Workbook", "workbook", "pvca"],
  ["Missing values", "gaps", "pvca"],
  ["Counts", "counts", "pvca"],
  ["Intensities", "intensities", "pvca"],
  [
    "Konishi's z-scores",
    "intensities",
    "pvca --prepare konishi",
    choosing("Data", "Kind of data", "Intensities: Konishi's z-scores"),
  ],
  ["Quantile normalisation", null, "pvca --quantile", choosing("Data", "Quantile normalisation", true)],
  ["Median centring", null, "pvca --median-centre", choosing("Data", "Median centring", true)],
  ["Most variable items", null, "pvca --most-variable 500", choosing("Data", "Most variable items", 500)],
  ["New groups, with validation", null, "pca --group site", choosing("PCA", "Groups", "site")],
  [
    "Medians, with validation",
    null,
    "pca --group tissue --representative median",
    choosing("PCA", "Train on", "Group medians"),
  ],
  [
    "ANOVA step, with validation",
    null,
    "pca --group tissue --anova 0.01",
    choosing("PCA", "Keep items with ANOVA p below", 0.01),
  ],
  [
    "Alternating L1, with validation",
    null,
    "pca --group tissue --representative samples --decomposition l1",
    robust("Alternating L1"),
  ],
  [
    "ROBPCA, with validation",
    null,
    "pca --group tissue --representative samples --decomposition robpca",
    robust("ROBPCA"),
  ],
  ["Item plot", null, null, pressing("PCA", "Items")],
  ["Outliers and quality", null, "design", pressing("Design", "Outliers and quality")],
  ["Chance marks", null, "pvca --chance", (user) => user.time(() => user.open("Variance"))],
  ["Threshold curve", null, "pvca --by-threshold", pressing("Variance", "By threshold")],
  ["Per-item components, ten terms", null, "pvca --per-item", pressing("Variance", "Item by item")],
  [
    "ComBat, with validation",
    null,
    "pca --group tissue --correct combat --batch batch --keep tissue",
    choosing("Correct", "Correction", "ComBat"),
  ],
  [
    "Linear removal, with validation",
    null,
    "pca --group tissue --correct linear --batch batch --keep tissue",
    choosing("Correct", "Correction", "Linear removal"),
  ],
  ["Saving axes", null, `pca --group tissue --save-axes ${OUT}/axes-SIZE.json`, saving("Classify", "Save these axes")],
  ["Projection", null, `project --axes ${OUT}/axes-SIZE.json`, projecting],
  ["Matrix export", null, `pvca --save-matrix ${OUT}/matrix.tsv`, saving("Correct", "Download the prepared matrix")],
  ["SVG", null, null, saving("PCA", "Fitted scores: SVG")],
  ["PNG", null, null, saving("PCA", "Fitted scores: PNG")],
  ["Report, or --out", null, `pca --group tissue --out ${OUT}`, saving("Report", "Download the report")],
];

export const studies = () => [crossed(3000, 24), crossed(15_000, 240)];

export async function* features(wanted) {
  for (const [name, form, command, action] of FEATURES.filter(([each]) => wanted.test(each))) {
    const cells = [];
    for (const plain of studies()) {
      const study = await inForm(plain, form);
      const page = await inPage(async (user) => {
        const [, ready] = await user.load(study);
        return action ? action(user) : ready;
      });
      cells.push(
        page,
        command && byCommand([...command.replace("SIZE", study.items).split(" "), study.expression, study.experiment]),
      );
    }
    yield [name, ...cells.map((seconds) => seconds?.toFixed(2) ?? "")];
  }
}
