// The compressor against its peers, and reading.

import { basename } from "node:path";
import { cleanedUp, corpus, largeFiles, novels, prose } from "../collections.js";
import { median, print, times, timesTheMemory } from "../figures.js";
import { Tab, command, liblzmaSeconds, pythonReadingSeconds, released } from "../runs.js";

const ROUNDS = 8;
const SETS = { english100: cleanedUp(corpus("paper600/en")), federalist: corpus("federalist") };

/** @param {string} folder */
export const native = async (folder) => (await command("distances", folder, "--threads", "1")).seconds;
/** The part of that which is reading and clean-up. The page's time for the matrix has neither. @param {string} folder */
export const nativeReading = async (folder) => (await command("text", folder)).seconds;
/** @param {string} folder */
export const inChromium = (folder) => Tab.with(1, async (tab) => (await tab.dropForMatrix(folder)).Compressing);

/** @type {Record<string, () => Promise<void>>} */
export default {
  async engine() {
    for (const [name, folder] of Object.entries({ ...SETS, bbc: corpus("bbc"), "40 texts of 500 KB": novels(40) })) {
      let [before, now] = [0, 0];
      for (let round = 0; round < (name.startsWith("40") ? 1 : ROUNDS); round++) {
        before += (await released("distances", folder, "--threads", "1")).seconds;
        now += await native(folder);
      }
      print(`${name}: the last release against this one, one core`, times(before, now), "1");
    }
  },

  async liblzma() {
    for (const [name, folder] of Object.entries(SETS)) {
      // Taking turns, so that all three meet the same changes in a shared machine's speed.
      let [peer, ours, reading, wasm] = [0, 0, 0, 0];
      for (let round = 0; round < ROUNDS; round++) {
        peer += liblzmaSeconds(folder, round, ROUNDS);
        ours += (await native(folder)) / ROUNDS;
        reading += (await nativeReading(folder)) / ROUNDS;
        wasm += (await inChromium(folder)) / ROUNDS;
      }
      print(`${name}: liblzma against the command, one core`, times(peer, ours), "50");
      print(`${name}: liblzma against the page, one worker`, times(peer, wasm), "");
      print(`${name}: the page against the command`, times(wasm, ours - reading), "at most 1.25");
    }
  },

  async rivals() {
    const ours = await median(() => inChromium(SETS.english100));
    await Tab.with(1, async (tab) => {
      await tab.dropForMatrix(SETS.english100);
      const reference = await tab.stagesOf(() => tab.page.getByLabel("Compressor").selectOption({ index: 1 }));
      print("english100 in Chromium: lzma-rust2 against the page", times(reference.Compressing, ours), "70");
      print("english100 in Chromium: npm lzma, mode 9, against the page", times(await tab.npmLzmaSeconds(SETS.english100), ours), "500");
    });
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
      print(`${name}, 20 MB against 2 MB: memory`, timesTheMemory(much, little), "at most 10");
    }
  },

  async length() {
    const run = (/** @type {string} */ folder) => command("distances", folder, "--threads", "1");
    const [short, long] = [prose(30_000), prose(300_000)];
    print("12 texts of 300 KB against 30 KB: time", times(await median(() => native(long)), await median(() => native(short))), "at most 15");
    const [little, much] = [(await run(short)).megabytes, (await run(long)).megabytes];
    print("12 texts of 300 KB against 30 KB: memory", timesTheMemory(much, little), "at most 10");
  },
};
