// One timed run of textkin or of a peer.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumOptions, drop, peakMegabytesWithChildren, peakMegabytesOfTab, pretendCores, settled, watchLongTasks } from "../support/chromium.js";
import { serveSite } from "../support/site.js";
import { textsIn } from "./collections.js";

const HOUR = 3_600_000;
const TICKS_A_SECOND = 100;
const beside = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));

/** @param {string[]} args */
export const command = (...args) => run(process.env.TEXTKIN ?? "textkin", args);
/** @param {string[]} args */
export const released = (...args) => run(process.env.TEXTKIN_RELEASED ?? "", args);

/** The CPU time of all child processes that have ended, theirs included. */
function cpuSecondsOfChildren() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15).map(Number);
  return (user + system) / TICKS_A_SECOND;
}

/**
 * The whole command, from its start to its last output.
 * @param {string} program
 * @param {string[]} args
 */
async function run(program, args) {
  const [start, cpuBefore] = [performance.now(), cpuSecondsOfChildren()];
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  let [output, megabytes] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
  const watch = setInterval(() => {
    if (child.exitCode === null && child.pid) megabytes = Math.max(megabytes, peakMegabytesWithChildren(child.pid));
  }, 5);
  const [status] = await once(child, "close");
  clearInterval(watch);
  if (status !== 0) throw new Error(`textkin ${args.join(" ")} ended with status ${status}`);
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: cpuSecondsOfChildren() - cpuBefore, megabytes, output };
}

/**
 * liblzma on one share of a matrix's rows.
 * @param {string} folder @param {number} share @param {number} shares
 */
export function liblzmaSeconds(folder, share, shares) {
  return Number(execFileSync("python3", [beside("liblzma.py"), folder, `${share}`, `${shares}`], { encoding: "utf8" }));
}

/** @param {string} file */
export function pythonReadingSeconds(file) {
  return Number(execFileSync("python3", [beside("reading.py"), file], { encoding: "utf8" }));
}

/**
 * The CPU time of scikit-learn's TF-IDF, LSA and k-means on one thread: of the whole script, and after its imports.
 * @param {string} sheet
 */
export function lsaCpuSeconds(sheet) {
  const env = { ...process.env, PYTHONPATH: beside("../accuracy"), OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const before = cpuSecondsOfChildren();
  const afterImports = Number(execFileSync(process.env.TEXTKIN_PYTHON ?? "python3", ["-B", beside("lsa.py"), sheet], { encoding: "utf8", env }));
  return { whole: cpuSecondsOfChildren() - before, afterImports };
}

/** Runs in the page, and notes when each job of compressing is sent. A job starts with its kind's name. */
function noteTiles() {
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = /** @type {typeof send} */ (function (/** @type {Uint8Array} */ job, /** @type {Transferable[]} */ transfer) {
    if (new TextDecoder().decode(job.subarray(1, 1 + job[0])).endsWith("::Compress")) performance.measure("Tile");
    // @ts-expect-error: `this` is the worker.
    send.call(this, job, transfer);
  });
}

/** The page in a browser of its own. */
export class Tab {
  /** @param {import("@playwright/test").Browser} browser @param {import("@playwright/test").Page} page */
  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
  }

  /**
   * @template T
   * @param {number} workers
   * @param {(tab: Tab) => Promise<T>} measure
   * @param {string} [otherSite] A folder to serve in place of dist/.
   */
  static async with(workers, measure, otherSite) {
    const [site, browser] = await Promise.all([serveSite(), chromium.launch(chromiumOptions)]);
    if (otherSite) site.read = (name) => readFile(join(otherSite, name));
    try {
      const page = await browser.newPage({ serviceWorkers: "block" });
      await pretendCores(page, workers);
      await page.addInitScript(noteTiles);
      await page.goto(site.address);
      await settled(page);
      // A browser that has only just started keeps a core busy with its own affairs.
      await page.waitForTimeout(2000);
      return await measure(new Tab(browser, page));
    } finally {
      await browser.close();
      site.close();
    }
  }

  /**
   * The seconds that each stage took after `act`, from the page's own marks.
   * @param {() => Promise<unknown>} act
   */
  async stagesOf(act) {
    await this.page.evaluate(() => performance.clearMarks());
    await act();
    // Playwright's own waiting polls the page often enough to slow two workers on two cores.
    const isIdle = () => performance.getEntriesByType("mark").at(-1)?.name === "Idle";
    await this.page.waitForFunction(isIdle, undefined, { polling: 500, timeout: HOUR });
    return this.stages();
  }

  async stages() {
    const marks = await this.page.evaluate(() => performance.getEntriesByType("mark").map(({ name, startTime }) => ({ name, startTime })));
    const tiles = await this.page.evaluate(() => performance.getEntriesByName("Tile").map(({ duration }) => duration));
    /** @type {Record<string, number>} */
    const seconds = { Idle: 0, Preparing: 0, FindingNeighbours: 0, Compressing: 0, CountingWords: 0, ChoosingK: 0, Clustering: 0, LookingCloser: 0 };
    for (const [place, { name, startTime }] of marks.slice(0, -1).entries()) {
      const end = marks[place + 1].startTime;
      // Other jobs may go ahead of the first tile, such as the test of repetition, which `distances` does not run.
      const start = name === "Compressing" ? (tiles.find((sent) => sent >= startTime && sent < end) ?? end) : startTime;
      seconds[name] += (end - start) / 1000;
    }
    return seconds;
  }

  /** @param {string} path */
  drop(path) {
    return this.stagesOf(() => drop(this.page, path));
  }

  /**
   * The stages under NCD, with all the compressing since the drop: the auto distance may leave pairs out.
   * @param {string} path
   */
  async dropForMatrix(path) {
    const before = (await this.drop(path)).Compressing;
    await this.page.getByText("Settings", { exact: true }).click();
    const stages = await this.stagesOf(() => this.page.getByRole("combobox", { name: "Distance", exact: true }).selectOption({ label: "NCD" }));
    stages.Compressing += before;
    return stages;
  }

  /**
   * From the drop to the first headline that is a finding, and to its last change.
   * @param {string} path
   */
  async secondsToFindings(path) {
    const moments = await this.page.evaluateHandle(() => {
      const moments = { drop: 0, first: 0, final: 0, headline: "" };
      addEventListener("drop", () => (moments.drop = performance.now()));
      new MutationObserver(() => {
        // The verdict, after the semicolon, waits for later checks.
        const headline = document.querySelector("h1")?.textContent?.split(";")[0] ?? "";
        if (headline === moments.headline || !/cluster|structure|group|theme|repeats/.test(headline)) return;
        Object.assign(moments, { headline, first: moments.first || performance.now(), final: performance.now() });
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return moments;
    });
    await this.stagesOf(async () => (await drop(this.page, path), this.page.waitForFunction(() => performance.getEntriesByName("Preparing").length > 0, undefined, { polling: 500, timeout: HOUR })));
    return moments.evaluate(({ drop, first, final }) => ({ first: (first - drop) / 1000, final: (final - drop) / 1000 }));
  }

  longTasks() {
    return watchLongTasks(this.page);
  }

  megabytes() {
    return peakMegabytesOfTab(this.browser);
  }

  /**
   * npm's `lzma` at mode 9 in a worker, on pairs that use every text alike, scaled to all pairs.
   * @param {string} folder
   */
  async npmLzmaSeconds(folder) {
    const texts = textsIn(folder);
    const pairs = texts.length;
    const sample = Array.from({ length: pairs }, (_, pair) => texts[pair] + texts[(pair * 37 + 11) % texts.length]);
    const page = await this.browser.newPage();
    const library = readFileSync(beside("../node_modules/lzma/src/lzma_worker.js"), "utf8");
    const seconds = await page.evaluate(async ({ library, sample }) => {
      const timing = `;onmessage = ({ data }) => {
        const start = performance.now();
        for (const text of data) LZMA.compress(text, 9);
        postMessage((performance.now() - start) / 1000);
      };`;
      const worker = new Worker(URL.createObjectURL(new Blob([library, timing])));
      worker.postMessage(sample);
      return /** @type {Promise<number>} */ (new Promise((done, fail) => {
        worker.onmessage = ({ data }) => done(data);
        worker.onerror = ({ message }) => fail(new Error(message));
      }));
    }, { library, sample });
    return (seconds / pairs) * texts.length * (texts.length - 1);
  }
}
