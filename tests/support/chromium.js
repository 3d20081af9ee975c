// Driving the page in Chromium, for tests and benchmarks alike.

import { existsSync, readFileSync, readdirSync } from "node:fs";

/** @typedef {import("@playwright/test").Page} Page */

export const chromiumOptions = { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] };

/**
 * Drops real files or folders on the page, as from a file manager.
 * @param {Page} page
 * @param {string[]} paths
 */
export async function drop(page, ...paths) {
  await page.locator("main h1").first().waitFor();
  const protocol = await page.context().newCDPSession(page);
  const arrival = await page.evaluateHandle(() => ({ done: new Promise((dropped) => addEventListener("drop", () => dropped(true), { once: true })) }));
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await protocol.send("Input.dispatchDragEvent", { type, x: 150, y: 200, data });
  }
  await arrival.evaluate(({ done }) => done);
  await protocol.detach();
}

/**
 * Waits until nothing is being read or worked out.
 * @param {Page} page
 * @param {number} [timeout]
 */
export async function settled(page, timeout = 100_000) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  await page.locator('html:not([data-handing-over]) main[data-busy="false"]').waitFor({ timeout });
}

/**
 * Makes the page see a machine with that many cores. Call it before opening the page.
 * @param {Page} page
 * @param {number} cores
 */
export async function pretendCores(page, cores) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
}

/**
 * Records the main thread's tasks of over 50 ms; the result gives the longest, or 0.
 * @param {Page} page
 * @returns {Promise<() => Promise<number>>}
 */
export async function watchLongTasks(page) {
  const longest = await page.evaluateHandle(() => {
    const longest = { milliseconds: 0 };
    new PerformanceObserver((tasks) => {
      for (const task of tasks.getEntries()) longest.milliseconds = Math.max(longest.milliseconds, task.duration);
    }).observe({ type: "longtask" });
    return longest;
  });
  return () => longest.evaluate(({ milliseconds }) => milliseconds);
}

/**
 * The most memory that a process has held, in megabytes. Linux only.
 * @param {number} id
 */
export function peakMegabytes(id) {
  return Number(/VmHWM:\s*(\d+)/.exec(ofProcess(`${id}/status`))?.[1] ?? 0) / 1024;
}

/**
 * Empty once the process has ended.
 * @param {string} path
 */
function ofProcess(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/**
 * The same for a process and its readers together.
 * @param {number} id
 */
export function peakMegabytesWithChildren(id) {
  const threads = existsSync(`/proc/${id}/task`) ? readdirSync(`/proc/${id}/task`) : [];
  const children = threads.flatMap((thread) => ofProcess(`${id}/task/${thread}/children`).split(" ").filter(Boolean));
  return children.reduce((sum, child) => sum + peakMegabytes(Number(child)), peakMegabytes(id));
}

/**
 * The same for the largest tab, whose process includes its workers.
 * @param {import("@playwright/test").Browser} browser
 */
export async function peakMegabytesOfTab(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peakMegabytes(id)));
}
