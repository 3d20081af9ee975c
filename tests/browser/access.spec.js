// Screen readers, the keyboard, phones and Firefox.

import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import puppeteer from "puppeteer-core";
import { settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { language, languages } from "../support/texts.js";

for (const [colorScheme, width] of [["light", 1200], ["dark", 360]]) {
  test(`no view has a serious violation or scrolls sideways: ${colorScheme}, ${width} px`, async ({ app, page, folder }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async (where) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`)), where).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBeLessThanOrEqual(width);
    };
    await check("the first screen");
    const text = language(0)(1500);
    await app.drop(folder({ ...languages(3, 5), "a rather long name for a file that has no label.txt": text.toUpperCase(), "empty.txt": "" }));
    await app.show("Groups");
    await app.choose("One group for each", "folder");
    await app.show("Timeline");
    await app.press("Look for phases, in order of name");
    for await (const view of app.views()) {
      const folds = await app.view.locator("details:not(.menu) > summary").all();
      for (const fold of folds) await fold.click();
      if (await app.view.getByRole("img").count()) await expect(app.view.getByRole("table").first()).toBeVisible();
      await check(view);
    }
    await page.getByText("Settings", { exact: true }).click();
    await page.getByText("Fewer or more clusters").click();
    await check("the settings");
    await page.getByText("More", { exact: true }).click();
    await page.getByText("Other questions").click();
    await check("the menu of views");
    await app.show("Clusters");
    await app.openCluster(2);
    await app.dialog.getByRole("checkbox").first().check();
    await check("a cluster");
    await app.press("Split…");
    await check("a split");
    await app.press("Close");
    await app.openCluster(2);
    await app.dialog.getByRole("button", { name: "b/t1.txt" }).click();
    await check("a document");
    await app.dialog.getByRole("row").nth(1).getByRole("button").click();
    await settled(page);
    await check("a pair");
    await app.press("Close");
    await app.selectCluster(1);
    await page.getByLabel("Search").fill("t1");
    await check("a selection and a search");
    await app.search(text.split(" ")[0]);
    await check("a word's contexts");
    await app.press("Close");
    await app.press(/For print/);
    await check("a figure for print");
    await page.goto(await page.getByRole("link", { name: "Manual" }).evaluate((link) => link.href.replace("index", "walk-through")));
    await check("the manual");
  });
}

test("a sample is explored, changed and saved by keyboard alone", async ({ app, page }) => {
  const reach = async (target) => {
    await target.waitFor();
    for (let presses = 0; presses < 120 && !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  const activate = async (target) => {
    await reach(target);
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await activate(page.getByRole("link", { name: "Six languages" }));
  await activate(page.getByText("Fewer or more clusters"));
  await activate(app.button("One cluster fewer"));
  await expect(app.headline).toContainText("5 clusters");
  await reach(page.getByRole("application"));
  await page.keyboard.press("ArrowRight");
  await expect(app.view.locator(".read-out")).toContainText(/0\.\d+ between/);
  await page.keyboard.press("Enter");
  await expect(app.dialog).toContainText("Shared passages make up");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("application")).toBeFocused();
  await activate(page.getByText("More", { exact: true }));
  await activate(page.getByRole("link", { name: "Agreement" }));
  await expect(app.view.getByRole("heading", { level: 2 })).toHaveText("Agreement");
  await expect(page.getByText("More", { exact: true })).toBeFocused();
  await activate(page.getByRole("link", { name: "Export" }));
  const [download] = await Promise.all([page.waitForEvent("download"), activate(app.button("Save the analysis"))]);
  expect(download.suggestedFilename()).toBe("analysis.textkin");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("files are chosen, read, named and saved by tapping alone", async ({ app, page, folder }) => {
    const files = Object.fromEntries(Object.entries(languages(3, 6)).map(([name, text]) => [name.replace("/", "_"), text]));
    const texts = folder(files);
    const tap = async (target) => {
      await target.tap();
      await settled(page);
    };
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Choose files").tap()]);
    await chooser.setFiles(Object.keys(files).map((name) => join(texts, name)));
    await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
    await settled(page);
    await tap(app.view.locator("[data-document]").last());
    await tap(app.dock.getByRole("button", { name: "Open" }));
    await expect(app.dialog).toContainText("Nearest neighbours");
    await tap(app.button("Close"));
    await tap(app.button("Deselect"));
    await tap(app.cards.first());
    await tap(page.getByLabel("Name of cluster 1"));
    await page.keyboard.insertText("Ays");
    await tap(app.button("Close"));
    await expect(app.view.getByRole("heading", { level: 3 }).first()).toContainText("1 Ays");
    await tap(page.getByText("Fewer or more clusters"));
    await tap(app.button("One cluster fewer"));
    await expect(app.headline).toContainText("2 clusters");
    await tap(page.getByRole("link", { name: "Export" }));
    const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save the analysis").tap()]);
    expect(download.suggestedFilename()).toMatch(/\.textkin$/);
  });
});

test("the main job passes in Firefox, with the command's finding, and work survives another tab and a reload", async ({ site, folder }) => {
  const files = Object.fromEntries(Object.entries(languages(3, 8)).map(([name, text]) => [name.replace("/", "_"), text]));
  const texts = folder(files);
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await firefox.newPage();
    const textOf = (selector) => () => page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
    await page.goto(site.address);
    await (await page.waitForSelector("input[type=file]")).uploadFile(...Object.keys(files).map((name) => join(texts, name)));
    await expect.poll(textOf("h1")).toBe("24 documents fall into 3 clusters; they look sound.");
    await page.waitForSelector("[data-document]");
    await page.click(".controls summary");
    await page.click('[aria-label="One cluster more"]');
    const { finding } = JSON.parse(command("analyze", texts, "--k", "4", "--distance", "auto", "--json"));
    const sentences = () => page.$$eval("h1, .finding > p:not(.muted), .verdict :is(p, li)", (all) => all.map((one) => one.textContent).join(" "));
    // The page has the verdict in its headline, and the rest in an order of its own.
    const expected = finding.replace(" Treat these clusters with care.", "").replace("4 clusters.", "4 clusters; treat them with care.");
    const sorted = (text) => text.split(/(?<=\.) /).sort();
    await expect.poll(() => sentences().then(sorted)).toEqual(sorted(expected));
    await page.click("nav summary");
    await page.click('nav a[href*="agreement"]');
    await expect.poll(textOf(".view")).toContain("All five methods place");

    await page.click('nav a[href*="documents"]');
    await (await page.waitForSelector('[aria-label="Label of a_t1.txt"]')).type("mine\n");
    await page.click('[aria-label="Remove a_t2.txt"]');
    await expect.poll(textOf("h1")).toContain("23 documents");
    await page.click('[title^="Undo"]');
    await expect.poll(textOf("h1")).toContain("24 documents");
    await page.click('[title^="Redo"]');
    await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("23 documents");
    const other = await firefox.newPage();
    await other.goto(`${site.address}#sample=three-blobs`);
    await other.waitForSelector(".finding");
    await page.bringToFront();
    await page.reload();
    await expect.poll(textOf("h1")).toContain("23 documents");
    expect(await page.$eval('[aria-label="Label of a_t1.txt"]', (box) => box.value)).toContain("mine");
  } finally {
    await firefox.close();
  }
});
