// No ordinary action loses a person's work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { drop, settled } from "../support/chromium.js";
import { expect, test } from "../support/fixtures.js";
import { language, languages } from "../support/texts.js";

const files = languages(3, 6);
const FOUND = "18 documents fall into 3 clusters; they look sound.";
const PICTURE = Buffer.concat([Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), Buffer.alloc(300)]);
const listed = (app) => app.page.getByRole("region", { name: "Your analyses" }).getByRole("link");

/** Starts an analysis with a typed label, and waits until the browser has it. */
async function labelled(app, folder) {
  await app.drop(folder(files, "letters"));
  await app.show("Documents");
  await app.type("Label of a/t1.txt", "mine");
  await app.type("Name of this analysis", "Letters");
  await expect.poll(() => app.page.evaluate(() => JSON.stringify(localStorage))).toContain("Letters");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 18, rows: 18 });
}

async function expectLabel(app, value) {
  await app.show("Documents");
  await expect(app.page.getByLabel("Label of a/t1.txt")).toHaveValue(value);
}

test("each tab keeps its own analysis, and the first screen lists both", async ({ app, site, folder }) => {
  await labelled(app, folder);
  const other = await app.newTab(site.address);
  await other.drop(folder(languages(2, 5), "others"));
  await expect.poll(() => other.stored()).toMatchObject({ texts: 28 });
  await app.reload();
  await expectLabel(app, "mine");
  await other.reload();
  await expect(other.headline).toContainText("10 documents");
  await other.press("New analysis");
  await expect(listed(other)).toHaveCount(2);
});

test("one analysis changed in two tabs keeps both versions, and says so", async ({ app, page, folder }) => {
  await labelled(app, folder);
  const other = await app.newTab(page.url());
  const stamps = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await stamps();
  await other.type("Label of a/t1.txt", "theirs");
  await expect.poll(stamps).not.toBe(before);
  await app.type("Label of a/t1.txt", "mine again");
  await expect(app.dock).toContainText("was changed in another tab");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 36, rows: 36 });
  for (const [tab, value] of [[app, "mine again"], [other, "theirs"]]) {
    await tab.reload();
    await expectLabel(tab, value);
  }
});

test("without Web Locks, as on plain HTTP, two tabs that change one analysis at one moment lose neither change", async ({ app, page, context, folder }) => {
  await context.addInitScript(() => ["locks", "storage"].forEach((name) => delete Navigator.prototype[name]));
  await app.reload();
  await labelled(app, folder);
  const tabs = [[app, "mine again"], [await app.newTab(page.url()), "theirs"]];
  const moment = Date.now() + 1000;
  await Promise.all(tabs.map(([tab, value]) => tab.page.getByLabel("Label of a/t1.txt").evaluate(async (box, [value, moment]) => {
    await new Promise((due) => setTimeout(due, moment - Date.now()));
    box.value = value;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }, [value, moment])));
  await expect.poll(() => app.stored()).toMatchObject({ texts: 36 });
  await expect(page.getByText("has not promised to keep your work")).toBeVisible();
  for (const [tab, value] of tabs) {
    await tab.reload();
    await expectLabel(tab, value);
  }
});

test("texts that are pasted without names never replace each other", async ({ app }) => {
  const write = language(0);
  const paste = async () => {
    await app.press("Paste a text");
    await app.dialog.getByRole("textbox", { name: "Text" }).fill(write(900));
    await app.press("Add this text");
  };
  await paste();
  await paste();
  await app.show("Documents");
  await paste();
  await app.press("Remove Text 1.txt");
  await paste();
  expect((await app.report()).documents.map(({ name }) => name)).toEqual(["Text 2.txt", "Text 3.txt", "Text 4.txt"]);
});

test("a sample and a saved file become new analyses, and a sample keeps its credit", async ({ app, page, site, folder }, info) => {
  await labelled(app, folder);
  await app.show("Export");
  await (await app.download(app.button("Save the analysis"))).saveAs(info.outputPath("copy.textkin"));
  await app.drop(info.outputPath("copy.textkin"));
  await app.type("Number of clusters", 4);
  await app.open(`${site.address}#sample=six-languages`);
  await expect(app.headline).toContainText("60 documents");
  await app.show("Clusters");
  await app.nameCluster(1, "first");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 78 });
  await app.reload();
  await expect(app.finding).toContainText("Sample: ");
  await app.press("New analysis");
  await expect(listed(app)).toHaveCount(3);
  await page.getByRole("link", { name: "Letters" }).click();
  await expect(app.headline).toHaveText(FOUND);
  await expectLabel(app, "mine");
});

test("what the release with one slot of memory has left opens whole", async ({ app, page, site }) => {
  const lines = readFileSync(new URL("../../crates/session/tests/fixtures/format-1-texts.textkin", import.meta.url), "utf8").trim().split("\n");
  const keyOf = ({ text, row }) => (text ? `text/${text.id}` : row ? `row/${row.id}` : "header");
  await page.evaluate(async (entries) => {
    const opening = indexedDB.open(`textkin ${location.pathname}`, 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("lines");
      for (const [key, line] of entries) store.put(line, key);
    };
    await new Promise((opened) => (opening.onsuccess = opened));
    opening.result.close();
    localStorage.setItem(`textkin ${location.pathname} writer`, "0.5");
  }, lines.map((line) => [keyOf(JSON.parse(line)), `${line}\n`]));
  await app.open(site.address);
  await listed(app).click();
  await settled(page);
  const { documents, settings } = JSON.parse(lines[0]);
  const report = await app.report();
  expect(report.documents.map(({ name }) => name)).toEqual(documents.map(({ name }) => name));
  expect(report.settings.seed).toBe(settings.seed);
});

test("a corrected file or sheet replaces the old one, with a note and Undo", async ({ app, folder }) => {
  const versions = (text, rows) => ({ "essay.txt": text, "labels.csv": `file,author\n${rows}` });
  const write = language(0);
  const essay = write(900);
  const others = Object.fromEntries([1, 2, 3].map((number) => [`other${number}.txt`, write(900)]));
  const dropFiles = (name, contents) => app.drop(...Object.keys(contents).map((file) => join(folder(contents, name), file)));
  await dropFiles("old", { ...others, ...versions(essay, "essay.txt,Ann\nother1.txt,Bo") });
  const old = await app.report();
  await dropFiles("new", versions(essay + write(600), "essay.txt,Cy\nother2.txt,Bo"));
  await expect(app.dock).toContainText(/Replaced .*essay.txt/);
  expect((await app.report()).documents.map(({ name, known }) => `${name} ${known.author ?? "-"}`)).toEqual(["essay.txt Cy", "other1.txt -", "other2.txt Bo", "other3.txt -"]);
  await app.press("Undo");
  expect((await app.report()).documents).toEqual(old.documents);
});

test("an unrelated file under a loaded name is kept beside it, with a note", async ({ app, folder }) => {
  await labelled(app, folder);
  await app.drop(folder({ "a/t1.txt": language(5)(1500) }, "elsewhere/letters"));
  await expect(app.dock).toContainText("Added a/t1 (2).txt");
  await expect(app.headline).toContainText("19 documents");
  await expectLabel(app, "mine");
});

test("a cluster is analysed alone and left again, and its name, k, exclusions and parts' names stay", async ({ app, page, folder }) => {
  const shown = () => app.cards.allTextContents();
  const goInside = async () => {
    await app.selectCluster(1);
    await app.press("Analyse only these");
  };
  await app.drop(folder(files));
  await app.selectCluster(3);
  await app.press("Exclude");
  await app.type("Number of clusters", 3);
  await app.type("Number of clusters", 2);
  await app.nameCluster(1, "Whole");
  const outside = await shown();
  await goInside();
  await expect(page.getByRole("main")).toContainText("Only cluster 1 Whole is analysed.");
  await app.type("Number of clusters", 3);
  await app.nameCluster(1, "Part");
  await app.type("Name of this analysis", "Nested");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Nested");
  await app.reload();
  await app.press("Go back out");
  expect(await shown()).toEqual(outside);
  await app.unfoldFor("Automatic");
  await expect(app.button("Automatic")).toBeVisible();
  await goInside();
  await app.type("Number of clusters", 3);
  await expect(app.cards.first()).toContainText("1 Part");
});

test("a double click on Remove takes one document, and Undo brings it back", async ({ app, page, folder }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await labelled(app, folder);
  const remove = app.button("Remove a/t1.txt");
  await remove.scrollIntoViewIfNeeded();
  await expect(remove).toBeInViewport({ ratio: 1 });
  await remove.dblclick();
  await settled(page);
  await expect(app.headline).toContainText("17 documents");
  await app.press("Undo that");
  await expect(app.headline).toHaveText(FOUND);
  await expectLabel(app, "mine");
});

test("Forget everything asks, and holds for every tab", async ({ app, page, folder }) => {
  await labelled(app, folder);
  const other = await app.newTab(page.url());
  await other.press("Forget everything");
  await other.press("Close");
  expect(await app.stored()).toMatchObject({ texts: 18 });
  await other.press("Forget everything");
  await other.press("Yes, forget everything");
  await expect(app.headline).toContainText("See which texts belong together");
  await expect.poll(() => app.stored()).toMatchObject({ all: 0 });
});

test("files that are left out are all listed with their folders, stay in sight, and can be cleared", async ({ app, folder }) => {
  const [first, second] = [language(0), language(1)];
  await app.drop(folder({ "1.txt": first(900), "2.txt": first(90_000), "3.txt": first(900).toUpperCase(), "scan.txt": PICTURE, "late.txt": PICTURE }, "classA"));
  await app.drop(folder({ "4.txt": second(900), "5.txt": second(100), "scan.txt": PICTURE }, "classB"));
  await expect(app.finding.getByText("Left out 3 files")).toBeVisible();
  await app.press("See why");
  await expect(app.view.getByRole("group", { name: "Left out" }).getByRole("rowheader")).toHaveText(["classA/late.txt", "classA/scan.txt", "classB/scan.txt"]);
  await app.press("Clear");
  await expect(app.finding).not.toContainText("Left out");
});

test("a long run shows a provisional finding, leaves the documents usable, and stays cancelled", async ({ app, page, folder }) => {
  await drop(page, folder(languages(3, 130, 20_000)));
  await expect(app.headline).toContainText(/Provisional.* 3 clusters/);
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await page.getByLabel("Label of a/t1.txt").fill("mine");
  await page.keyboard.press("Enter");
  const done = async () => Number(await page.getByRole("progressbar").getAttribute("value"));
  await expect.poll(async () => (await app.stored()).rows, { intervals: [50] }).toBeGreaterThan(60);
  await app.press("Cancel");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('is_cancelled\\":true');
  await app.reload();
  await expect(app.button("Resume")).toBeVisible();
  expect(await done()).toBeGreaterThan(0.05);
  await expect(page.getByLabel("Label of a/t1.txt")).toHaveValue("mine");
  await app.press("Remove a/t2.txt");
  await expect(app.button("Resume")).toBeVisible();
  expect(await done()).toBeGreaterThan(0.05);
});

test("removing every document gives a fresh start", async ({ app, page, folder }) => {
  await app.drop(folder(languages(2, 2), "first"));
  await app.type("Number of clusters", 4);
  await app.show("Documents");
  await page.getByLabel("Only names with").fill("t");
  for (const name of Object.keys(languages(2, 2))) await app.press(`Remove ${name}`);
  await app.drop(folder(files));
  await expect(app.headline).toHaveText(FOUND);
  await app.show("Documents");
  await expect(page.getByLabel("Only names with")).toHaveValue("");
});

test("an export asked for just after a change waits for the result", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 60, 3000)));
  await app.show("Export");
  await page.getByText("Settings", { exact: true }).click();
  const waiting = expect(app.dock).toContainText("Waiting for the result");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByLabel("Ignore case").evaluate((box) => {
      box.click();
      [...document.querySelectorAll("button")].find((button) => button.textContent.includes("JSON")).click();
    }),
  ]);
  await waiting;
  const report = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(report).toEqual(await app.report());
  expect(report.settings.preparation.ignore_case).toBe(true);
});

test("a link brings the view as it was, and a cut link is named", async ({ app, stranger, folder }) => {
  await app.drop(folder(files));
  await app.show("Tree");
  await app.choose("Built by", "average linkage");
  await app.choose("Colour names by", "label “folder”");
  await app.show("Export");
  await app.show("Tree");
  const link = await app.copiedLink();
  await stranger.open(link);
  await expect(stranger.view.getByRole("img")).toHaveAccessibleName(/Dendrogram, marked by folder/);
  await stranger.page.goto("about:blank");
  await stranger.open(link.slice(0, 70));
  await expect(stranger.dock).toContainText("This link is incomplete");
});

test("where the browser will not copy, the whole link is shown", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 12)));
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await app.press("Copy link");
  await app.press("Copy the link");
  await expect(app.dialog.getByRole("textbox")).toHaveValue(/^http.{2000,}&end$/);
});

test("Escape keeps a pasted text, and Back undoes New analysis", async ({ app, page, folder }) => {
  await labelled(app, folder);
  const text = language(0)(900);
  await app.press("Paste a text");
  await app.dialog.getByRole("textbox", { name: "Text" }).fill(text);
  await app.dialog.getByLabel("Name").fill("labels");
  await page.keyboard.press("Escape");
  await app.press("Paste a text");
  await expect(app.dialog.getByRole("textbox", { name: "Text" })).toHaveValue(text);
  await app.press("Add this text");
  await expect(app.headline).toContainText("19 documents");
  await app.press("New analysis");
  await page.goBack();
  await expect(app.headline).toContainText("19 documents");
});

test("Back closes a dialog and keeps a sample's k, and a refused seed leaves its box", async ({ app, page, site }) => {
  await app.open(`${site.address}#sample=three-blobs`);
  await app.show("Clusters");
  await app.type("Number of clusters", 4);
  await app.openCluster(1);
  await page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await expect(app.headline).toContainText("4 clusters");
  await page.getByText("Settings", { exact: true }).click();
  await app.type("Random seed", -5);
  await expect(page.getByLabel("Random seed", { exact: true })).toHaveValue("1");
});

test("a long text can be read to its end", async ({ app, folder }) => {
  const write = language(0);
  await app.drop(folder({ "long.txt": `${write(100_000)}The very end.`, "other.txt": write(100_000) }));
  await app.show("Documents");
  await app.press("long.txt");
  await app.press("Later page");
  await expect(app.dialog.getByRole("region")).toContainText("The very end.");
});

test("an address is followed even if the page draws itself before it hears of it", async ({ app, page, folder }) => {
  await app.drop(folder(files));
  await page.evaluate(() => {
    location.hash = "sample=three-blobs";
    dispatchEvent(new Event("resize"));
  });
  await expect(app.headline).toContainText("150 rows");
});

test("what is added just after forgetting everything is kept", async ({ app, folder }) => {
  await app.drop(folder(files));
  await app.press("Forget everything");
  await app.button("Yes, forget everything").evaluate((button) => {
    button.click();
    const chosen = new DataTransfer();
    for (const name of ["one", "two"]) chosen.items.add(new File([`This is text ${name}.`], `${name}.txt`));
    queueMicrotask(() => {
      const picker = document.querySelector("input[type=file]");
      picker.files = chosen.files;
      picker.dispatchEvent(new Event("change", { bubbles: true }));
    });
  });
  await expect(app.headline).toContainText("The distance between one.txt and two.txt");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 2 });
});
