// The collections that are measured: real corpora, and large ones drawn from their lines.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { language, random, writeFolder } from "../support/texts.js";

export const scratch = mkdtempSync(join(tmpdir(), "textkin-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
export const corpus = (name) => join(process.env.TEXTKIN_CORPORA ?? "", "corpora", name);

/** @param {string} folder */
export function textsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

/**
 * A copy of a folder after the automatic clean-up, so that a peer gets the same bytes as textkin.
 * @param {string} folder
 */
export function cleanedUp(folder) {
  const printed = execFileSync(process.env.TEXTKIN ?? "textkin", ["text", folder], { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
  const files = printed.split(/^==> .* <==\n/m).slice(1).map((text, number) => [`${number}.txt`, text.slice(0, -1)]);
  return writeFolder(join(scratch, `cleaned-${basename(folder)}`), Object.fromEntries(files));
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

/**
 * Texts of 500 KB, each of a different draw of paragraphs from the English corpora.
 * @param {number} count
 */
export function novels(count) {
  const folders = ["sotu37", "federalist", ...readdirSync(corpus("novels-en")).filter((name) => !name.includes(".")).map((name) => `novels-en/${name}`)];
  const lines = folders.flatMap((folder) => textsIn(corpus(folder))).join("\n").match(/[^]{1,2000}/g) ?? [];
  const next = random(count);
  const text = () => Array.from({ length: 250 }, () => lines[Math.floor(next() * lines.length)]).join("\n");
  return writeFolder(join(scratch, `novels-${count}`), Object.fromEntries(Array.from({ length: count }, (_, number) => [`${number}.txt`, text()])));
}

/**
 * Documents of 2 KB in which each word is one that follows the one before in paper600, so that
 * they share no long passage by accident. Among them are 30 in a language of their own, and 20
 * pairs that share half their text.
 * @param {number} count
 */
export function inWordsOfSixLanguages(count) {
  const next = random(count);
  const writers = ["de", "en", "es", "fi", "fr", "nl"].map((name) => {
    const words = textsIn(corpus(`paper600/${name}`)).join(" ").split(/\s+/);
    /** @type {Map<string, number[]>} */
    const places = new Map(words.map((word) => [word, []]));
    words.forEach((word, at) => places.get(word)?.push(at));
    const write = (/** @type {number} */ characters) => {
      let [text, word] = ["", ""];
      while (text.length < characters) {
        const after = next() < 0.25 ? undefined : places.get(word);
        word = words[((after?.[Math.floor(next() * after.length)] ?? Math.floor(next() * words.length)) + 1) % words.length];
        text += `${word} `;
      }
      return text;
    };
    return { name, write };
  });
  const rare = language(7);
  /** @type {Record<string, string>} */
  const files = {};
  for (let number = 0; number < count - 70; number++) files[`${writers[number % 6].name}/${number}.txt`] = writers[number % 6].write(2000);
  for (let number = 0; number < 30; number++) files[`rare/${number}.txt`] = rare(2000);
  for (let number = 0; number < 20; number++) {
    const { name, write } = writers[number % 6];
    const half = write(1000);
    Object.assign(files, { [`${name}/pair ${number}a.txt`]: half + write(1000), [`${name}/pair ${number}b.txt`]: write(1000) + half });
  }
  return writeFolder(join(scratch, `words-${count}`), files);
}

/**
 * A sheet of posts, spread evenly over large/newsgroups.csv.
 * @param {number} count
 */
export function posts(count) {
  const [heading, ...rows] = readFileSync(corpus("large/newsgroups.csv"), "utf8").match(/(?:"[^"]*"|[^"\n])+/g) ?? [];
  const drawn = Array.from({ length: count }, (_, number) => rows[Math.floor((number * rows.length) / count)]);
  return join(writeFolder(scratch, { "posts.csv": [heading, ...drawn].join("\n") }), "posts.csv");
}

/**
 * A sheet of 100 short texts, each with that many labels.
 * @param {number} count
 */
export function withLabelColumns(count) {
  const [next, writers] = [random(count), [0, 1].map(language)];
  const cells = (/** @type {(column: number) => string} */ cell) => Array.from({ length: count }, (_, column) => cell(column)).join(",");
  const rows = Array.from({ length: 100 }, (_, row) => `"${writers[row % 2](400)}",${cells(() => "abc"[Math.floor(next() * 3)])}`);
  return join(writeFolder(scratch, { [`labels-${count}.csv`]: [`text,${cells((column) => `c${column}`)}`, ...rows].join("\n") }), `labels-${count}.csv`);
}
