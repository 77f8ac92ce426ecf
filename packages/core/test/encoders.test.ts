import * as fc from "fast-check";
import cl100kTokens from "gpt-tokenizer/bpeRanks/cl100k_base";
import o200kTokens from "gpt-tokenizer/bpeRanks/o200k_base";
import * as cl100k from "gpt-tokenizer/encoding/cl100k_base";
import * as o200k from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test, vi } from "vitest";
import { fromBase64 } from "../src/tokens/bpe/base64.ts";
import { ENCODERS } from "../src/tokens/encoders.ts";
import { ENCODERS as EDGE_ENCODERS } from "../src/tokens/encoders-edge.ts";

const AS_TEXT = { disallowedSpecial: new Set<string>() };

const between = (min: number, max: number) => fc.integer({ min, max }).map((code) => String.fromCodePoint(code));
// Latin, marks, Greek, Cyrillic, Hebrew and Arabic, Indic, Thai, punctuation, kana, Han, Hangul, surrogates, emoji.
const SCRIPTS =
  "0-7f 80-2ff 300-36f 370-3ff 400-4ff 590-6ff 900-dff e00-eff 2000-218f 3000-30ff 4e00-9fff ac00-d7a3 d800-dfff 1f300-1faff 10000-323af"
    .split(" ")
    .map((range) => range.split("-").map((hex) => Number.parseInt(hex, 16)))
    .map(([min = 0, max = 0]) => fc.string({ unit: between(min, max), maxLength: 12 }));
/** One of each thing that the rules of splitting tell apart. */
const EDGES = [..."aAsSſtlLvErǅʰ中\u0301 \t\n\r\u00a0\u0085\u2028\ufeff'/.1٣½😀", "'ll", "'RE", "  ", "<|endoftext|>"];

describe.each([
  ["o200k_base", o200k, o200kTokens],
  ["cl100k_base", cl100k, cl100kTokens],
] as const)("%s counts as gpt-tokenizer does", async (name, reference, tokens) => {
  const { count, rank } = await ENCODERS[name]();
  const words = tokens.filter((token) => typeof token === "string");
  const differs = (text: string) => count(text) !== reference.countTokens(text, AS_TEXT);
  const agreesOn = (unit: fc.Arbitrary<string>, numRuns: number) =>
    fc.assert(
      fc.property(fc.array(unit, { maxLength: 24 }), (parts) => !differs(parts.join(""))),
      { numRuns },
    );

  test("where the rules of splitting meet", () => agreesOn(fc.constantFrom(...EDGES), 20_000));

  test("in many scripts", () => {
    const word = fc.nat(words.length - 1).map((at) => words[at] ?? "");
    agreesOn(fc.oneof(...SCRIPTS, { arbitrary: word, weight: 10 }, fc.constantFrom(...EDGES)), 4000);
  });

  test("for every token", () => expect(words.filter(differs)).toEqual([]));

  test("for every character of the planes that have letters", () => {
    const texts = Array.from({ length: 0x34000 / 64 }, (_, block) =>
      Array.from({ length: 64 }, (_, low) => `a${String.fromCodePoint(block * 64 + low)}B1 `).join(""),
    );
    expect(texts.filter(differs)).toEqual([]);
  });

  test("in long pieces", () => {
    const runs = ["a", "ab", " ", "=", "語", "😀", "\n", "Zq"].flatMap((unit) =>
      [300, 70_000].map((n) => unit.repeat(n)),
    );
    expect(runs.filter(differs)).toEqual([]);
  });

  test("and ranks a word as it does", () => {
    const asked = [...words.filter((_, at) => at % 7 === 0), "", " zzqqxj", " two words"];
    const expected = (text: string) => {
      const [first, ...more] = reference.encode(text, AS_TEXT);
      return more.length === 0 ? first : undefined;
    };
    expect(asked.filter((text) => rank(text) !== expected(text))).toEqual([]);
  });
});

test("the encoder of edge bundles gives the same", async () => {
  const [usual, edge] = await Promise.all([ENCODERS.o200k_base(), EDGE_ENCODERS.o200k_base()]);
  for (const text of [" the", " zzqqxj", "a <|endoftext|> b"]) {
    expect([edge.count(text), edge.rank(text)]).toEqual([usual.count(text), usual.rank(text)]);
  }
});

test("a table is decoded where there is no Buffer", () => {
  vi.stubGlobal("Buffer", undefined);
  const bytes = fromBase64("AP+A");
  vi.unstubAllGlobals();
  expect([...bytes]).toEqual([0, 255, 128]);
});
