// Choices are stored and defaults are derived, so no answer depends on the way there.
import { describe, expect, test } from "vitest";
import { InputError } from "../../lib/engine.js";
import { FIELDS } from "../../wasm/engine/features/fields.ts";
import { fallbacks, unset, withValues } from "../../wasm/engine/settings/settings.ts";
import { EMPTY, redone, stepTo, undone, workWith } from "../../web/state/session.ts";
import { random, patientSheet as sheet, simulated, texts } from "../support.js";
import { analysis, load } from "./engine.js";

const study = simulated(sheet, { patient: 1, batch: 0.5 }, 40);
const lacking = (name) => ({
  ...study,
  sheet: Object.fromEntries(Object.entries(sheet).filter(([each]) => each !== name)),
});

function resolve(data, choices) {
  load(data);
  return analysis.ask("resolve", choices);
}

/** The choices after each of these is set in the page. */
async function afterSetting(data, ...steps) {
  let choices = {};
  for (const values of steps) choices = withValues(choices, values, (await resolve(data, choices)).settings);
  return choices;
}

describe("resolve", () => {
  test("gives every setting a reason", async () => {
    const { settings, reasons } = await resolve(study, { pvca: { threshold: 0.7 } });
    expect(settings.pca).toMatchObject({ group: "group", reference: "control", subject: "patient" });
    expect(
      ["pca.reference", "pvca.threshold", "pvca.form"].map((path) => [reasons[path].source, reasons[path].why.code]),
    ).toEqual([
      ["derived", "namedAsControl"],
      ["chosen", "chosen"],
      ["usual", "usual"],
    ]);
  });

  test("keeps the subject when the groups are set to it and back", async () => {
    const choices = await afterSetting(study, { pca: { group: "patient" } }, { pca: { group: "group" } });
    expect(choices).toEqual({ pca: { group: "group" } });
    expect((await resolve(study, choices)).settings.pca.subject).toBe("patient");
  });

  test("sets a choice aside while the sheet lacks its column, and no other with it", async () => {
    const choices = { correct: { method: "combat", batch: "batch", keep: ["group", "sex"] } };
    const { settings, unmet } = await resolve(lacking("sex"), choices);
    expect(settings.correct).toMatchObject({ method: "combat", batch: "batch", keep: ["group"] });
    expect(unmet.map(({ path, cause }) => [path, cause.code])).toEqual([["correct.keep", "noColumn"]]);
    expect((await resolve(study, choices)).unmet).toEqual([]);
  });

  test("corrects for no other column in place of a chosen batch that is gone", async () => {
    const { settings } = await resolve(study, { correct: { method: "combat", batch: "plate" } });
    expect(settings.correct).toMatchObject({ method: "none", batch: null });
  });

  test("protects the groups after the batch menu has passed over them", async () => {
    const choices = await afterSetting(study, { correct: { method: "linear" } }, { correct: { batch: "group" } });
    await expect(analysis.ask("matrixFile", choices)).rejects.toMatchObject({ detail: { code: "batchIsStudied" } });
    const { settings } = await resolve(study, withValues(choices, { correct: { batch: "batch" } }, fallbacks));
    expect(settings.correct.keep).toEqual(["group", "sex"]);
  });

  test("gives a column up for one batch only", async () => {
    const steps = [{ batch: "group" }, { giveUp: ["group"] }, { batch: "batch" }].map((correct) => ({ correct }));
    const { settings } = await resolve(study, await afterSetting(study, ...steps));
    expect(settings.correct).toMatchObject({ keep: ["group", "sex"], giveUp: [] });
  });

  test("follows a column whose heading is edited", async () => {
    const typedSheet = texts(study).experiment.replace("batch", "oven");
    const { settings, unmet } = await resolve(study, {
      input: { typedSheet },
      correct: { method: "linear", batch: "batch" },
    });
    expect([settings.correct.method, settings.correct.batch, unmet]).toEqual(["linear", "oven", []]);
  });

  test("lets a later batch column into a model that the user has edited", async () => {
    const choices = await afterSetting(lacking("batch"), { pvca: { factors: ["group", "patient"] } });
    expect((await resolve(study, choices)).settings.pvca.factors).toEqual(["group", "patient", "batch"]);
  });

  test("lets a column in when it is retyped as a factor", async () => {
    const data = { ...study, sheet: { group: sheet.group, oven: sheet.batch } };
    const asNames = [{ column: "oven", type: "identifier" }];
    expect((await resolve(data, { input: { types: asNames } })).settings.pvca.factors).toEqual(["group"]);
    const types = [{ column: "oven", type: "factor" }];
    expect((await resolve(data, { input: { types } })).settings.pvca.factors).toEqual(["group", "oven"]);
  });

  test("remembers levels with their column", async () => {
    const choices = await afterSetting(study, { pca: { reference: "treated" } }, { pca: { group: "sex" } });
    expect(await resolve(study, choices)).toMatchObject({ settings: { pca: { reference: null } }, unmet: [] });
    const back = withValues(choices, { pca: { group: "group" } }, fallbacks);
    expect((await resolve(study, back)).settings.pca.reference).toBe("treated");
  });

  test("finds names in any letter case", async () => {
    const patch = {
      pca: { group: "SEX", reference: "m" },
      pvca: { factors: ["Batch"] },
      input: { types: [{ column: "Patient", type: "identifier" }] },
    };
    expect(await load(study)("fitSettings", patch)).toMatchObject({
      pca: { group: "sex", reference: "M", subject: null },
      pvca: { factors: ["batch"] },
    });
  });
});

describe("a batch that is inseparable from a studied column", () => {
  const data = { ...study, sheet: { ...sheet, plate: sheet.sex.map((sex) => `plate ${sex}`) } };
  const correct = (more) => load(data)("correctionNotes", { correct: { method: "linear", batch: "plate", ...more } });

  test.each([{}, { keep: ["group"] }, { keep: [] }, { giveUp: ["group"] }])("is refused with %j", (more) =>
    expect(correct(more)).rejects.toThrow('"plate" is inseparable from "sex"'),
  );

  test("is corrected, with a warning, once that column is given up by name", async () =>
    expect(await correct({ giveUp: ["sex"] })).toEqual([expect.stringContaining("also removed real differences")]));
});

describe("the page's session", () => {
  const file = (name, text) => new File([text], name);
  const counts = { ...study, values: study.values.map((row) => row.map((value) => Math.round(2 ** value))) };
  const expressions = {
    logs: texts(study).expression,
    counts: texts(counts).expression,
    broken: `${texts(study).expression}g\t1\n`,
  };
  const sheets = {
    full: texts(study).experiment,
    short: texts(lacking("patient")).experiment,
    old: texts(lacking("batch")).experiment,
  };

  const SETTABLE = {
    "pca.group": ["group", "patient", "sex", "batch", "group:sex", null],
    "pca.subject": ["patient", "sex", null],
    "pca.asMeasured": [true, false],
    "pca.representative": ["median", "samples"],
    "correct.method": ["combat", "linear", "reference", "none"],
    "correct.batch": ["batch", "group", "sex"],
    "prepare.method": ["none", "counts", "automatic"],
    "pvca.threshold": [0.4, 0.9],
    "input.samplesIn": ["rows", "columns", "columns"],
    "input.typedSheet": [sheets.full.replace("sex", "gender"), sheets.old, "only a heading"],
  };
  const nested = (entries) => {
    const tree = {};
    for (const [path, value] of entries) {
      const [section, name] = path.split(".");
      tree[section] = { ...tree[section], [name]: value };
    }
    return tree;
  };

  async function answersOf(on, files, choices) {
    on.setFiles(files);
    const refusal = (error) => (error instanceof InputError ? error.message : Promise.reject(error));
    const resolution = await on.ask("resolve", choices).catch(refusal);
    if (typeof resolution === "string") return [resolution];
    const answers = [resolution];
    for (const name of [
      "data",
      "correctionNotes",
      "pca",
      "heldOut",
      "separation",
      "pvca",
      "design",
      "outliers",
      "roles",
      "termTests",
    ])
      answers.push(await on.ask(name, resolution.settings).catch(refusal));
    return answers;
  }

  test("after any actions, every answer is that of a fresh start with the same files and choices", async () => {
    const seen = { answered: 0, refused: 0 };
    for (let seed = 1; seed <= 25; seed++) {
      const { pick, uniform } = random(seed);
      const engine = analysis.another();
      const read = new Set();
      let session = stepTo(EMPTY, {
        files: { expression: file("logs", expressions.logs), experiment: file("full", sheets.full) },
        choices: {},
      });
      // What the user has said, kept apart from the code under test: a path and its last value.
      let said = { now: { name: "logs", values: new Map() }, past: [], future: [] };
      const step = (name, values) => (said = { now: { name, values }, past: [...said.past, said.now], future: [] });
      let inForce = fallbacks;

      const actions = {
        set() {
          const path = pick(Object.keys(SETTABLE));
          const value = pick(SETTABLE[path]);
          session = stepTo(session, {
            ...session.now,
            choices: withValues(session.now.choices, nested([[path, value]]), inForce),
          });
          step(said.now.name, new Map([...said.now.values, [path, value]]));
        },
        unset() {
          const path = pick([...said.now.values.keys(), "pca.group"]);
          const [section, name] = path.split(".");
          session = stepTo(session, { ...session.now, choices: unset(session.now.choices, FIELDS[section][name]) });
          step(said.now.name, new Map([...said.now.values].filter(([each]) => each !== path)));
        },
        sheet() {
          const name = pick(Object.keys(sheets));
          session = stepTo(
            session,
            workWith(session, { experiment: file(name, sheets[name]) }, (each) => read.has(each.name)),
          );
          step(said.now.name, new Map([...said.now.values].filter(([each]) => each !== "input.typedSheet")));
        },
        expression() {
          const name = pick(Object.keys(expressions));
          const files = { expression: file(name, expressions[name]), experiment: session.now.files.experiment };
          session = stepTo(
            session,
            workWith(session, files, (each) => read.has(each.name)),
          );
          const own = [...said.future, ...said.past, said.now].findLast((each) => each.name === name);
          const values = (own ?? (read.has(said.now.name) ? undefined : said.now))?.values ?? [];
          step(name, new Map([...values].filter(([each]) => each !== "input.typedSheet")));
        },
        undo() {
          session = undone(session);
          if (said.past.length > 0)
            said = { now: said.past.at(-1), past: said.past.slice(0, -1), future: [...said.future, said.now] };
        },
        redo() {
          session = redone(session);
          if (said.future.length > 0)
            said = { now: said.future.at(-1), past: [...said.past, said.now], future: said.future.slice(0, -1) };
        },
      };

      const taken = [];
      for (let i = 0; i < 14; i++) {
        taken.push(uniform() < 0.45 ? "set" : pick(Object.keys(actions)));
        actions[taken.at(-1)]();
        const { files, choices } = session.now;
        const answers = await answersOf(engine, files, choices);
        const fresh = analysis.another();
        expect(answers, `seed ${seed}: ${taken}`).toEqual(await answersOf(fresh, files, nested(said.now.values)));
        await fresh.close();
        seen[answers.length > 1 ? "answered" : "refused"]++;
        if (answers.length > 1) read.add(files.expression.name);
        inForce = answers[0].settings ?? inForce;
      }
      await engine.close();
    }
    expect(seen.answered).toBeGreaterThan(150);
    expect(seen.refused).toBeGreaterThan(20);
  });
});
