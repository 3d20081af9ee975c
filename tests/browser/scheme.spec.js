// The clusters as a coding scheme: a survey researcher's whole job.

import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { language, languages } from "../support/texts.js";

const topics = [0, 1, 2, 3].map(language);
const answer = (topic) => topics[topic](160).replace(/\s+/g, " ").trim();
const sheet = (rows) => ["id,region,answer", ...rows.map(([id, text], at) => `${id},${["north", "south"][at % 2]},${text}`)].join("\n");
const spring = Array.from({ length: 60 }, (_, at) => [`r${at + 1}`, `${answer(at % 3)}${[0, 1].includes(at) ? " Refund." : ""}`]);
const sizes = async (app) => (await app.cards.locator("h3 + p").allTextContents()).map((size) => parseInt(size));
const coded = async (app, name) => {
  await app.show("Export");
  const lines = String(await app.bytesOf(app.button(`${name} with its codes, as CSV`))).trim().split("\n");
  return Object.fromEntries(lines.slice(1).map((line) => [line.split(",")[0], line.split(",").slice(3)]));
};

async function move(app, [list, button], to) {
  await app.page.getByRole("combobox", { name: list }).last().selectOption({ label: to });
  await app.page.getByRole("button", { name: button, exact: true }).last().click();
  await settled(app.page);
}

test("clusters are merged, split, made from a search and undone, and the scheme is saved and told of", async ({ app, page, folder }, info) => {
  const file = join(folder({ "spring.csv": sheet(spring) }), "spring.csv");
  await app.drop(file);
  await app.type("Number of clusters", 3);
  await app.nameCluster(1, "Fees");
  await app.openCluster(2);
  await move(app, ["Merge into", "Merge"], "1 Fees");
  await expect(app.headline).toHaveText("60 documents are coded in your own scheme of 2 clusters.");
  expect(await sizes(app)).toEqual([40, 20]);
  // 40 of 60 agree, and by chance a third would.
  await expect(app.finding).toContainText("3 computed clusters agree moderately (Cohen’s κ 0.50");
  await expect(app.page.getByText("Fewer or more clusters")).toHaveCount(0);

  await app.openCluster(1);
  await app.press("Split…");
  await expect(app.dialog.locator("blockquote")).toHaveCount(6);
  await app.press("Split it");
  expect(await sizes(app)).toEqual([20, 20, 20]);
  await app.press("Undo");
  await app.search("refund");
  await app.press("Make a cluster of them");
  await expect(app.cards.last()).toContainText("4 refund2 documents");
  await app.openCluster(4);
  await app.type("Note on cluster 4", "Wants money back");
  await app.dialog.getByRole("checkbox", { name: "Select spring/r2" }).check();
  await move(app, ["Move to", "Move"], "Other (set aside)");
  await app.press("Close");
  await app.type("Name of this analysis", "Coded");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Coded");
  await app.reload();
  expect(await sizes(app)).toEqual([38, 20, 1, 1]);

  const rows = await coded(app, "spring.csv");
  expect([rows.r1, rows.r2, rows.r4[0], rows.r4[2]]).toEqual([["refund", "", "TRUE", "FALSE"], ["Other", "", "TRUE", "FALSE"], "Fees", "FALSE"]);
  const workbook = unzipSync(await app.bytesOf(app.button("spring.csv with its codes, as Excel")));
  expect(strFromU8(workbook["xl/sharedStrings.xml"])).toContain(spring[7][1]);
  expect(await app.exported(/Codebook/)).toMatch(/4,refund,.*Wants money back,1,/);
  await expect(app.view).toContainText("edited by hand: 1 merger, 1 new cluster and 3 documents moved");
  await page.getByLabel("Include the texts").check();
  await (await app.download(app.button("Save the analysis"))).saveAs(info.outputPath("scheme.textkin"));
  expect(command("analyze", info.outputPath("scheme.textkin"))).toContain("Cluster 1 Fees · 38 documents");
  await app.drop(info.outputPath("scheme.textkin"));
  await app.show("Export");
  await app.press("spring.csv with its codes, as CSV");
  await expect(page.getByRole("alert").last()).toContainText("Add that file again");
  await app.drop(file);
  expect(await coded(app, "spring.csv")).toEqual(rows);
  await app.show("Clusters");
  await app.press("Cluster afresh");
  expect(await sizes(app)).toEqual([20, 20, 20]);
});

test("later answers are coded by the scheme, and the doubtful are reviewed by keyboard", async ({ app, page, folder }) => {
  const files = folder({ "spring.csv": sheet(spring), "summer.csv": sheet([0, 1, 2, 3].map((topic) => [`s${topic}`, answer(topic)])) });
  await app.drop(join(files, "spring.csv"));
  await app.type("Number of clusters", 3);
  await app.nameCluster(1, "Fees");
  await app.nameCluster(3, "Cards");
  await app.openCluster(2);
  await move(app, ["Merge into", "Merge"], "3 Cards");
  await app.drop(join(files, "summer.csv"));
  const rows = await coded(app, "summer.csv");
  expect(Object.values(rows).map(([code, , , predicted]) => [code, predicted])).toEqual(["Fees", "Cards", "Cards", "Other"].map((code) => [code, "TRUE"]));
  expect(Number(rows.s0[1])).toBeGreaterThan(0.7);

  await app.show("Clusters");
  await app.press(/Review \d+ in doubt/);
  await expect(app.dialog).toContainText("summer/s3");
  await page.keyboard.press("2");
  await expect(app.dialog).not.toContainText("summer/s3");
  await page.keyboard.press("Escape");
  const { s3 } = await coded(app, "summer.csv");
  expect([s3[0] === "Other", s3[2]]).toEqual([false, "TRUE"]);
});

test("a label that some have becomes the scheme, and codes the rest", async ({ app, folder }) => {
  const rows = spring.map(([id, text], at) => `${id},${at < 45 ? "xyx"[at % 3] : ""},${text}`);
  await app.drop(folder({ "s.csv": ["id,theme,answer", ...rows].join("\n") }));
  await app.show("Labels");
  await app.press("Use it as the coding scheme");
  const codes = Object.values(await coded(app, "s.csv")).map(([code]) => code);
  expect(codes.join("")).toBe("xyx".repeat(20));
});

test("two clusters are contrasted, and an ignored word leaves the names", async ({ app, folder }) => {
  await app.drop(folder(languages(3, 6)));
  const word = (await app.cards.first().locator(".suggested").textContent()).split(/[, ]/)[0];
  await expect(app.view.locator("svg text", { hasText: word }).first()).toBeVisible();
  await app.show("Words");
  await app.page.getByLabel("Contrast two clusters").check();
  await expect(app.view.getByRole("heading", { level: 3 })).toHaveText([new RegExp(`^More in 1 ${word}`), /^More in 2 /]);
  await app.type("Words to ignore", word.toUpperCase());
  await expect(app.button(word)).toHaveCount(0);
  await app.show("Clusters");
  await expect(app.cards.first().locator(".suggested")).not.toContainText(new RegExp(`\\b${word}\\b`));
});

test("Japanese gets its words from a dictionary, as in the command, and only then is that fetched", async ({ app, site, folder }) => {
  const lines = [["先生は学校で数学を教えました。", "学校の先生に宿題を出す。"], ["病院で医者が患者を診察した。", "医者は病院の薬を選ぶ。"]];
  const text = (at) => Array.from({ length: 20 + at }, (_, line) => lines[at % 2][Number((line * at) % 3 === 0)]).join("");
  const texts = folder(Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`t${at + 1}.txt`, text(at)])));
  await app.drop(texts);
  await app.type("Number of clusters", 2);
  await expect(app.cards.first().locator(".suggested")).toContainText("学校");
  const words = ({ consensus }) => consensus.clusters.map((cluster) => cluster.words);
  expect(words(await app.report())).toEqual(words(JSON.parse(command("analyze", texts, "--k=2", "--json"))));
  expect(site.requests.some(({ url }) => /segmenter/.test(url))).toBe(true);
});
