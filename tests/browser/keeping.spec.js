// Saving, links, the browser's memory, and that no text leaves.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { drop, settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { languages, random } from "../support/texts.js";

const files = languages(3, 6);
const longWords = [...new Set(Object.values(files).join(" ").match(/[a-z]{8}/g))];
const quotedIn = (contents) => longWords.filter((word) => contents.includes(word));

/** The report, less what only the texts can give. */
const FROM_THE_TEXTS = ["words", "suggested_name"];
const withoutWording = (report) => JSON.parse(JSON.stringify(report, (key, value) => (FROM_THE_TEXTS.includes(key) ? undefined : value)));

async function save(app, path) {
  await (await app.download(app.button("Save the analysis"))).saveAs(path);
  return path;
}

const stages = (page) => page.evaluate(() => performance.getEntriesByType("mark").map((mark) => mark.name));

test("a saved file reopens to the same report, on the page and in the command", async ({ app, page, stranger, site, folder }, info) => {
  await app.drop(folder(files));
  await app.type("Number of clusters", 4);
  const report = await app.report();
  const bare = await save(app, info.outputPath("bare.textkin"));
  await expect(page.getByRole("list", { name: "Each leaves out:" })).toContainText("the text");
  await page.getByLabel("Include the texts").check();
  await expect(page.getByRole("list", { name: "The file holds:" })).toContainText("the texts in full");
  await expect(page.getByRole("list", { name: "The file leaves out:" })).toHaveCount(0);
  const full = await save(app, info.outputPath("full.textkin"));
  expect(quotedIn(readFileSync(bare, "utf8"))).toEqual([]);
  expect(quotedIn(readFileSync(full, "utf8"))).toEqual(longWords);

  await stranger.open(site.address);
  await stranger.drop(bare);
  expect(withoutWording(await stranger.report())).toEqual(withoutWording(report));
  await stranger.drop(full);
  expect(await stranger.report()).toEqual(report);
  expect(await stages(page)).toContain("Compressing");
  expect(await stages(stranger.page)).not.toContain("Compressing");
  expect(JSON.parse(command("analyze", full, "--json"))).toEqual(report);
});

test("a file with the user's own vectors opens to the command's answers, and keeps them", async ({ app, page, folder }, info) => {
  const next = random(1);
  const vector = (name) => Array.from({ length: 8 }, (_, axis) => next() + (name[0] === "abc"[axis] ? 3 : 0));
  const sheet = Object.keys(files).map((name) => [name, ...vector(name)].join(",")).join("\n");
  const vectors = join(folder({ "vectors.csv": sheet }, "given"), "vectors.csv");
  const [texts, full, bare] = [folder(files), info.outputPath("full.textkin"), info.outputPath("bare.textkin")];
  command("analyze", texts, "--vectors", vectors, "--save", bare);
  const report = JSON.parse(command("analyze", texts, "--vectors", vectors, "--save", full, "--with-texts", "--json"));
  expect(report.signals.vectors).toBeGreaterThan(0);

  await app.drop(bare);
  const { signals, map } = await app.report();
  expect([signals, map]).toEqual([report.signals, report.map]);
  await app.drop(full);
  expect(await app.report()).toEqual(report);
  await page.getByLabel("Include the texts").check();
  expect(JSON.parse(command("analyze", await save(app, info.outputPath("again.textkin")), "--json"))).toEqual(report);
});

test("a file from a newer version is refused, and nothing is lost", async ({ app, page, folder }) => {
  await app.drop(folder(files));
  await app.drop(join(folder({ "next.textkin": '{"textkin":99}\n' }, "saved"), "next.textkin"));
  await expect(page.getByRole("alert")).toContainText("next.textkin: This analysis was saved by a newer textkin");
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
});

test("a link opens in a fresh profile, and holds names but no text", async ({ app, stranger, folder }) => {
  await app.drop(folder(files));
  await app.show("Agreement");
  await app.press("Copy link");
  await expect(app.dialog).toContainText("the documents’ names");
  await app.press("Close");
  const link = await app.copiedLink();
  const contents = String(inflateSync(Buffer.from(new URLSearchParams(new URL(link).hash.slice(1)).get("data"), "base64url")));
  expect(contents).toContain("a/t1.txt");
  expect(quotedIn(contents)).toEqual([]);
  await stranger.open(link);
  await expect(stranger.view.getByRole("heading", { name: "Agreement" })).toBeVisible();
  expect(withoutWording(await stranger.report())).toEqual(withoutWording(await app.report()));
});

test("a sheet's titles and other answers get into neither the file nor the link", async ({ app, page, folder }, info) => {
  const rows = Object.entries(files).map(([name, text], place) => `The planted title ${"abcdefghijklmnopqr"[place]},${name[0]},"${text}",planted answer ${place}`);
  await app.drop(join(folder({ "survey.csv": ["title,kind,text,why", ...rows].join("\n") }), "survey.csv"));
  const data = new URLSearchParams(new URL(await app.copiedLink()).hash.slice(1)).get("data");
  await app.show("Export");
  await expect(page.getByRole("list", { name: "Each leaves out:" })).toContainText("“why”");
  for (const contents of [String(inflateSync(Buffer.from(data, "base64url"))), readFileSync(await save(app, info.outputPath("s.textkin")), "utf8")]) {
    expect(contents).toContain("kind");
    expect(contents).not.toContain("planted");
  }
});

test("a link with a setting from a later release names it", async ({ app, page, site }) => {
  await app.open(`${site.address}#sample=three-blobs&settings=${encodeURIComponent('{"seed":2,"stemming":true}')}`);
  await expect(page.getByRole("alert")).toContainText("the setting “stemming”, which this release of textkin does not have. Update");
});

test("an analysis too large for a link offers the file", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 70, 500)));
  await app.press("Copy link");
  await app.press("Copy the link");
  await expect(page.getByRole("alert")).toContainText("too large for a link");
});

test("a sample's link carries its view and its k, and leaves own work alone", async ({ app, page, stranger, site, folder }) => {
  await stranger.open(site.address);
  await stranger.drop(folder(files));
  await page.getByRole("link", { name: "Three round blobs" }).click();
  await expect(app.view).toContainText("textkin recommends k = 3");
  await app.type("Number of clusters", 4);
  const link = await app.copiedLink();
  expect(link).toBe(`${site.address}#v=2&sample=three-blobs&view=how-many&k=4&end`);
  await expect.poll(() => stranger.stored()).toMatchObject({ rows: 18 });
  await stranger.open(link);
  await expect(stranger.headline).toContainText("150 rows, split into 4 clusters;");
  await stranger.page.getByRole("link", { name: "Back to my analysis" }).click();
  await expect(stranger.headline).toContainText("18 documents fall into 3 clusters;");
});

test("work survives a reload, until it is removed, forgotten or not remembered", async ({ app, page, folder }) => {
  const texts = folder(files);
  await app.drop(texts);
  const report = await app.report();
  await expect.poll(() => app.stored()).toMatchObject({ texts: 18, rows: 18 });
  await app.reload();
  expect(await app.report()).toEqual(report);
  expect(await stages(page)).not.toContain("Compressing");

  await app.show("Documents");
  await app.press("Remove a/t1.txt");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 17, rows: 17 });
  await app.press("Forget everything");
  await app.press("Yes, forget everything");
  await expect.poll(() => app.stored()).toMatchObject({ all: 0 });

  await app.drop(texts);
  await expect.poll(() => app.stored()).toMatchObject({ texts: 18 });
  await page.getByLabel("Remember my work").uncheck();
  await expect.poll(() => app.stored()).toMatchObject({ all: 0 });
  await app.reload();
  await expect(app.headline).toContainText("See which texts belong together");
  await expect(page.getByLabel("Remember my work")).not.toBeChecked();
});

test("a run that is cut short carries on from its finished rows", async ({ app, page, folder }) => {
  const texts = folder(languages(3, 130, 6000));
  await drop(page, texts);
  await expect.poll(async () => (await app.stored()).rows, { intervals: [50] }).toBeGreaterThan(20);
  await app.reload();
  expect(await app.exported(/matrix.*CSV/i)).toBe(command("distances", texts));
});

test("a blocked store gives a notice and breaks nothing", async ({ app, page, site, folder }) => {
  await page.addInitScript(() => (IDBFactory.prototype.open = () => { throw new DOMException("on purpose", "SecurityError"); }));
  await app.open(site.address);
  await app.drop(folder(files));
  await expect(page.getByRole("main").getByRole("alert")).toContainText("storage is full or blocked");
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
});

test("a store that is really full keeps the earlier analysis, and offers the new one as a file", async ({ app, page, context, site, folder }, info) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  const [protocol, { usage }] = [await context.newCDPSession(page), await page.evaluate(() => navigator.storage.estimate())];
  await protocol.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: usage + 500_000 });
  await app.drop(folder(files, "earlier"));
  await expect.poll(() => app.stored()).toMatchObject({ rows: 18 });
  const earlier = page.url();
  await app.press("New analysis");
  await app.drop(folder(languages(2, 6, 200_000), "later"));
  await expect(page.getByRole("main").getByRole("alert")).toContainText("storage is full or blocked");
  const saved = info.outputPath("later.textkin");
  await (await app.download(app.button("Save with the texts"))).saveAs(saved);
  expect(JSON.parse(command("analyze", saved, "--json")).documents).toHaveLength(12);
  await expect((await app.newTab(earlier)).headline).toContainText("18 documents fall into 3 clusters;");
});

test("a sample's link keeps the clusters' numbers", async ({ app, stranger, site }) => {
  const headings = (tab) => tab.view.getByRole("heading", { level: 3 }).allTextContents();
  await app.open(`${site.address}#sample=three-blobs&view=clusters`);
  await app.selectCluster(1);
  await app.press("Exclude");
  await expect(app.view).not.toContainText("Cluster 1");
  await stranger.open(await app.copiedLink());
  expect(await headings(stranger)).toEqual(await headings(app));
});

for (const promises of [true, false]) {
  test(`the browser is asked to keep the work, and ${promises ? "agrees" : "its refusal is told"}`, async ({ app, page, folder }) => {
    await page.evaluate((answer) => (navigator.storage.persist = async () => (window.answer = answer)), promises);
    await app.drop(folder(files));
    await expect.poll(() => page.evaluate(() => window.answer)).toBe(promises);
    await settled(page);
    await expect(page.getByText("has not promised to keep your work")).toHaveCount(promises ? 0 : 1);
  });
}
