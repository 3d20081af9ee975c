// The benchmarks. Each prints ratios between runs made side by side, with its target.

import { cpus } from "node:os";
import { basename, join } from "node:path";
import { corpus, drawnFromSixLanguages, largeFiles, prose } from "./collections.js";
import { Tab, command, liblzmaSeconds, pythonReadingSeconds } from "./runs.js";

const ROUNDS = 8;
const SETS = { english100: corpus("paper600/en"), federalist: corpus("federalist") };

/** @param {string} measure @param {string} figure @param {string} target */
const print = (measure, figure, target) => console.log(`| ${measure} | ${figure} | ${target} |`);
/** @param {number} slow @param {number} fast */
const times = (slow, fast) => `${(slow / fast).toPrecision(3)} times (${slow.toFixed(2)} s, ${fast.toFixed(2)} s)`;
/** @param {number} part @param {number} whole */
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part.toFixed(2)} s of ${whole.toFixed(1)} s)`;

/**
 * The median of a few runs, for measures too short to trust one.
 * @param {() => Promise<number>} run
 */
async function median(run, count = 5) {
  const results = [];
  while (results.length < count) results.push(await run());
  return results.sort((a, b) => a - b)[count >> 1];
}

/** @param {string} folder */
const native = async (folder) => (await command("distances", folder, "--threads", "1")).seconds;
/** @param {string} folder */
const inChromium = (folder) => Tab.with(1, async (tab) => (await tab.drop(folder)).Compressing);

/** @type {Record<string, () => Promise<void>>} */
const MEASURES = {
  async liblzma() {
    for (const [name, folder] of Object.entries(SETS)) {
      // Taking turns, so that all three meet the same changes in a shared machine's speed.
      let [peer, ours, wasm] = [0, 0, 0];
      for (let round = 0; round < ROUNDS; round++) {
        peer += liblzmaSeconds(folder, round, ROUNDS);
        ours += (await native(folder)) / ROUNDS;
        wasm += (await inChromium(folder)) / ROUNDS;
      }
      print(`${name}: liblzma against the command, one core`, times(peer, ours), "50");
      print(`${name}: liblzma against the page, one worker`, times(peer, wasm), "");
      print(`${name}: the page against the command`, times(wasm, ours), "at most 1.25");
    }
  },

  async rivals() {
    const ours = await median(() => inChromium(SETS.english100));
    await Tab.with(1, async (tab) => {
      await tab.drop(SETS.english100);
      await tab.page.getByText("Settings", { exact: true }).click();
      const reference = await tab.stagesOf(() => tab.page.getByLabel("Compressor").selectOption({ index: 1 }));
      print("english100 in Chromium: lzma-rust2 against the page", times(reference.Compressing, ours), "70");
      print("english100 in Chromium: npm lzma, mode 9, against the page", times(await tab.npmLzmaSeconds(SETS.english100), ours), "500");
    });
  },

  async paper600() {
    const one = await inChromium(corpus("paper600"));
    print("paper600: the page against the command", times(one, await native(corpus("paper600"))), "at most 1.25");
    await Tab.with(2, async (tab) => {
      const { Compressing: matrix, ChoosingK, LookingCloser } = await tab.drop(corpus("paper600"));
      print("paper600: one worker against two", times(one, matrix), "1.8");
      print("paper600: all criteria and later checks, of the matrix's time", share(ChoosingK + LookingCloser, matrix), "under 100%");
      const newK = await median(async () => (await tab.stagesOf(() => tab.page.getByLabel("One cluster more").click())).Clustering);
      print("paper600: a new k (7 to 11), of the matrix's time", share(newK, matrix), "under 3%");
      let paper = 0;
      const added = await median(async () => (await tab.drop(join(SETS.federalist, `paper-0${++paper}.txt`))).Compressing);
      print("paper600: one more document, of the matrix's time", share(added, matrix), "under 1%");
      print("paper600: the tab's peak memory", `${Math.round(await tab.megabytes())} MB`, "under 1,000");
    });
  },

  async responsiveness() {
    await Tab.with(2, async (tab) => {
      const longest = await tab.longTasks();
      await tab.drop(drawnFromSixLanguages(2000, 2000));
      await tab.stagesOf(() => tab.page.getByLabel("One cluster more").click());
      for (const button of ["Zoom in", "Zoom in", "Show all"]) await tab.page.getByRole("button", { name: button }).click();
      for (const link of await tab.page.locator("nav a").all()) {
        await link.click();
        await tab.page.waitForTimeout(400);
      }
      const milliseconds = await longest();
      print("2,000 documents: the longest main-thread task, through every view", milliseconds ? `${milliseconds} ms` : "under 50 ms", "under 100");
    });
  },

  async large() {
    await Tab.with(2, async (tab) => {
      const { Compressing, ChoosingK, Clustering, LookingCloser } = await tab.drop(drawnFromSixLanguages(5000, 2000));
      console.log(`| 5,000 documents of 2 KB on the page | ${await tab.page.locator("h1").textContent()} | finishes |`);
      print("5,000 documents: everything after the matrix, of its time", share(ChoosingK + Clustering + LookingCloser, Compressing), "under 100%");
      print("5,000 documents: the tab's peak memory", `${Math.round(await tab.megabytes())} MB`, "under 2,000");
    });
  },

  async sampling() {
    const { seconds, megabytes, output } = await command("analyze", drawnFromSixLanguages(20_000, 2000), "--json");
    /** @type {{ documents: { name: string }[], consensus: { labels: number[] } }} */
    const { documents, consensus } = JSON.parse(output);
    const kappa = matchedKappa(documents.map(({ name }) => name.slice(0, 2)), consensus.labels);
    print("20,000 documents by sampling, in the command", `κ ${kappa.toFixed(3)}, ${Math.round(megabytes)} MB, ${seconds.toFixed(0)} s`, "κ 0.95, under 2,000 MB");
  },

  async reading() {
    const [small, large] = [largeFiles(2), largeFiles(20)];
    const seconds = (/** @type {string} */ file) => median(async () => (await command("text", file)).seconds);
    for (const [place, file] of large.entries()) {
      const [name, short, long] = [basename(file), await seconds(small[place]), await seconds(file)];
      const [little, much] = [(await command("text", small[place])).megabytes, (await command("text", file)).megabytes];
      print(`${name}, 20 MB: the command's speed`, `${(20 / long).toFixed(0)} MB a second`, "20");
      print(`${name}, 20 MB: the command against Python's readers`, times(long, await median(async () => pythonReadingSeconds(file))), "");
      print(`${name}, 20 MB against 2 MB: time`, times(long, short), "about 10");
      print(`${name}, 20 MB against 2 MB: memory`, `${(much / little).toFixed(1)} times (${Math.round(much)} MB, ${Math.round(little)} MB)`, "at most 10");
    }
  },

  async length() {
    const run = (/** @type {string} */ folder) => command("distances", folder, "--threads", "1");
    const [short, long] = [prose(30_000), prose(300_000)];
    print("12 texts of 300 KB against 30 KB: time", times(await median(() => native(long)), await median(() => native(short))), "at most 15");
    const [little, much] = [(await run(short)).megabytes, (await run(long)).megabytes];
    print("12 texts of 300 KB against 30 KB: memory", `${(much / little).toFixed(1)} times (${Math.round(much)} MB, ${Math.round(little)} MB)`, "at most 10");
  },
};

/**
 * Cohen's kappa, with each class matched to a cluster of its own, the largest overlaps first.
 * @param {string[]} classes
 * @param {number[]} clusters
 */
function matchedKappa(classes, clusters) {
  const shareOf = (/** @type {(item: number) => boolean} */ has) => classes.filter((_, item) => has(item)).length / classes.length;
  const overlaps = [...new Set(classes)].flatMap((name) =>
    [...new Set(clusters)].map((cluster) => ({ name, cluster, both: shareOf((item) => classes[item] === name && clusters[item] === cluster) })),
  );
  const taken = new Set();
  let [observed, expected] = [0, 0];
  for (const { name, cluster, both } of overlaps.sort((a, b) => b.both - a.both)) {
    if (taken.has(name) || taken.has(cluster)) continue;
    taken.add(name).add(cluster);
    observed += both;
    expected += shareOf((item) => classes[item] === name) * shareOf((item) => clusters[item] === cluster);
  }
  return (observed - expected) / (1 - expected);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
if (!names.every((name) => name in MEASURES)) {
  console.error(`The measures are: ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}\n\n| Measure | Figure | Target |\n|---|---|---|`);
for (const name of names) await MEASURES[name]();
