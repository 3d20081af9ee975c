// What every browser test gets: the site, the open page as `app`, and a check for errors.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { drop, settled } from "./chromium.js";
import { serveSite } from "./site.js";
import { writeFolder } from "./texts.js";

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

  /** Opens the menus and the folds that a control is in. */
  async unfold(control) {
    await control.first().waitFor({ state: "attached" });
    const around = control.first().locator("xpath=ancestor::details");
    for (const fold of await around.all()) if (!(await fold.evaluate(({ open }) => open))) await fold.locator("summary").first().click();
  }

  async unfoldFor(name) {
    await this.unfold(this.page.getByRole("button", { name, exact: typeof name === "string", includeHidden: true }));
  }

  async press(name) {
    await this.unfoldFor(name);
    await this.button(name).click();
    await settled(this.page);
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

  /** Opens a view by its title, from the row or else from the menu. */
  async show(view) {
    const link = this.page.getByRole("navigation").getByRole("link", { name: view, exact: true, includeHidden: true }).first();
    // A study moves within the menu as its result arrives.
    await expect(async () => {
      await this.unfold(link);
      await link.click({ timeout: 2000 });
    }).toPass({ timeout: 30_000 });
  }

  /** Opens each view in turn, and gives its title. */
  async *views() {
    const links = this.page.locator("nav a");
    await links.first().waitFor();
    for (const view of new Set(await links.allTextContents())) {
      await this.show(view);
      await settled(this.page);
      yield view;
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
    await this.unfold(field);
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
