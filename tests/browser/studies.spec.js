// Each study, from the drop to the figure.

import { join } from "node:path";
import { settled } from "../support/chromium.js";
import { expect, test } from "../support/fixtures.js";
import { docx, language, languages } from "../support/texts.js";

const count = (length) => Array.from({ length }, (_, index) => index + 1);
async function saveFigure(app, kind, place = 0) {
  const figure = app.view.getByRole("figure").nth(place);
  await figure.getByText("Save", { exact: true }).click();
  return app.bytesOf(figure.getByRole("button", { name: `Save ${kind}` }));
}

test("known labels: agreement, and the nearest known author of a disputed text", async ({ app, folder }) => {
  const authors = { north: language(1), south: language(2) };
  const papers = count(16).map((number) => [`paper${number}.txt`, number % 2 ? "north" : "south"]);
  const rows = papers.map(([name, author], place) => `${name.toUpperCase()};${place === 3 ? "disputed" : author}`);
  const files = Object.fromEntries(papers.map(([name, author]) => [name, authors[author](1500)]));
  await app.drop(folder({ ...files, "labels.csv": ["file;author", ...rows.reverse(), "lost.txt;north"].join("\n") }));
  await expect(app.finding).toContainText("labels.csv has 1 row with no document: lost.txt.");
  await app.show("Labels");
  // Two authors say little about a third.
  await expect(app.headline).toContainText("paper4.txt may belong to “south”");
  await app.press("It is surely one of these");
  await expect(app.headline).toContainText("If it is one of the candidates, paper4.txt probably belongs to “south”");
  await expect(app.view).toContainText("right for 15 of 15");
  await expect(app.view.getByRole("row", { name: /^Spectral/ })).toContainText("1.00");
  await expect(app.view.getByRole("group", { name: "Confusion table" }).getByRole("row", { name: /north/ })).toHaveText("north80");
  expect(String(await saveFigure(app, "SVG"))).toContain("paper4.txt, beside each candidate’s own texts");
  expect(String(await saveFigure(app, "SVG", 1))).toContain("author");
});

test("labels can be typed into the document list", async ({ app, folder }) => {
  const files = Object.entries(languages(2, 3)).map(([name, text]) => [name.replace("/", ""), text]);
  await app.drop(folder(Object.fromEntries(files)));
  await app.show("Documents");
  for (const [name, label] of [["at1", "old"], ["at2", "Old"], ["bt1", "new"], ["bt2", "new"]]) await app.type(`Label of ${name}.txt`, label);
  await app.show("Labels");
  await expect(app.view.getByRole("row", { name: /^bt3.txt/ })).toContainText(/^bt3.txtnew/);
});

test("groups: the same topics are found in every language, alone and as a whole", async ({ app, folder }) => {
  const files = {};
  for (const [number, group] of ["de", "en", "fi"].entries()) {
    const [common, ...topics] = [0, 1, 2].map((offset) => language(10 * number + offset));
    for (const text of count(12)) files[`${group}/act${text}.txt`] = common(1300) + topics[text % 2](700);
  }
  await app.drop(folder(files));
  await app.type("Number of clusters", 3);
  await app.show("Groups");
  await app.choose("One group for each", "folder");
  await app.type("Clusters in each group", 2);
  await expect(app.view).toContainText("compared on the 12 file names");
  await app.press("Cluster the whole set with k = 6");
  await expect(app.view.getByRole("row", { name: /^Affinity propagation/ })).toHaveText([/1\.00/, /1\.00/]);
  await expect(app.view.getByRole("img")).toHaveCount(3);
  expect(String(await saveFigure(app, "SVG", 1))).toMatch(/>de<[^]*>en<[^]*>fi</);
});

test("series: one speaker's change of phase in Word transcripts, with figure and methods", async ({ app, page, folder }) => {
  const [therapist, before, after] = [1, 2, 3].map(language);
  const session = (number) => {
    const turn = (minute) => `[00:${10 + minute}:${10 + number}] Therapist: ${therapist(50)}Patient: ${(number <= 9 ? before : after)(50)}`;
    return [`session ${number}.docx`, docx(count(14).map(turn).join(""))];
  };
  await app.drop(folder(Object.fromEntries(count(21).map(session))));
  await expect(app.finding).toContainText("Removed time stamps from 21 documents");
  await app.show("Timeline");
  await app.press("Look for phases, in order of name");
  const sentence = "changes phase after session 9.docx, number 9 of 21 (p = 0.001)";
  await expect(app.view).toContainText(sentence);
  await page.getByLabel("Keep Patient").uncheck();
  await expect(app.view).toContainText("no change of phase");
  await page.getByLabel("Keep Patient").check();
  await page.getByLabel("Keep Therapist").uncheck();
  await settled(page);
  await expect(app.view).toContainText(sentence);
  const png = await saveFigure(app, "PNG");
  expect(String(png.subarray(1, 4))).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(2000);
  await app.show("Export");
  await expect(page.getByRole("region", { name: "Methods paragraph" })).toContainText("Therapist");
});

test("series: a column of dates gives the order", async ({ app, folder }) => {
  const writers = [1, 2].map(language);
  const months = count(12).map((number) => ((number * 5) % 12) + 1);
  const files = months.map((month, place) => [`letter${place}.txt`, writers[Number(month > 4)](1500)]);
  const rows = months.map((month, place) => `letter${place},25.${month}.1911`);
  await app.drop(folder({ ...Object.fromEntries(files), "labels.csv": ["file,date", ...rows].join("\n") }));
  await app.show("Timeline");
  await app.press("Look for phases, in order of date");
  await expect(app.headline).toContainText(`after 25.4.1911 (letter${months.indexOf(4)}.txt), number 4 of 12`);
});

test("length: the warning comes with its remedies, and equal lengths end it", async ({ app, page, folder }) => {
  const write = language(1);
  await app.drop(folder(Object.fromEntries(count(24).map((number) => [`p${number}.txt`, write(2000 * 1.1 ** number)]))));
  await page.getByText("Settings", { exact: true }).click();
  await app.choose("Distance", "NCD");
  await app.type("Number of clusters", 2);
  await expect(app.finding).toContainText("The clusters follow length");
  await expect(app.button("Correct for length")).toBeVisible();
  await app.press("Use equal-length samples");
  await expect(app.finding).not.toContainText("follow length");
});

test("a template is left out", async ({ app, folder }) => {
  const notice = "This letter is confidential and meant for its addressee alone.\n" + language(9)(400);
  await app.drop(folder(Object.fromEntries(Object.entries(languages(2, 6)).map(([name, text]) => [name, notice + text]))));
  await expect(app.finding).toContainText("Removed a template");
  await app.show("Documents");
  await app.button("a/t1.txt").first().click();
  await expect(app.dialog.getByRole("region")).not.toContainText("confidential");
});

test("why these two: on a phone, a copied essay is found and its passage is marked", async ({ app, page, folder }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const write = language(1);
  const essays = Object.fromEntries(count(30).map((number) => [`essay${number}.txt`, write(2500)]));
  const copied = essays["essay7.txt"].split("\n").slice(2, 24).join("\n");
  await app.drop(folder({ ...essays, "essay19.txt": `${write(400)}${copied}\n${write(300)}` }));
  await expect(app.finding).toContainText("Near-duplicates: essay7.txt and essay19.txt");
  await app.press("See the pairs");
  await app.press("essay7.txt and essay19.txt");
  await expect(app.dialog.locator("mark.current")).toContainText([copied.slice(0, -1), copied.slice(0, -1)]);
  await app.dialog.getByText("The four compressed sizes").click();
  await expect(app.dialog.getByRole("group", { name: "Compressed sizes" }).getByRole("cell")).toHaveCount(4);
});

test("a claim is judged, and never worded as proof", async ({ app, folder }) => {
  const pupils = count(5).map(language);
  const earlier = count(15).map((number) => [`old${number}.txt`, pupils[number % 5](1500)]);
  const rows = count(15).map((number) => `old${number}.txt,p${number % 5},`);
  const labels = ["file,author,claimed", ...rows, "new.txt,,p0"].join("\n");
  await app.drop(folder({ ...Object.fromEntries(earlier), "new.txt": pupils[0](1500), "labels.csv": labels }));
  await app.show("Claims");
  await app.choose("Claimed author", "claimed");
  await expect(app.headline).toContainText("new.txt, claimed for “p0”, is written much like");
  await expect(app.view).toContainText("no proof");
});

test("sources are marked on the page, and the shared passages print", async ({ app, page }) => {
  await page.getByRole("link", { name: "A class’s essays" }).click();
  await expect(app.headline).toContainText("essay 4.txt and essay 11.txt share");
  await expect(app.finding).toContainText("Long passages of a source are in 4 texts");
  await page.getByLabel("Source: set reading.txt").click();
  await expect(app.view).toContainText("A passage of 110 words is in 5 of the 15 texts");
  await app.choose("Mark as a source", "set reading.txt");
  await expect(app.view).not.toContainText("A passage of 110 words");
  expect(await app.exported(/Shared passages side by side/)).toContain("<mark");
});

test("levels are one click apart, and other measures give a second opinion", async ({ app, folder }) => {
  const [tongues, topics] = [count(3).map(language), count(9).map((number) => language(10 + number))];
  const text = (place) => tongues[Math.floor(place / 15)](1500) + topics[Math.floor(place / 5)](500);
  await app.drop(folder(Object.fromEntries(count(45).map((number) => [`t${number}.txt`, text(number - 1)]))));
  const { k, choice_of_k: choice } = await app.report();
  expect(choice.levels.map((level) => level.k).sort()).toEqual([3, 9]);
  await app.press(`Level of ${12 - k} clusters`);
  await expect(app.headline).toContainText(`into ${12 - k} clusters`);
  await app.show("Second opinion");
  await expect(app.view).toContainText("TF-IDF places 45 in the same clusters");
});

test("a heatmap cell opens its pair, and a selection holds across views", async ({ app, folder }) => {
  await app.drop(folder(languages(2, 5)));
  await app.show("Distance matrix");
  await app.choose("Order by", "name");
  const { width } = await app.view.locator("canvas").boundingBox();
  await app.view.locator("canvas").click({ position: { x: width * 0.95, y: width * 0.05 } });
  await expect(app.dialog.getByRole("heading", { level: 2 })).toHaveText("a/t1.txt and b/t5.txt");
  await app.press("Close");
  await app.show("Clusters");
  await app.view.locator('[data-document="7"]').first().dispatchEvent("click");
  await expect(app.dock).toContainText("b/t3.txt");
  await app.show("Documents");
  await expect(app.view.locator("[aria-current]").first()).toHaveText("b/t3.txt");
});

test("texts in the rows of a sheet bring their labels", async ({ app, folder }) => {
  const rows = Object.entries(languages(2, 6)).map(([name, text]) => `${name[0]},"${text}"`);
  await app.drop(join(folder({ "speeches.csv": ["party,text", ...rows].join("\n") }), "speeches.csv"));
  await expect(app.finding).toContainText("By “party”, 12 of 12 sit with their own label");
});

test("a survey's clusters are quoted and counted by group, and two codings are compared", async ({ app, folder }) => {
  const topics = [language(1), language(2)];
  const answers = count(40).map((number) => topics[number % 2](150).replace(/\s+/g, " ").trim());
  // The second coder differs on the first four: 36 agree, where chance gives 20, so κ is 0.8.
  const row = (number) => [`r${number}`, ["north", "south"][number % 2], "xy"[number % 2], "xy"[(number + (number <= 4)) % 2], `"${answers[number - 1]}"`];
  await app.drop(folder({ "survey.csv": ["id,region,first,second,answer", ...count(40).map(row)].join("\n") }));
  await app.type("Number of clusters", 2);
  await expect(app.view.locator("blockquote")).toHaveCount(6);
  expect(answers.join("\n")).toContain(await app.view.locator("blockquote").first().textContent());
  await app.show("By label");
  await expect(app.view).toContainText("The clusters differ by “region” (χ²(1) = 40.0, p < 0.001; Cramér’s V 1.00).");
  await app.show("Two codings");
  await expect(app.view).toContainText("“first” and “second” agree on 36 of 40 documents (κ 0.80,");
});
