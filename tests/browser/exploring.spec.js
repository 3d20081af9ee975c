// Reading, naming, selecting and printing what the page finds.

import { join } from "node:path";
import { crc32 } from "node:zlib";
import { settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { language, languages } from "../support/texts.js";

const files = languages(3, 8);
const namesOf = async (app) => (await app.report()).documents.map(({ name }) => name);
const inFolder = (letter) => Object.keys(files).filter((name) => name.startsWith(letter));
const rowsOf = (app, title) => app.page.getByRole("group", { name: title, exact: true }).locator("tbody tr");
const compressions = (page) => page.evaluate(() => performance.getEntriesByName("Compressing").length);

test("the finding, its kappa and the cards fit on a laptop's first screen, and the rest is one click away", async ({ app, page, site, folder }) => {
  await page.setViewportSize({ width: 1366, height: 680 });
  await app.drop(folder(files));
  await expect(app.headline).toHaveText("24 documents fall into 3 clusters; they look sound.");
  await expect(page.locator(".verdict").getByText("Fleiss’ κ 1.00")).toBeVisible();
  await expect(app.cards.locator("blockquote")).toHaveCount(9);
  const tabs = ["Clusters", "Distance matrix", "Five methods", "Documents", "Export"];
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(tabs);
  const isInView = (it) => it.checkVisibility() && it.getBoundingClientRect().top < innerHeight && !it.closest(".cluster");
  const controls = await page.locator("a, button, input, select, summary").all();
  const inView = await Promise.all(controls.map((control) => control.evaluate(isInView)));
  expect(inView.filter(Boolean).length).toBeLessThanOrEqual(16);
  await page.getByText("More", { exact: true }).click();
  await expect(page.getByRole("link", { name: /Agreement|Timeline|Pairs/ })).toHaveText(["Agreement"]);
  await page.keyboard.press("Escape");
  for (const part of [app.headline, page.locator(".verdict"), ...(await app.cards.all())]) await expect(part).toBeInViewport({ ratio: 0.99 });
  for (const [link, heading] of [["Distance matrix", "Distances"], ["Five methods", "What each method finds"]]) {
    await page.getByRole("link", { name: link, exact: true }).click();
    await expect(app.view.getByRole("heading", { level: 2 })).toHaveText(heading);
    await page.goBack();
  }
  await app.open(`${site.address}#sample=three-blobs&view=map`);
  await expect(app.view.getByRole("img")).toHaveAccessibleName(/^Map/);
});

test("a cluster's words come with their counts, lead to their contexts, and export", async ({ app, folder }) => {
  await app.drop(folder(files));
  await app.show("Words");
  const [word, count] = await rowsOf(app, "Distinctive words").first().locator("th, td").allTextContents();
  const uses = inFolder("a").flatMap((name) => files[name].match(new RegExp(`\\b${word}\\b`, "g")) ?? []);
  expect(Number(count)).toBe(uses.length);
  await app.button(word).click();
  await expect(app.dialog).toContainText(`${count} times in 8 texts`);
  await expect(app.dialog.locator("mark").first()).toHaveText(word);
  await app.press("Close");
  await app.choose("Among", "without the 100 commonest");
  await expect(rowsOf(app, "Distinctive words").first()).not.toContainText(word);
  expect(await app.exported(/Distinctive words.*CSV/i)).toContain(`folder,a,${word},word,TRUE,${count},8,0,`);
});

test("a document that is read from a word's contexts leads back to the same place in them, and on the page", async ({ app, page, folder }) => {
  await app.drop(folder(files));
  await app.show("Words");
  const word = rowsOf(app, "Distinctive words").first().getByRole("button");
  await word.click();
  await app.dialog.getByRole("button", { name: "Show more" }).click();
  const name = app.dialog.getByRole("rowheader").nth(45).getByRole("button");
  await name.scrollIntoViewIfNeeded();
  const place = await name.boundingBox();
  await name.click();
  await expect(app.dialog).toContainText("Nearest neighbours");
  await page.keyboard.press("Escape");
  await expect(name).toBeFocused();
  expect(await name.boundingBox()).toEqual(place);
  await app.press("Close");
  await expect(word).toBeFocused();
});

test("right-to-left names in a sentence stand in its order", async ({ app, folder }) => {
  const names = ["אלף", "בית", "גימל"];
  await app.drop(folder({ ...files, ...Object.fromEntries(names.map((name) => [name, files["a/t1.txt"].slice(0, 400)])) }));
  const sentence = app.finding.locator("p", { hasText: "Exact duplicates" });
  const places = await Promise.all(names.map((name) => sentence.getByText(name, { exact: true }).boundingBox()));
  expect(places).toEqual(places.toSorted((a, b) => Math.round((a.y - b.y) / 10) || a.x - b.x));
});

test("one search finds a document in every figure, a pair with what binds it, and words", async ({ app, page, folder }) => {
  const many = languages(3, 70, 600);
  await app.drop(folder({ ...many, "a/t7.txt": `${many["a/t7.txt"]} Quince jelly.`, "c/t9.txt": `Quince jelly. ${many["c/t9.txt"]}` }));
  await app.search("c/t66");
  await expect(app.dock).toContainText("c/t66.txt · cluster");
  await expect(app.button("Show all")).toBeVisible();
  const found = app.view.locator("svg text", { hasText: "c/t66" }).first();
  await expect(found, "Clusters").toBeInViewport();
  for (const view of ["Tree", "Distance matrix"]) {
    await app.show(view);
    await expect(found, view).toBeInViewport();
  }
  await app.show("Documents");
  await expect(app.button("c/t66.txt")).toBeInViewport();
  await app.search("a/t7. and c/t9");
  await expect(rowsOf(app, "What draws these two together").first()).toContainText("quince jelly");
  await page.keyboard.press("Escape");
  await app.search("QUINCE");
  await expect(app.dialog.getByRole("rowheader")).toHaveText(["a/t7.txt", "c/t9.txt"]);
});

test("the table of documents sorts, and the reader follows its order", async ({ app, folder }) => {
  await app.drop(folder({ ...files, "b/long.txt": `Dear Sir, ${language(1)(4000)}`, "c/middling.txt": language(2)(3000) }));
  await app.show("Documents");
  await app.press("Words");
  await app.press("Words");
  await expect(rowsOf(app, "Documents").first()).toContainText(/b\/long.txt.*Dear Sir,/);
  await app.press("b/long.txt");
  await app.press("Next");
  await expect(app.dialog.getByRole("heading", { level: 2 })).toHaveText("c/middling.txt");
  await app.press("Previous");
  await expect(app.dialog.getByRole("heading", { level: 2 })).toHaveText("b/long.txt");
});

test("a misplaced text is listed, and its cell of the confusion table selects it", async ({ app, folder }) => {
  await app.drop(folder({ ...files, "a/stray.txt": language(1)(3000).slice(1500) }));
  await app.show("Labels");
  await expect(app.view.getByRole("row", { name: /^a\/stray.txt/ })).toContainText(/b\/t\d/);
  await app.press("1: select them");
  await app.press("Exclude");
  expect(await namesOf(app)).toEqual(Object.keys(files));
  expect(await app.exported(/^Methods/)).toContain("a/stray.txt");
});

test("a cluster is analysed alone with nothing compressed again, and Undo brings the rest back", async ({ app, page, folder }) => {
  await app.drop(folder(files));
  const before = await compressions(page);
  await app.selectCluster(2);
  await app.press("Analyse only these");
  expect(await namesOf(app)).toEqual(inFolder("b"));
  await app.show("Documents");
  await app.press("Include a/t1.txt");
  await expect(app.headline).toContainText("9 documents");
  for (let step = 0; step < 2; step++) await app.press("Undo");
  await expect(app.headline).toContainText("24 documents fall into 3 clusters;");
  expect(await compressions(page)).toBe(before);
});

test("a region, a branch, rows and marks can each be selected, and labelled", async ({ app, page, folder }) => {
  await app.drop(folder(files));
  await page.getByRole("application").scrollIntoViewIfNeeded();
  const boxes = await Promise.all(inFolder("a").map((_, place) => app.view.locator(`[data-document="${place}"]`).first().boundingBox()));
  const [xs, ys] = [boxes.map(({ x }) => x), boxes.map(({ y }) => y)];
  await page.mouse.move(Math.min(...xs) - 3, Math.min(...ys) - 3);
  await page.mouse.down();
  await page.mouse.move(Math.max(...xs) + 14, Math.max(...ys) + 14, { steps: 4 });
  await page.mouse.up();
  await expect(app.dock).toContainText("8 documents selected");
  await app.type("Give them a label", "mine");
  expect((await app.report()).documents.filter(({ known }) => known.label === "mine").map(({ name }) => name)).toEqual(inFolder("a"));

  await app.show("Tree");
  await app.choose("Built by", "average linkage");
  await app.view.locator('[data-branch="averaged 22"]').click();
  await expect(app.dock).toContainText("16 documents selected");
  await app.press("Select none");
  await page.getByRole("application").focus();
  for (const key of ["ArrowDown", "Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(app.dock).toContainText("2 documents selected");
  await app.show("Documents");
  await app.view.getByRole("checkbox", { checked: false }).first().click();
  await expect(app.dock).toContainText("3 documents selected");
});

test("a name follows its cluster into legends, exports and the saved file, whatever changes", async ({ app, folder }, info) => {
  await app.drop(folder(files));
  await app.nameCluster(3, "Cees");
  await app.selectCluster(1);
  await app.press("Exclude");
  await expect(app.cards).toHaveText([/^2 .*8 documents/, /^3 Cees8 documents/]);
  await expect(app.finding).toContainText("None of the 16 documents moved");
  await app.unfoldFor(/Save SVG/);
  expect(String(await app.bytesOf(app.button(/Save SVG/)))).toContain("3 Cees");
  expect(await app.exported(/Each one’s cluster/)).toMatch(/c\/t1.txt,3,.*Cees/);
  await (await app.download(app.button("Save the analysis"))).saveAs(info.outputPath("named.textkin"));
  expect(command("analyze", info.outputPath("named.textkin"))).toContain("Cluster 3 Cees · 8 documents");
  await app.reload();
  await app.show("Clusters");
  await expect(app.cards.last()).toContainText("3 Cees");
});

test("a kept result is compared with the next", async ({ app, folder }) => {
  await app.drop(folder(files));
  await app.show("Compare results");
  await app.press("Keep this result");
  await app.press("One cluster fewer");
  await expect(app.view).toContainText("8 of 24 documents moved to another cluster");
  await expect(rowsOf(app, "What moved")).toHaveCount(8);
});

test("a figure for print takes a title, a width and greyscale, and its PNG says 300 dpi", async ({ app, folder }) => {
  await app.drop(folder(files));
  await app.press(/For print/);
  await app.type("Title", "Figure 2 <a>");
  await app.type("Width in mm", -3);
  await expect(app.dialog.getByRole("alert")).toContainText("from 70 to 600");
  await app.type("Width in mm", 127);
  await app.choose("Names", "none");
  await app.dialog.getByLabel("Greyscale").check();
  await expect(app.dialog.getByRole("img")).toBeVisible();
  const svg = String(await app.bytesOf(app.dialog.getByRole("button", { name: "Save SVG" })));
  expect(svg).toContain("Figure 2 &lt;a&gt;");
  expect(svg).not.toMatch(/a\/t1|"#(?!(..)\1\1)/);
  const png = await app.bytesOf(app.dialog.getByRole("button", { name: "Save PNG" }));
  const at = png.indexOf("pHYs");
  expect([png.readUInt32BE(16), png.readUInt32BE(at + 4), png.readUInt32BE(at + 13)]).toEqual([5 * 300, 11_811, crc32(png.subarray(at, at + 13))]);
});

test("each kappa opens the table that gives it", async ({ app, folder }) => {
  await app.drop(folder(files));
  await app.type("Number of clusters", 5);
  await app.show("Agreement");
  const row = rowsOf(app, "Agreement between pairs of methods").nth(3);
  await row.getByRole("button").click();
  const counts = await rowsOf(app, "Cross-table").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent))));
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const observed = sum(counts.map((cells, at) => cells[at] ?? 0)) / 24;
  const expected = sum(counts.map((cells, at) => sum(cells) * sum(counts.map((other) => other[at] ?? 0)))) / 24 ** 2;
  await expect(row.getByRole("cell").first()).toHaveText(((observed - expected) / (1 - expected)).toFixed(2));
  expect(await app.exported(/table behind/)).toContain("first,second,first_cluster");
});

test("a table's clusters are described by its columns, and small distances keep their digits", async ({ app, folder }) => {
  const rows = Array.from({ length: 20 }, (_, row) => `p${row},${(row % 2 ? 0.00091 : 0.00011) + (row % 4 < 2 ? 1e-5 : -1e-5)},${(row * 7) % 20}e-5`);
  await app.drop(join(folder({ "small.csv": ["name,dose,noise", ...rows].join("\n") }), "small.csv"));
  await app.type("Number of clusters", 2);
  await expect(app.view).toContainText("The clusters differ most in “dose”");
  await expect(rowsOf(app, "Means by cluster").first()).toContainText(/0\.00011.*0\.00091/);
  await app.search("p0 and p1");
  await expect(app.dialog).toContainText(/0\.0008/);
});

test("the keyboard keeps its place when a control goes away", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 20, 600)));
  const press = async (target) => {
    await target.focus();
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await app.type("Number of clusters", 99);
  await expect(page.getByLabel("Number of clusters", { exact: true })).toBeFocused();
  for (const [view, button] of [["Documents", "Show more"], ["Timeline", "Look for phases, in order of name"]]) {
    await app.show(view);
    await press(app.button(button));
    await expect(app.view.locator(":focus"), button).toHaveCount(1);
  }
  await app.show("Clusters");
  const cluster = app.cards.first().getByRole("button");
  await press(cluster);
  await press(app.dialog.getByRole("row").nth(1).getByRole("button"));
  await page.keyboard.press("Escape");
  await expect(cluster).toBeFocused();
});

test("on a phone, every column of the attribution table is on the screen", async ({ app, page, site }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.open(`${site.address}#sample=unsigned-addresses&distance=auto`);
  const row = app.view.getByRole("table").first().locator("tbody tr").first();
  await row.scrollIntoViewIfNeeded();
  await expect(row.getByRole("cell")).toHaveCount(6);
  for (const cell of await row.getByRole("cell").all()) await expect(cell).toBeInViewport({ ratio: 0.99 });
});
