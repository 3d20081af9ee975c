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
    this.dialog = page.getByRole("dialog");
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

  async press(name) {
    await this.button(name).click();
    await settled(this.page);
  }

  async show(view) {
    await this.page.getByRole("navigation").getByRole("link", { name: view }).click();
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
    await this.button("Copy link").click();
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
