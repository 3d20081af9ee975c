// Working out and printing the figures.

/** @param {string} measure @param {string} figure @param {string} target */
export const print = (measure, figure, target) => console.log(`| ${measure} | ${figure} | ${target} |`);
/** @param {number} slow @param {number} fast */
export const times = (slow, fast) => `${(slow / fast).toPrecision(3)} times (${slow.toFixed(2)} s, ${fast.toFixed(2)} s)`;
/** @param {number} much @param {number} little */
export const timesTheMemory = (much, little) => `${(much / little).toPrecision(2)} times (${Math.round(much)} MB, ${Math.round(little)} MB)`;
/** @param {number} part @param {number} whole */
export const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part.toFixed(2)} s of ${whole.toFixed(1)} s)`;

/**
 * The median of a few runs, for measures too short to trust one.
 * @param {() => Promise<number>} run
 */
export async function median(run, count = 5) {
  const results = [];
  while (results.length < count) results.push(await run());
  return results.sort((a, b) => a - b)[count >> 1];
}

/**
 * Cohen's kappa, with each class matched to a cluster of its own, the largest overlaps first.
 * @param {string[]} classes
 * @param {number[]} clusters
 */
export function matchedKappa(classes, clusters) {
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
