// Turns gpt-tokenizer's vocabularies into the tables that src/tokens/bpe/vocabulary.ts describes, in dist/vocabulary.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import * as unicode from "gpt-tokenizer/encodingParams/unicode16Data";
import { TRAITS } from "./dist/tokens/bpe/pieces.js";
import { BLOCKS, BUCKETS, hashOf } from "./dist/tokens/bpe/vocabulary.js";

const here = (path) => new URL(path, import.meta.url);

const CLASSES = Object.entries({
  letter: unicode.UNICODE_16_LETTER_RANGES,
  number: unicode.UNICODE_16_NUMBER_RANGES,
  upper: unicode.UNICODE_16_O200K_UPPER_RANGES,
  lower: unicode.UNICODE_16_O200K_LOWER_RANGES,
  space: String.raw`\p{White_Space}`,
  newline: String.raw`\r\n`,
}).map(([name, ranges]) => [TRAITS[name], new RegExp(`[${ranges}]`, "u")]);

function traitsOf(codePoint) {
  const character = String.fromCodePoint(codePoint);
  const traits = CLASSES.reduce((all, [trait, pattern]) => (pattern.test(character) ? all | trait : all), 0);
  return traits & (TRAITS.letter | TRAITS.number | TRAITS.space) ? traits : traits | TRAITS.symbol;
}

function characterTable() {
  const rows = [];
  const blocks = Buffer.alloc(BLOCKS).map((_, block) => {
    const row = Buffer.alloc(256).map((_, low) => traitsOf((block << 8) | low));
    const known = rows.findIndex((other) => other.equals(row));
    return known < 0 ? rows.push(row) - 1 : known;
  });
  assert(rows.length <= 256);
  return Buffer.concat([blocks, ...rows]);
}

function tableOf(tokens, characters) {
  // In the order of their ranks, so that the commonest token of a bucket is found first.
  const buckets = Array.from({ length: BUCKETS }, () => []);
  tokens.forEach((token, rank) => {
    const bytes = Buffer.from(token);
    assert(bytes.length <= 255);
    const entry = Buffer.from([bytes.length, rank, rank >> 8, rank >> 16, ...bytes]);
    buckets[hashOf(bytes, 0, bytes.length) & (BUCKETS - 1)].push(entry);
  });
  const starts = Buffer.alloc(4 * (BUCKETS + 1));
  let at = starts.length + characters.length;
  for (const [index, entries] of [...buckets, []].entries()) {
    starts.writeInt32LE(at, 4 * index);
    for (const entry of entries) at += entry.length;
  }
  return Buffer.concat([starts, characters, ...buckets.flat()]);
}

const licences = ["LICENSE", "data/Unicode-LICENSE.txt"]
  .map((file) => `/*! gpt-tokenizer/${file}\n${readFileSync(here(`node_modules/gpt-tokenizer/${file}`), "utf8")}*/\n`)
  .join("")
  // One character beyond ASCII would make a runtime hold the whole module at two bytes a character.
  .replaceAll("©", "(c)")
  .replaceAll(/[“”]/g, '"');
const characters = characterTable();
mkdirSync(here("dist/vocabulary"), { recursive: true });
for (const encoding of ["o200k_base", "cl100k_base"]) {
  const table = tableOf((await import(`gpt-tokenizer/bpeRanks/${encoding}`)).default, characters);
  const code = `import { fromBase64 } from "../tokens/bpe/base64.js";\nexport default fromBase64("${table.toString("base64")}");\n`;
  writeFileSync(here(`dist/vocabulary/${encoding}.js`), licences + code);
}
