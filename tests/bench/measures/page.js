// Whole analyses on the page.

import { join } from "node:path";
import { settled } from "../../support/chromium.js";
import { corpus, drawnFromSixLanguages, novels, posts } from "../collections.js";
import { median, print, share, times } from "../figures.js";
import { Tab } from "../runs.js";
import { inChromium, native, nativeReading } from "./engine.js";

/** @type {Record<string, () => Promise<void>>} */
export default {
  async paper600() {
    const one = await inChromium(corpus("paper600"));
    print("paper600: the page against the command", times(one, (await native(corpus("paper600"))) - (await nativeReading(corpus("paper600")))), "at most 1.25");
    await Tab.with(2, async (tab) => {
      const { Compressing: matrix, ChoosingK, LookingCloser } = await tab.dropForMatrix(corpus("paper600"));
      print("paper600: one worker against two", times(one, matrix), "1.8");
      print("paper600: all criteria and later checks, of the matrix's time", share(ChoosingK + LookingCloser, matrix), "under 100%");
      await tab.page.getByText("Fewer or more clusters").click();
      const newK = await median(async () => (await tab.stagesOf(() => tab.page.getByLabel("One cluster more").click())).Clustering);
      print("paper600: a new k (7 to 11), of the matrix's time", share(newK, matrix), "under 3%");
      let paper = 0;
      const added = await median(async () => (await tab.drop(join(corpus("federalist"), `paper-0${++paper}.txt`))).Compressing);
      print("paper600: one more document, of the matrix's time", share(added, matrix), "under 1%");
      print("paper600: the tab's peak memory", `${Math.round(await tab.megabytes())} MB`, "under 1,000");
    });
  },

  async posts() {
    const sheet = posts(2000);
    const seconds = (/** @type {string | undefined} */ site) => Tab.with(2, async (tab) => (await tab.secondsToFindings(sheet)).final, site);
    print("2,000 posts, to the final finding: the last release against this one", times(await seconds(process.env.TEXTKIN_RELEASED_SITE), await seconds(undefined)), "4");
  },

  async responsiveness() {
    await Tab.with(2, async (tab) => {
      const longest = await tab.longTasks();
      await tab.drop(drawnFromSixLanguages(2000, 2000));
      await tab.page.getByText("Fewer or more clusters").click();
      await tab.stagesOf(() => tab.page.getByLabel("One cluster more").click());
      for (const button of ["Zoom in", "Zoom in", "Show all", "Zoom in"]) await tab.page.getByRole("button", { name: button }).click();
      const pause = () => tab.page.waitForTimeout(400);
      await tab.page.getByLabel("Search").fill("1");
      await tab.page.keyboard.press("Enter");
      await tab.page.getByRole("button", { name: "Select all in view" }).click();
      for (const view of await tab.page.locator("nav a").evaluateAll((links) => links.map(({ dataset }) => dataset.view))) {
        await tab.page.locator(`nav [data-view="${view}"]`).first().dispatchEvent("click").then(pause);
      }
      await tab.page.getByRole("link", { name: "Documents" }).click();
      for (const button of ["Fit", "Show more"]) await tab.page.getByRole("button", { name: button, exact: true }).click().then(pause);
      await tab.stagesOf(() => tab.page.getByRole("button", { name: "Exclude" }).click());
      const milliseconds = await longest();
      print("2,000 documents: the longest main-thread task, through every view, a search and an exclusion", milliseconds ? `${milliseconds} ms` : "under 50 ms", "under 100");
    });
  },

  async editing() {
    await Tab.with(2, async (tab) => {
      const { page } = tab;
      // Playwright finds a role on the main thread, and that would count as the page's own work.
      const press = (/** @type {string} */ name) => page.locator("button", { hasText: new RegExp(`^${name}$`) }).last().click();
      const open = (/** @type {number} */ number) => page.locator(`[data-cluster="${number}"]`).click();
      const choose = (/** @type {string} */ name) => page.locator(`select[aria-label="${name}"]`).last().selectOption({ index: 1 });
      const type = async (/** @type {string} */ label, /** @type {string} */ words) => (await page.locator(`input[aria-label="${label}"]`).fill(words), page.keyboard.press("Enter"));
      /** @type {Record<string, () => Promise<unknown>>} */
      const edits = {
        "a name": async () => (await open(1), await type("Name of cluster 1", "First"), press("Close")),
        "a merger": async () => (await open(2), await choose("Merge into"), press("Merge")),
        "a split": async () => (await open(1), await press("Split…"), press("Split it")),
        "a move": async () => (await open(3), await page.locator("dialog [type=checkbox]").first().check(), await choose("Move to"), await press("Move"), press("Close")),
        "a cluster from a search": async () => (await type("Search", "error"), press("Make a cluster of them")),
        "five reviews": async () => {
          await press("Review .* in doubt");
          for (const key of "12101") await page.keyboard.press(key).then(() => page.waitForTimeout(400));
          await press("Close");
        },
        "Undo": () => press("Undo"),
      };
      await tab.drop(corpus("large/titles.csv"));
      for (const [name, edit] of Object.entries(edits)) {
        await page.waitForTimeout(1000);
        const longest = await tab.longTasks();
        await edit();
        await settled(page);
        await page.waitForTimeout(500);
        const milliseconds = await longest();
        print(`10,000 answers: the longest main-thread task in ${name}`, milliseconds ? `${milliseconds} ms` : "under 50 ms", "under 100");
      }
    });
  },

  async firstLook() {
    const sets = { "600 documents": corpus("paper600"), "75 texts of 500 KB": novels(75), "5,000 documents": drawnFromSixLanguages(5000, 2000) };
    for (const [name, folder] of Object.entries(sets)) {
      await Tab.with(2, async (tab) => {
        const { first, final } = await tab.secondsToFindings(folder);
        print(`${name} on the page: the first finding, the final one, and memory`, `${first.toFixed(1)} s, ${final.toFixed(1)} s, ${Math.round(await tab.megabytes())} MB`, "");
      });
    }
  },
};
