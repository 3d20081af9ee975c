// The collections that are measured: real corpora, and large ones drawn from their lines.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { random, writeFolder } from "../support/texts.js";

const scratch = mkdtempSync(join(tmpdir(), "textkin-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
export const corpus = (name) => join(process.env.TEXTKIN_CORPORA ?? "", "corpora", name);

/** @param {string} folder */
export function textsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

/**
 * Documents made of random lines of paper600, in a folder for each of its languages.
 * @param {number} count
 * @param {number} characters
 */
export function drawnFromSixLanguages(count, characters) {
  const next = random(count);
  const languages = ["de", "en", "es", "fi", "fr", "nl"];
  const lines = languages.map((language) => textsIn(corpus(`paper600/${language}`)).join("\n").split("\n"));
  /** @type {Record<string, string>} */
  const files = {};
  for (let number = 0; number < count; number++) {
    const pool = lines[number % languages.length];
    let text = "";
    while (text.length < characters) text += `${pool[Math.floor(next() * pool.length)]}\n`;
    files[`${languages[number % languages.length]}/${number}.txt`] = text.slice(0, characters);
  }
  return writeFolder(join(scratch, `drawn-${count}-${characters}`), files);
}

/**
 * The openings of twelve stretches of running prose that do not overlap.
 * @param {number} characters At most 300,000.
 */
export function prose(characters) {
  const all = [...textsIn(corpus("sotu37")), ...textsIn(corpus("federalist"))].join("\n");
  const files = Array.from({ length: 12 }, (_, number) => [`${number}.txt`, all.slice(number * 300_000, number * 300_000 + characters)]);
  return writeFolder(join(scratch, `prose-${characters}`), Object.fromEntries(files));
}

/**
 * One file of about that size in each of three formats, of the same paragraphs in six languages.
 * @param {number} megabytes
 */
export function largeFiles(megabytes) {
  const pool = ["de", "en", "es", "fi", "fr", "nl"].flatMap((language) => textsIn(corpus(`paper600/${language}`)));
  const texts = [];
  for (let bytes = 0; bytes < megabytes * 1e6; bytes += Buffer.byteLength(texts[texts.length - 1])) {
    texts.push(`${texts.length} ${pool[(texts.length * 101) % pool.length]}`);
  }
  const paragraphs = texts.join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "</p>\n<p>");
  const files = {
    "text.txt": texts.join("\n"),
    "edition.xml": `<TEI><teiHeader/><text><body><p>${paragraphs}</p></body></text></TEI>`,
    "records.json": JSON.stringify(texts.map((text, id) => ({ id, text }))),
  };
  const folder = writeFolder(join(scratch, `large-${megabytes}`), files);
  return Object.keys(files).map((name) => join(folder, name));
}
