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
  await expect(app.headline).toHaveText("12 documents fall into 2 clusters.");
  await app.show("Documents");
  await app.type("Label of survey/row 2", "mine");

  await app.button("Change how survey.csv is read").first().click();
  await app.choose("Texts", "Q2");
  await expect(app.dialog.getByRole("status")).toContainText("12 texts from the column “Q2”");
  await page.keyboard.press("Escape");
  await expect(app.headline).toHaveText("12 documents fall into 3 clusters.");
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

test("a guessed encoding is named, and can be set", async ({ app, folder }) => {
  await app.drop(folder({ ...languages(2, 4), "a/old.txt": Buffer.from(`caf\x8e ${language(0)(1500)}`, "latin1") }));
  await expect(app.finding).toContainText("the encoding is guessed: a/old.txt");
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
