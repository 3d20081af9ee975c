// From the drop to the result.

import { join } from "node:path";
import { drop, pretendCores } from "../support/chromium.js";
import { command, expect, test } from "../support/fixtures.js";
import { language, languages, zip } from "../support/texts.js";

test("a dropped folder gives the finding and the three views", async ({ app, folder }) => {
  await app.drop(folder({ ...languages(3, 8), ".DS_Store": "junk", "empty.txt": " \n" }));
  await expect(app.headline).toContainText("24 documents fall into 3 clusters;");
  await expect(app.finding).toContainText("All five methods place 24 of 24 documents alike (Fleiss’ κ 1.00;");
  await expect(app.finding).toContainText("Left out 1 file: empty.txt.");
  await app.show("Distance matrix");
  await expect(app.view.locator("canvas")).toBeVisible();
  await app.show("Clusters");
  await expect(app.cards).toHaveText(Array(3).fill(/8 documents.*\.txt and 5 more$/s));
  await app.show("Agreement");
  await expect(app.view).toContainText("every method places every document alike");
});

test("the pickers take a folder and files, and a document can be removed", async ({ app, page, folder }) => {
  const [folderChooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Choose a folder").click()]);
  await folderChooser.setFiles(folder(languages(2, 6)));
  await expect(app.headline).toContainText("12 documents");
  await app.unfoldFor("Add files");
  const [fileChooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Add files").click()]);
  await fileChooser.setFiles(join(folder({ "new.txt": language(7)(1500) }, "more"), "new.txt"));
  await expect(app.headline).toContainText("13 documents");
  await app.show("Documents");
  await app.press("Remove a/t1.txt");
  await expect(app.headline).toContainText("12 documents");
});

test("zips in a folder get the command's names and labels, and a saved analysis among them is named", async ({ app, folder }) => {
  const archive = (number) => zip({ "1.txt": language(number)(900), "2.txt": language(number)(1000), "old.textkin": '{"textkin":1}' });
  const texts = folder({ "en.zip": archive(1), "de.zip": archive(2) });
  await app.drop(texts);
  const [report, expected] = [await app.report(), JSON.parse(command("analyze", texts, "--json"))];
  expect(report.documents.map(({ name, known }) => `${name} ${known.folder}`)).toEqual(["de/1.txt de", "de/2.txt de", "en/1.txt en", "en/2.txt en"]);
  expect(report.skipped.map(({ name }) => name)).toEqual(["de/old.textkin", "en/old.textkin"]);
  expect(report.skipped).toEqual(expected.skipped);
});

test("of two sheets that disagree the newer holds, and the conflict is named", async ({ app, folder }) => {
  await app.drop(folder({ ...languages(2, 3), "labels.csv": "file,author\na/t1.txt,Ann\na/t2.txt,Bo" }));
  await app.drop(join(folder({ "labels_corrected.csv": "file,author\na/t1.txt,Cy\na/t2.txt,Bo" }, "more"), "labels_corrected.csv"));
  await expect(app.finding).toContainText("labels_corrected.csv and labels.csv disagree on “author” for a/t1.txt");
  expect((await app.report()).documents[0].known.author).toBe("Cy");
});

test("pasted texts: one is too few, and two give their distance", async ({ app, page }) => {
  const write = language(1);
  for (const expected of ["At least two usable documents are needed", /The distance between Text 1.txt and Text 2.txt is 0\.\d+/]) {
    await app.press("Paste a text");
    await page.getByRole("textbox", { name: "Text", exact: true }).fill(write(900));
    await app.press("Add this text");
    await expect(page.getByRole("main")).toContainText(expected);
  }
  await expect(page.getByRole("link", { name: "Agreement", includeHidden: true })).toHaveCount(0);
});

for (const [sample, headline] of [
  ["Customers’ complaints", /^\d+ documents fall into \d+ real but overlapping themes/],
  ["Six languages", /^60 documents fall into 6 clusters/],
  ["Language families", /^40 documents/],
  ["Unsigned addresses", /“Coolidge” for 1, “Eisenhower” for 1 and none of the candidates for 1/],
  ["Yearly addresses", /^The series changes phase after 2008-Bush/],
  ["Three round blobs", /^150 rows fall into 3 clusters/],
  ["Elongated clusters", /^300 rows/],
]) {
  test(`the sample "${sample}" runs on one click`, async ({ app, page }) => {
    await page.getByRole("link", { name: sample }).click();
    await expect(app.headline).toHaveText(headline);
    await expect(app.view.getByRole("img").first()).toBeVisible();
  });
}

test("k is changed by stepper and by curve, and a k out of range keeps the result", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 6)));
  await app.press("One cluster fewer");
  await expect(app.headline).toContainText("18 documents, split into 2 clusters;");
  await app.type("Number of clusters", 19);
  await expect(page.getByRole("alert")).toContainText("Choose k from 1 to 18");
  await expect(page.getByLabel("Number of clusters", { exact: true })).toHaveValue("2");
  await app.show("How many?");
  await app.view.locator('[data-k="4"]').first().click();
  await expect(page.getByLabel("Number of clusters", { exact: true })).toHaveValue("4");
  await app.press("Automatic");
  await expect(app.headline).toContainText("18 documents fall into 3 clusters;");
});

test("texts from one source are said to have no structure, even when k is forced", async ({ app, folder }) => {
  await app.drop(folder(languages(1, 30)));
  await expect(app.headline).toHaveText("These 30 documents show no clear structure.");
  await app.type("Number of clusters", 3);
  await expect(app.finding).toContainText("do not report these as real");
});

test("capitals are mended, one click undoes that, and a setting does it again", async ({ app, page, folder }) => {
  const files = languages(2, 8);
  await app.drop(folder({ ...files, "a/t1.txt": files["a/t1.txt"].toUpperCase() }));
  await expect(app.finding).toContainText("Changed 1 document from capitals");
  await app.press("Keep the capitals");
  await expect(app.finding).toContainText("mostly in capitals");
  await page.getByText("Settings", { exact: true }).click();
  await page.getByLabel("Give texts in capitals").check();
  await expect(app.finding).toContainText("Changed 1 document from capitals");
  await expect(app.finding).toContainText("By “folder”, 16 of 16 sit with their own label");
});

test("Cancel stops a run, and Resume and a drop in mid-run end in the right result", async ({ app, page, folder }) => {
  const texts = folder(languages(3, 130, 4000));
  await drop(page, texts);
  await expect(page.getByRole("progressbar", { name: "Compressing" })).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByRole("main")).toContainText("Cancelled");
  await expect(app.view).toContainText("390 documents");
  await app.button("Resume").click();
  const late = join(folder({ "late.txt": language(0)(3000) }, "more"), "late.txt");
  await app.drop(late);
  await expect(app.headline).toContainText("391 documents fall into 3 clusters;");
  expect(await app.exported(/matrix.*CSV/i)).toBe(command("distances", texts, late));
});

for (const cores of [1, 4]) {
  test(`the page with ${cores} worker(s) gives the command's report to the last digit`, async ({ app, page, site, folder }) => {
    const texts = folder(languages(4, 9));
    await pretendCores(page, cores);
    await app.open(site.address);
    await app.drop(texts);
    await app.type("Number of clusters", 6);
    await page.getByText("Settings", { exact: true }).click();
    const further = ["k-means", "kernel-k-means", "fuzzy-k-means", "gaussian-mixture", "sparse-k-means"];
    const boxes = page.getByRole("group", { name: "Further methods" }).getByRole("checkbox");
    for (const place of further.keys()) await boxes.nth(place).check();
    await app.choose("Distance", "Length-corrected distance");
    const flags = ["--distance", "corrected", "--threads", String(5 - cores)];
    expect(await app.exported(/matrix.*CSV/i)).toBe(command("distances", texts, ...flags));
    const expected = JSON.parse(command("analyze", texts, "--k", "6", "--extra-methods", further.join(), "--json", ...flags));
    // On the page, a cluster keeps its number from the result before.
    const unnumbered = (report) => (report.consensus.clusters.forEach((cluster) => delete cluster.number), report);
    expect(unnumbered(await app.report())).toEqual(unnumbered(expected));
  });
}

test("a table with a title, semicolons, decimal commas and a gap is clustered", async ({ app, folder }) => {
  const rows = Array.from({ length: 40 }, (_, row) => `p${row};${(row % 2) * 9 + Math.sin(row)};${Math.cos(3 * row)}`.replaceAll(".", ","));
  await app.drop(join(folder({ "plants.csv": ["Measured in May", "", "name;height;width", ...rows, "p99;;1,5"].join("\r\n") }), "plants.csv"));
  await expect(app.finding).toContainText("Left out 1 row: p99.");
  await app.type("Number of clusters", 2);
  expect((await app.report()).consensus.labels).toEqual(rows.map((_, row) => row % 2));
});

test("a ready distance matrix stands in for texts", async ({ app, folder }) => {
  const matrix = command("distances", folder(languages(3, 6)));
  await app.drop(join(folder({ "distances.csv": matrix }, "matrix"), "distances.csv"));
  await expect(app.headline).toContainText("18 items fall into 3 clusters;");
});

test("awkward names stay text in every view", async ({ app, page, folder }) => {
  const [write, name] = [language(0), `<img src=x onerror=alert(1)> "a",(b) & שלום.txt`];
  await app.drop(folder({ ...languages(2, 5), [name]: write(1500), "=1+1.txt": write(1500) }));
  await app.nameCluster(1, name);
  for await (const view of app.views()) await expect(page.locator("img"), view).toHaveCount(0);
  await app.show("Clusters");
  await expect(app.cards.first().getByRole("heading")).toHaveText(`1 ${name}`);
  await app.show("Documents");
  await expect(app.button(name).first()).toBeVisible();
});

test("a large heatmap shows names on zoom, and Back and Forward move between views", async ({ app, page, folder }) => {
  await app.drop(folder(languages(3, 100, 400)));
  await app.show("Distance matrix");
  const names = app.view.locator("svg text", { hasText: /t\d+/ });
  await expect(app.view.locator("canvas")).toBeVisible();
  await expect(names).toHaveCount(0);
  for (let step = 0; step < 6; step++) await app.button("Zoom in").click();
  await expect(names.first()).toBeVisible();
  await app.show("Five methods");
  await app.show("Tree");
  await page.goBack();
  await expect(app.view.getByRole("heading", { name: "What each method finds" })).toBeVisible();
  await page.goForward();
  await expect(app.view.getByRole("heading", { name: "Tree" })).toBeVisible();
});

test("under another distance, NCD is worked out once it is exported or shown", async ({ app, page, site }) => {
  const address = `${site.address}#sample=six-languages&distance=tfidf&view=clusters`;
  await app.open(address);
  expect((await app.exported(/^NCD of every pair/)).trim().split("\n")).toHaveLength(61);
  await page.goto("about:blank");
  await app.open(address);
  await app.show("Distance matrix");
  await app.choose("Show", "NCD");
  await expect(app.view.locator("canvas")).toBeVisible();
  await expect(app.view.getByRole("img")).toContainText("NCD");
});
