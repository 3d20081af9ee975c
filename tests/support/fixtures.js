// What every browser test gets: the site, the open page as `app`, and a check for errors.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { drop, settled } from "./chromium.js";
import { serveSite } from "./site.js";
import { writeFolder } from "./texts.js";

const QUESTIONS = {
  "What belongs together": ["Clusters", "Words", "By label", "Tree", "Distance matrix", "Five methods"],
  "How sure": ["Agreement", "How many?", "Second opinion", "Groups", "Two codings", "Compare results"],
  "Who wrote it": ["Labels", "Claims"],
  "Where it changes": ["Timeline"],
  "Who shares text": ["Pairs"],
};

export class App {
  constructor(page) {
    this.page = page;
    this.headline = page.getByRole("heading", { level: 1 });
    this.finding = page.locator(".finding");
    this.view = page.locator(".view");
    this.cards = this.view.locator(".cluster");
    this.dock = page.getByRole("complementary");
    this.dialog = page.getByRole("dialog").last();
  }

  async open(address) {
    await this.page.goto(address);
    await settled(this.page);
  }

  async drop(...paths) {
    await drop(this.page, ...paths);
    await settled(this.page);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  /** Opens the menu or the fold that a button is in, if it is in one. */
  async unfoldFor(name) {
    const button = this.page.getByRole("button", { name, exact: typeof name === "string", includeHidden: true });
    await button.first().waitFor({ state: "attached" });
    for (const fold of await this.page.locator("details:not([open])", { has: button }).all()) await fold.locator("summary").first().click();
  }

  async press(name) {
    await this.unfoldFor(name);
    await this.button(name).click();
    await settled(this.page);
  }

  async showAllViews() {
    await this.page.locator("nav .questions").waitFor();
    // It can go by itself, as a study's result arrives.
    await this.button("More questions").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  }

  async openCluster(number) {
    await this.view.locator(`[data-cluster="${number}"]`).click();
  }

  async nameCluster(number, name) {
    await this.openCluster(number);
    await this.type(`Name of cluster ${number}`, name);
    await this.press("Close");
  }

  async selectCluster(number) {
    await this.openCluster(number);
    await this.press("Select all");
  }

  /** Opens a view by its title, through the question that it stands under. */
  async show(view) {
    const link = (name) => this.page.getByRole("navigation").getByRole("link", { name, exact: true });
    const question = Object.keys(QUESTIONS).find((question) => QUESTIONS[question].includes(view));
    await this.showAllViews();
    await link(question ?? view).click();
    if (QUESTIONS[question]?.length > 1) await link(view).click();
  }

  /** Opens each view in turn, and gives its title. */
  async *views() {
    await this.showAllViews();
    for (const question of await this.page.locator("nav .questions a").all()) {
      await question.click();
      await settled(this.page);
      const links = await this.page.locator("nav .views a").all();
      for (const link of links.length ? links : [question]) {
        await link.click();
        yield await link.textContent();
      }
    }
  }

  async search(words) {
    await this.type("Search", words);
  }

  async reload() {
    await this.page.reload();
    await settled(this.page);
  }

  /** A second tab of the same visitor. */
  async newTab(address) {
    const tab = new App(await this.page.context().newPage());
    await tab.open(address);
    return tab;
  }

  /** How many lines of each kind the browser has stored, over all analyses. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = () => resolve(request.result)));
      const keys = [];
      for (const { name } of await indexedDB.databases()) {
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => opening.transaction.abort();
        const database = await done(opening);
        if (database) keys.push(...(await done(database.transaction("lines").objectStore("lines").getAllKeys())));
        database?.close();
      }
      const count = (start) => keys.filter((key) => key.startsWith(start)).length;
      return { texts: count("text/"), rows: count("row/"), all: keys.length };
    });
  }

  async choose(label, option) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
    await settled(this.page);
  }

  async type(label, value) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(String(value));
    await field.press("Enter");
    await settled(this.page);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return download;
  }

  async bytesOf(button) {
    return readFileSync(await (await this.download(button)).path());
  }

  async exported(title) {
    await this.show("Export");
    return String(await this.bytesOf(this.button(title)));
  }

  async report() {
    return JSON.parse(await this.exported(/JSON/));
  }

  async copiedLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.press("Copy link");
    await this.button("Copy the link").click();
    await expect(this.page.getByRole("status")).toContainText("The link is copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export function command(...args) {
  return execFileSync(process.env.TEXTKIN, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  // eslint-disable-next-line no-empty-pattern -- as above
  folder: async ({}, use, info) => {
    await use((files, name = "texts") => writeFolder(info.outputPath(name), files));
  },
  /** A second visitor, with a profile of their own. */
  stranger: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(new App(await context.newPage()));
    await context.close();
  },
  app: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && errors.push(message.text()));
    const app = new App(page);
    await app.open(site.address);
    await use(app);
    expect(errors.filter((error) => !error.includes("on purpose"))).toEqual([]);
  },
});

export { expect };
