// Everyone can use it.
import axe from "axe-core";
import { expect, filesOf, smallStudy, test, tour } from "./fixtures.js";

for (const [colorScheme, width] of [
  ["light", 1920],
  ["dark", 768],
])
  test.describe(() => {
    test.use({ colorScheme, viewport: { width, height: 1024 } });
    test(`every view, ${colorScheme} and ${width} wide: no serious axe violation, no overflow, and a table behind every plot`, async ({
      user,
      page,
    }) => {
      await page.evaluate(axe.source);
      const look = async (place) => {
        for (const figure of await page.getByRole("figure").all()) {
          await figure.getByRole("button", { name: /: table$/ }).click();
          await expect(figure.locator("tbody tr").first(), place).toBeVisible();
        }
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        expect(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          place,
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBeLessThanOrEqual(width);
      };
      await look("the first screen");
      await user.choose(...filesOf(smallStudy()));
      await tour(user, look);
    });
  });

test("the keyboard alone opens a study, changes it, picks a sample and undoes", async ({ user, page }) => {
  const tabTo = async (target) => {
    await target.waitFor();
    for (
      let presses = 0;
      presses < 80 && !(await target.evaluate((each) => each === document.activeElement));
      presses++
    )
      await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  const press = (target, key = "Enter") => tabTo(target).then(() => page.keyboard.press(key));
  await press(page.getByRole("link", { name: /Pure noise/ }));
  await press(user.button("Fitted scores: table"));
  await press(user.button("S1"));
  await expect(page.getByText("Selected: S1.")).toBeVisible();
  await press(user.field("Train on"), "End");
  await expect(user.figure("Fitted scores")).toContainText("Ordinary PCA");
  await page.keyboard.press("Control+z");
  await expect(user.figure("Fitted scores")).toContainText("The axes were made from these groups");
});

test("the items draw with WebGL, and without it", async ({ user, page }) => {
  const items = async () => {
    await user.choose(...filesOf(smallStudy()));
    await user.open("PCA");
    await user.button("Items").click();
    await user.settled();
    return (await user.traces("Items and samples on one scale"))[0];
  };
  expect((await items()).type).toBe("scattergl");
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.reload();
  expect((await items()).type).toBe("scatter");
  await expect(page.locator(".scatterlayer .trace").first().locator(".point")).toHaveCount(800);
});
