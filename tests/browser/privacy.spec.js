// What a hospital would check, on a host that sends no policy of its own.
import { existsSync } from "node:fs";
import { parseTsv, repeated, simulated, times } from "../support.js";
import { expect, filesOf, smallStudy, test, tour } from "./fixtures.js";
import { listen, staticHost } from "./host.js";

for (const serviceWorkers of ["allow", "block"])
  test.describe(`service workers: ${serviceWorkers}`, () => {
    test.use({ serviceWorkers, expectedErrors: /Content Security Policy|^requested .*probe/ });

    test("the policy stops the page and every worker from reaching another server", async ({ user, page, context }) => {
      const received = [];
      const other = await listen((request, response) => {
        received.push(request.url);
        response
          .writeHead(200, { "Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin" })
          .end();
      });
      const site = await staticHost();
      await page.goto(site.url);
      if (serviceWorkers === "allow")
        await expect.poll(() => page.evaluate(() => crossOriginIsolated).catch(() => false)).toBe(true);
      await user.choose(...filesOf(smallStudy()));
      await user.measure("pvca");

      const reach = (url) =>
        fetch(url).then(
          () => "reached",
          () => "blocked",
        );

      // A thread that waits inside the core cannot be asked; it is started as this worker is.
      const nested = (url) =>
        new Promise((resolve) => {
          const code = `fetch(${JSON.stringify(url)}).then(() => postMessage("reached"), () => postMessage("blocked"))`;
          const Plain = Object.getPrototypeOf(Worker);
          new Plain(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" }).onmessage =
            ({ data }) => resolve(data);
        });
      const engine = await user.engine();
      const url = `${other.origin}/probe`;
      expect([
        await page.evaluate(reach, url),
        await engine.evaluate(reach, url),
        await engine.evaluate(nested, url),
      ]).toEqual(["blocked", "blocked", "blocked"]);
      expect(page.workers().filter((worker) => !worker.url().startsWith("blob:"))).toEqual([]);
      expect(received).toEqual([]);

      // Without the policy, the same request arrives.
      const plain = await context.newPage();

      await plain.goto(other.origin);
      expect(await plain.evaluate(reach, url)).toBe("reached");
      expect(received).toContain("/probe");
      other.close();
      site.close();
    });
  });

test("no user data reach the address, the storage or an upload button", async ({ user, page, context, host }) => {
  await user.choose(...filesOf(smallStudy(), "private"));
  await user.open("PCA");
  await user.select("Train on", "Group medians");
  await user.settled();
  expect(
    await user
      .figure("Fitted scores")
      .locator(".modebar-btn")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.title)),
  ).toEqual(["Lasso Select", "Zoom", "Pan", "Reset axes"]);
  await user.open("Variance");
  expect(page.url()).toBe(`${host.url}#view=variance`);
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  const { session, cached } = await page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return { session: sessionStorage.length, cached: requests.flat().map(({ url }) => new URL(url).pathname) };
  });
  expect(session).toBe(0);
  expect(cached).toContain("/index.html");
  expect(cached.filter((path) => !existsSync(`dist${path}`))).toEqual([]);
});

test("names that look like markup, templates or formulas stay as typed", async ({ user, page, context }) => {
  const [link, template, formula] = ["<a href=x>A</a>", "%{x} &amp;", "=1+1"];
  const column = "<b>group</b>";
  const study = simulated(
    { [column]: repeated([link, template, formula], 4), batch: times(12, (j) => `<i>${j % 2}`) },
    { [column]: 1 },
    60,
  );
  await user.choose(
    ...filesOf({ ...study, samples: times(12, (j) => `<img src=x${j}>`), items: times(60, (i) => `@<u>${i}`) }),
  );
  await user.open("PCA");
  await user.check("Names");
  await user.settled();
  const plot = user.figure("Fitted scores");
  await expect(plot.locator(".legendtext")).toHaveText([template, link, formula]);
  await expect(plot.locator(".textpoint").first()).toHaveText("<img src=x4>");
  await plot.locator(".point").first().hover({ force: true });
  await expect(plot.locator(".hovertext")).toContainText(`${column}: ${template}`);
  const [header, ...rows] = parseTsv((await user.download("Fitted scores: TSV")).buffer.toString());
  expect([header[1], rows[11][1]]).toEqual([column, `'${formula}`]);

  const markup = "main :is(a, b, i, u, img, tspan[style])";
  await tour(user, (place) => expect(page.locator(markup), place).toHaveCount(0));
  const report = await context.newPage();
  await report.setContent((await user.download("Download the report")).buffer.toString());
  await expect(report.locator(markup)).toHaveCount(0);
  for (const text of [link, template]) await expect(report.locator("svg").getByText(text).first()).toBeVisible();
});
