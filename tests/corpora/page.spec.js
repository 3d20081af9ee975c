// The page on real corpora, from the folder named by TEXTKIN_CORPORA.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { drop, peakMegabytesOfTab, settled, watchLongTasks } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";

const corpus = (name) => join(process.env.TEXTKIN_CORPORA, "corpora", name);

async function kappasAgainstLanguage(app) {
  await app.show("Labels");
  await app.choose("Label", "language");
  const table = app.view.getByRole("group", { name: "Agreement with the label" });
  return (await table.locator("tbody td:first-of-type").allTextContents()).slice(0, 5).map(Number);
}

test("600 documents fall into their six languages, as in the command", async ({ app, page, browser }) => {
  const longestTask = await watchLongTasks(page);
  await drop(page, corpus("paper600"));
  await expect(page.getByText(/done, about .* left/)).toBeVisible();
  await settled(page, 500_000);
  await expect(app.headline).toContainText("600 documents fall into 6 clusters;");
  const asItIs = await kappasAgainstLanguage(app);
  expect(Math.min(...asItIs)).toBeGreaterThanOrEqual(0.98);
  expect(await app.report()).toEqual(JSON.parse(command("analyze", corpus("paper600"), "--label", "language", "--distance", "auto", "--json")));
  expect(await app.exported(/matrix.*CSV/i)).toBe(command("distances", corpus("paper600")));

  await page.getByText("Settings", { exact: true }).click();
  await page.getByLabel("Ignore case").check();
  await settled(page, 500_000);
  expect(await kappasAgainstLanguage(app)).toEqual([1, 1, 1, 1, 1]);
  const megabytes = await peakMegabytesOfTab(browser);
  console.log(`κ ${asItIs.join(" ")}; ${Math.round(megabytes)} MB; longest task ${await longestTask()} ms (0: none over 50)`);
  expect(megabytes).toBeLessThan(1000);
});

test("every wild file has its expected outcome", async ({ app, page }) => {
  const rows = readFileSync(corpus("wild/expected.csv"), "utf8").trim().split(/\r?\n/).slice(1);
  for (const [, file, outcome, phrase] of rows.map((row) => /^([^,]*),([^,]*),"?(.*?)"?$/.exec(row))) {
    await app.drop(corpus(`wild/${file}`));
    if (outcome === "refuse") {
      await expect(app.view.getByRole("group", { name: "Left out" }), file).toContainText(file);
    } else {
      if (await page.getByRole("navigation").count()) await app.show("Documents");
      let texts = "";
      for (const name of await app.view.getByRole("group", { name: "Documents" }).locator("td:last-child button.name").all()) {
        await name.click();
        texts += await app.dialog.getByRole("region").textContent();
        await app.button("Close").click();
      }
      expect.soft(texts.replace(/\s+/g, " "), file).toContain(phrase);
    }
    await app.press("New analysis");
  }
  expect(rows).toHaveLength(27);
});
