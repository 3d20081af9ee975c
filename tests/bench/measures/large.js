// Large collections in the command.

import { join } from "node:path";
import { corpus, drawnFromSixLanguages, inWordsOfSixLanguages, scratch, withLabelColumns } from "../collections.js";
import { matchedKappa, median, print, times, timesTheMemory } from "../figures.js";
import { command, lsaCpuSeconds, released } from "../runs.js";

/**
 * @typedef {object} Report
 * @property {{ name: string }[]} documents
 * @property {{ labels: number[] }} consensus
 * @property {{ levels: { labels: number[] }[] }} choice_of_k
 * @property {{ documents: number[] }[]} shared_text
 */

/** @param {string[]} args */
async function auto(...args) {
  const run = await command("analyze", ...args, "--distance", "auto", "--json");
  /** @type {Report} */
  const report = JSON.parse(run.output);
  const names = report.documents.map(({ name }) => name);
  const kappa = () => matchedKappa(names.map((name) => name.split("/")[0]), report.consensus.labels);
  return { ...run, report, names, kappa };
}

/** @type {Record<string, () => Promise<void>>} */
export default {
  async scikitLearn() {
    for (const name of ["banking", "newsgroups", "titles"]) {
      const sheet = corpus(`large/${name}.csv`);
      const [ours, peer] = [(await auto(sheet)).cpuSeconds, lsaCpuSeconds(sheet)];
      print(`${name}, k not given: CPU time against scikit-learn’s script, told k`, times(ours, peer.whole), "at most 10");
      print(`${name}: against that script after its imports`, times(ours, peer.afterImports), "");
    }
  },

  async growth() {
    let tenthSeconds = 0;
    for (const count of [10_000, 100_000]) {
      const folder = inWordsOfSixLanguages(count);
      const run = await auto(folder);
      print(`${count} documents`, `${run.cpuSeconds.toFixed(0)} s of CPU time, ${Math.round(run.megabytes)} MB, κ ${run.kappa().toFixed(3)}`, "");
      if (tenthSeconds) {
        const before = await released("analyze", folder, "--distance", "auto", "--json");
        print("Ten times the documents: CPU time", times(run.cpuSeconds, tenthSeconds), "at most 15");
        print("Against the last release: CPU time", times(run.cpuSeconds, before.cpuSeconds), "under 1");
        print("Against the last release: memory", timesTheMemory(run.megabytes, before.megabytes), "under 1");
      }
      tenthSeconds = run.cpuSeconds;
      const isCluster = (/** @type {number[]} */ labels) => {
        const cluster = labels[run.names.findIndex((name) => name.startsWith("rare/"))];
        return run.names.every((name, at) => name.startsWith("rare/") === (labels[at] === cluster));
      };
      print("Of those, 30 in a language of their own are a cluster at some level", `${run.report.choice_of_k.levels.some(({ labels }) => isCluster(labels))}`, "true");
      const planted = run.report.shared_text.filter(({ documents }) => documents.every((at) => run.names[at].includes("pair")));
      print("Of 20 pairs that share half their text, listed", `${planted.length}`, "19");
    }
  },

  async anyK() {
    const saved = join(scratch, "2000.textkin");
    for (const distance of ["auto", "ncd"]) {
      await command("analyze", drawnFromSixLanguages(2000, 2000), "--distance", distance, "--save", saved);
      const seconds = async (/** @type {number} */ k) => (await command("analyze", saved, "--distance", distance, "--k", `${k}`, "--json")).seconds;
      const borneOut = await seconds(6);
      const others = [];
      for (const k of [2, 3, 5, 7, 9, 13, 20, 29, 40]) others.push(await seconds(k));
      print(`2,000 documents, ${distance}: the slowest of nine k from 2 to 40 against k = 6`, times(Math.max(...others), borneOut), "at most 3");
    }
  },

  async labelColumns() {
    const seconds = (/** @type {number} */ count) => {
      const sheet = withLabelColumns(count);
      return median(async () => (await command("analyze", sheet, "--json")).seconds, 3);
    };
    print("A sheet with 1,000 label columns against 100", times(await seconds(1000), await seconds(100)), "at most 12");
  },
};
