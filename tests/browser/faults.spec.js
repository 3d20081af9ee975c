// Workers that die or hang, and input past the limits.

import { truncateSync } from "node:fs";
import { join } from "node:path";
import { drop, settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { languages } from "../support/texts.js";

test.use({ serviceWorkers: "block" });

/** Makes a worker run `fault` in place of each request for which `when` holds. */
function sabotage(site, worker, when, fault = 'throw new Error("on purpose")') {
  const { read } = site;
  const script = `let requests = 0;
    self.addEventListener("message", (event) => {
      requests += 1;
      if (${when}) { event.stopImmediatePropagation(); ${fault}; }
    });\n`;
  site.read = async (name) => (name.endsWith(`/${worker}.js`) ? script + (await read(name)) : read(name));
  return () => (site.read = read);
}

const IS_POISONED = 'new TextDecoder().decode(event.data).includes("poison.txt")';

test("a reader that crashes costs that one file", async ({ app, site, folder }) => {
  sabotage(site, "reader", IS_POISONED);
  await app.drop(folder({ ...languages(3, 6), "b/poison.txt": "Harmless words." }));
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
  await app.press("See why");
  await expect(app.view.getByRole("row", { name: /poison/ })).toContainText("The reader broke down on it. Save it as");
});

test("a reader that hangs costs that one file", async ({ app, page, site, folder }) => {
  sabotage(site, "reader", IS_POISONED, "for (;;);");
  await drop(page, folder({ ...languages(3, 6), "b/poison.txt": "Harmless words." }));
  await settled(page);
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
  await app.press("See why");
  await expect(app.view.getByRole("row", { name: /poison/ })).toContainText("Reading it took too long");
});

test("workers that die are replaced, and their work is done again", async ({ app, site, folder }) => {
  sabotage(site, "analyser", "requests === 5");
  const texts = folder(languages(3, 30, 3000));
  await app.drop(texts);
  expect(site.requests.filter(({ url }) => url.endsWith("analyser.js")).length).toBeGreaterThan(4);
  expect(await app.report()).toEqual(JSON.parse(command("analyze", texts, "--distance", "auto", "--json")));
});

test("if workers keep dying the user is told, and nothing is lost", async ({ app, page, site, folder }) => {
  const mend = sabotage(site, "analyser", "true");
  await app.drop(folder(languages(3, 6)));
  await expect(page.getByRole("main")).toContainText("The work stopped 3 times");
  await expect(app.view).toContainText("18 documents");
  mend();
  await app.press("Try again");
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
});

test("a file past the limit and a picture named .txt are skipped with their remedies", async ({ app, folder }) => {
  const picture = Buffer.concat([Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), Buffer.alloc(300)]);
  const texts = folder({ ...languages(2, 4), "huge.txt": "", "photo.txt": picture });
  truncateSync(join(texts, "huge.txt"), 300 * 2 ** 20);
  await app.drop(texts);
  await expect(app.headline).toContainText("8 documents");
  await app.press("See why");
  await expect(app.view.getByRole("row", { name: /huge/ })).toContainText("the limit is 256 MB. Split it");
  await expect(app.view.getByRole("row", { name: /photo/ })).toContainText(/picture|image/);
});

test("a link that was cut short says so", async ({ app, page, site }) => {
  await app.open(`${site.address}#data=eJzLSM3JyQcA`);
  await expect(page.getByRole("alert")).toContainText("This link is incomplete");
  await expect(app.button("Choose files")).toBeVisible();
});
