// Sheets, encodings and speakers: the guess is shown, and can be changed.

import { join } from "node:path";
import { settled } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { language, languages } from "../support/texts.js";

const writers = [1, 2, 3].map(language);
const line = (writer, bytes) => writers[writer](bytes).replaceAll("\n", " ").trim();

test("a sheet's column, role and rows can be changed, and typed labels stay", async ({ app, page, folder }) => {
  const rows = Array.from({ length: 12 }, (_, row) => `${20 + row * row},${row % 5}.5,s${row % 4},${line(row % 2, 900)},${line(row % 3, 600)}`);
  const sheet = join(folder({ "survey.csv": ["age,score,session,Q1,Q2", ...rows].join("\n") }), "survey.csv");
  await app.drop(sheet);
  await expect(app.finding).toContainText("survey.csv is read as 12 texts from the column “Q1”, named by their rows.");
  await expect(app.headline).toContainText("12 documents fall into 2 clusters;");
  await app.show("Documents");
  await app.type("Label of survey/row 2", "mine");

  await app.button("Change how survey.csv is read").first().click();
  await app.choose("Texts", "Q2");
  await expect(app.dialog.getByRole("status")).toContainText("12 texts from the column “Q2”");
  await page.keyboard.press("Escape");
  await expect(app.headline).toContainText("12 documents fall into 3 clusters;");
  await expect(page.getByLabel("Label of survey/row 2")).toHaveValue("mine");
  const expected = JSON.parse(command("analyze", sheet, "--text-column", "Q2", "--distance", "auto", "--json"));
  expect((await app.report()).consensus).toEqual(expected.consensus);

  await app.button("Change how survey.csv is read").first().click();
  await app.choose("One document for each", "value of “session”");
  await expect(app.dialog.getByRole("status")).toContainText("4 texts");
  await app.choose("It holds", "a distance matrix");
  await expect(app.dialog.getByRole("alert")).toContainText("It is not a distance matrix");
  await app.choose("It holds", "a table of numbers");
  await page.keyboard.press("Escape");
  await expect(app.headline).toContainText("12 rows");
});

test("a survey keeps its question, its labels and its rows, through a reload and a second drop", async ({ app, page, folder }) => {
  const rows = Array.from({ length: 14 }, (_, row) => `${line(row % 2, 900)},${[0, 5, 13].includes(row) ? "" : line(row % 3, 600)}`);
  const sheet = join(folder({ "survey.csv": ["Q1,Q2", ...rows].join("\n") }), "survey.csv");
  const ask = async (question) => {
    await app.button("Change how survey.csv is read").first().click();
    await app.choose("Texts", question);
    await page.keyboard.press("Escape");
  };
  await app.drop(sheet);
  await app.nameCluster(1, "Evens");
  await app.show("Documents");
  await app.type("Label of survey/row 2", "mine");
  await ask("Q2");
  const [header, ...lines] = (await app.exported(/Each one’s cluster/)).trim().split("\n").map((line) => line.split(","));
  expect(header).not.toContain("cluster_name");
  expect(lines.map((cells) => [cells[0], cells[1] !== ""])).toEqual(rows.map((row, at) => [`survey/row ${at + 2}`, !row.endsWith(",")]));

  await app.type("Name of this analysis", "Second");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Second");
  await app.reload();
  await expect(app.finding).toContainText("11 texts from the column “Q2”");
  await app.drop(sheet);
  await expect(app.finding).toContainText("11 texts from the column “Q2”");
  await ask("Q1");
  expect(await app.exported(/Each one’s cluster/)).toMatch(/survey\/row 2,.*mine,Evens/);
  expect(await app.exported(/table behind/)).toContain("TRUE,Evens,Evens");
});

test("a guessed encoding is named, also after a reload, and can be set", async ({ app, folder }) => {
  const texts = folder({ ...languages(2, 4), "a/old.txt": Buffer.from(`caf\x8e ${language(0)(1500)}`, "latin1") });
  await app.drop(texts);
  await expect(app.finding).toContainText("the encoding is guessed: a/old.txt");
  await expect.poll(() => app.stored()).toMatchObject({ texts: 9 });
  await app.reload();
  await expect(app.finding).toContainText("the encoding is guessed: a/old.txt");
  await app.drop(texts);
  await app.press("Check or change");
  await app.choose("Encoding", "Western, old Mac (macintosh)");
  await expect(app.dialog.getByRole("region")).toContainText("café");
  await app.press("Close");
  await expect(app.finding).not.toContainText("guessed");
});

test("the speakers of one transcript are listed with their shares, and compared", async ({ app, page, folder }) => {
  const turns = Array.from({ length: 12 }, (_, turn) => `${["Ann", "Bo", "Cy"][turn % 3]}  0:${10 + turn}\n${line(turn % 3, 300)}\n`);
  await app.drop(folder({ "meeting.txt": turns.join("\n") }));
  await expect(app.view.getByLabel("Keep Bo")).toHaveAccessibleName(/3\d% of the words, 4 turns/);
  await app.press("Compare the speakers");
  await app.show("Documents");
  await app.view.getByLabel("Keep Cy").uncheck();
  await settled(page);
  expect((await app.report()).documents.map(({ name }) => name)).toEqual(["meeting.txt (Ann)", "meeting.txt (Bo)"]);
});
