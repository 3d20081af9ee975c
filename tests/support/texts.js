// Made-up languages, and files written in them.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";

/**
 * Seeded numbers from 0 to 1.
 * @param {number} seed
 */
export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * A writer of texts in the language with that number.
 * @param {number} number
 * @returns {(bytes: number) => string}
 */
export function language(number) {
  const next = random(number);
  const pick = (/** @type {string} */ letters) => letters[Math.floor(next() * letters.length)];
  const syllable = () => pick("bcdfghjklmnprstvwz") + pick("aeiou");
  const words = Array.from({ length: 400 }, () => Array.from({ length: 2 + Math.floor(next() * 3) }, syllable).join(""));
  const word = () => words[Math.floor(words.length ** next()) - 1];
  return (bytes) => {
    let text = "";
    while (text.length < bytes) text += `${Array.from({ length: 6 + Math.floor(next() * 8) }, word).join(" ")}.\n`;
    return text;
  };
}

/**
 * @param {string} folder
 * @param {Record<string, string | Uint8Array>} files
 */
export function writeFolder(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/**
 * `each` texts in each of `count` languages, a folder for each language.
 * @param {number} count
 * @param {number} each
 */
export function languages(count, each, bytes = 1500) {
  /** @type {Record<string, string>} */
  const files = {};
  for (let number = 0; number < count; number++) {
    const write = language(number);
    for (let text = 1; text <= each; text++) files[`${"abcdefgh"[number]}/t${text}.txt`] = write(bytes);
  }
  return files;
}

/**
 * The least that Word accepts as a document, with a paragraph for each line.
 * @param {string} text
 */
export function docx(text) {
  const schemas = "http://schemas.openxmlformats.org";
  const paragraphs = text.split("\n").map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`);
  return zipSync({
    "[Content_Types].xml": strToU8(`<Types xmlns="${schemas}/package/2006/content-types"/>`),
    "_rels/.rels": strToU8(
      `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r" ` +
        `Type="${schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    ),
    "word/document.xml": strToU8(
      `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body>${paragraphs.join("")}</w:body></w:document>`,
    ),
  });
}

/** @param {Record<string, string>} files */
export const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
