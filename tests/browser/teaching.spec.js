import { gap } from "../support.js";
import { expect, test } from "./fixtures.js";

// Each example, with the finding of its first and its last step.
for (const [id, first, last] of [
  ["bladder", /cancer and batch matter/, /before correction, and for/],
  ["time-course", /The groups of day differ/, /The groups of day differ/],
  ["toxicology", /The groups of compound differ/, /like toxic 1/],
  ["noise", /no evidence that the groups differ/, /100% is unexplained/],
  ["confounded", /no evidence.*Without allowing for batch, it would seem so/, /no evidence that the groups differ/],
])
  test(`the ${id} example opens from its link, and shows what its steps say`, async ({ user, page, host }) => {
    await page.goto(`${host.url}#example=${id}`);
    await expect(page.getByLabel("Guided example")).toContainText(id === "bladder" ? "real data" : "simulated");
    await expect(user.finding).toHaveText(first);
    while (await user.button("Next step").isEnabled()) {
      await user.button("Next step").click();
      await user.settled();
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    await expect(user.finding.filter({ hasText: last })).toBeVisible();
  });

test("the sandbox follows its sliders, and shuffled labels are seen through", async ({ user, page }) => {
  await page.getByRole("link", { name: /Sandbox/ }).click();
  await page.getByLabel(/^Group effect/).fill("0.5");
  await expect(user.finding).toContainText("The groups differ");
  await user.settled();
  const [truth, estimate] = await user.traces("True shares, and their estimates");
  // Of 23 degrees of freedom, four groups spread the samples by 18, and three batches by 16. The truth is of one draw.
  const variances = [(0.25 * 18) / 23, (0.16 * 16) / 23, 1];
  expect(
    gap(
      truth.x,
      variances.map((part) => part / variances.reduce((a, b) => a + b)),
    ),
  ).toBeLessThan(0.01);
  expect(gap(estimate.x, truth.x)).toBeLessThan(0.02);
  await user.button("Shuffle the labels").click();
  await expect(user.finding).toContainText("no evidence");
});
