// The benchmarks. Each prints ratios between runs made side by side, with its target.

import { cpus } from "node:os";
import engine from "./measures/engine.js";
import large from "./measures/large.js";
import page from "./measures/page.js";

const MEASURES = { ...engine, ...page, ...large };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
if (!names.every((name) => name in MEASURES)) {
  console.error(`The measures are: ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}\n\n| Measure | Figure | Target |\n|---|---|---|`);
for (const name of names) await MEASURES[name]();
