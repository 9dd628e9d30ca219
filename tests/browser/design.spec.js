// One design behind every answer, as a user meets it.
import { repeated, simulated, times } from "../support.js";
import { barsOf, expect, filesOf, lasso, pointsOf, smallStudy, test, WHOLE } from "./fixtures.js";

test("the overview ranks the columns, states the design, and deals with what needs attention", async ({
  user,
  page,
}) => {
  const sheet = {
    diet: repeated(["lean", "rich"], 12),
    box: times(24, (j) => `k${Math.floor(j / 3)}`),
    plate: times(24, (j) => `p${j % 3}`),
  };
  const study = simulated(sheet, { box: 0.4, plate: 1 }, 600);
  for (const [i, row] of study.values.entries()) row[3] += i % 2 ? 5 : -5;
  await user.choose(...filesOf(study));
  await expect(page.getByText("Comparing diet, allowing for plate, with box as the unit.")).toBeVisible();
  const attention = page.getByRole("region", { name: "Needs attention" });
  await attention.getByRole("listitem").filter({ hasText: "S4" }).getByRole("button").click();
  expect(Object.keys(await pointsOf(user, "Ordinary PCA"))).toHaveLength(23);
  expect(Object.keys(await barsOf(user, "What each column explains"))).toEqual(["plate", "box", "diet"]);
  await expect(user.finding).toContainText("plate and box matter");
  await expect(page.getByText("no evidence that the groups of diet differ")).toBeVisible();

  await user.button("Change the design").click();
  await user.select("Role of box", "Ignored");
  await expect(user.finding).toContainText("Comparing diet, allowing for plate.");
  await user.open("PCA");
  await expect(page.getByText("Comparing diet, allowing for plate.")).toBeVisible();
});

test("a bar of the variance plot opens that term's picture", async ({ user, page }) => {
  await user.choose(...filesOf(smallStudy()));
  await user.open("Variance");
  const place = Object.keys(await barsOf(user, WHOLE)).indexOf("batch");
  const { x, y, width, height } = await user.figure(WHOLE).locator(".bars .point").nth(place).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(user.finding).toContainText("The groups of batch differ");
  await expect(user.figure("Fitted scores")).toContainText("Allowing for group");
  await expect(user.figure("Fitted scores")).toContainText("Largest remaining component");
});

test("levels are merged, a subset is taken, and a lasso makes a column", async ({ user, page }) => {
  await user.choose(...filesOf(smallStudy()));
  await user.open("PCA");
  await lasso(user, page, "Fitted scores");
  await user.button("Make a column").click();
  await user.button("Make it").click();
  await user.select("Groups", "selection");
  await expect(user.finding).toContainText("differ by construction");
  await user.select("Groups", "group");

  await user.open("Data");
  await user.type("Name of group low", "high");
  await user.settled();
  await user.button("Only batch b0").click();
  expect(Object.keys(await pointsOf(user))).toHaveLength(12);
  await expect(user.finding).toContainText("against 50% by chance");
});
