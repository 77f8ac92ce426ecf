import { type Asked, inOneText } from "../conversation/follow-up.ts";
import { bestOf } from "../ranking/best-of.ts";
import type { Embedder, Models } from "../ranking/models.ts";
import { correctSpelling, spellingsIn } from "../ranking/spelling.ts";
import { TermScanner } from "../ranking/term-scanner.ts";
import { embedQuestion, unlessModelFails } from "../semantic/call-model.ts";
import { vectorsOf } from "../semantic/vectors.ts";
import { Layout } from "./layout.ts";
import type { Retrieved } from "./matches.ts";
import { packedSize, packVector } from "./packed-vectors.ts";
import { shapeOf, textsForModel, titleFor } from "./passages.ts";
import type { PreparedText } from "./prepared-text.ts";
import { searchPassages } from "./search-passages.ts";
import { noOccurrences, type Occurrences, scoreByWords, termsToLookUp } from "./word-scores.ts";

export interface SearchedText {
  prepared: PreparedText;
  /** Its path or address, and what links to it say. */
  label: string;
  lasting: boolean;
  /** False keeps its vectors out of the store, as it does the text. */
  storable: boolean;
}

/** Of texts that may never come again, the embedder reads at most this many passages in one call. */
const MOST_PASSAGES = 512;
/** Typos are put right by the words at the start of the texts. */
const SPELLING_SAMPLE = 1024 * 1024;

/** Searches texts that have no index, just as an index would. Gives what was found in each. */
export async function searchTexts(
  texts: SearchedText[],
  given: Asked,
  depth: number,
  models: Models | undefined,
): Promise<(Retrieved | undefined)[]> {
  if (texts.length === 0) return [];
  let found = scan(texts, given);
  const vocabulary = {
    // What was not scanned for is a word that the texts themselves offered.
    holds: (term: string) => Object.values(found.get(term) ?? [[0]]).some((list) => list.length > 0),
    startingWith: spellingsOf(texts),
  };
  const asked = { ...given, text: await correctSpelling(given.text, vocabulary) };
  if (asked.text !== given.text) found = scan(texts, asked);

  const shapes = texts.map(({ prepared }) => shapeOf(prepared.cut));
  const layout = new Layout(shapes);
  const occurrencesOf = (term: string) => found.get(term) ?? noOccurrences();
  const byWords = () => scoreByWords(asked, layout, occurrencesOf).scores;
  const meaning =
    models?.embedder && (await unlessModelFails(models, meaningOf(texts, asked, byWords, models.embedder, models)));
  const results: (Retrieved | undefined)[] = texts.map(() => undefined);
  const search = { asked, shapes, layout, occurrencesOf, meaning, limit: texts.length, depth };
  for (const { document, retrieved } of searchPassages(search)) results[document] = retrieved;
  return results;
}

function scan(texts: SearchedText[], asked: Asked): Map<string, Occurrences> {
  const terms = termsToLookUp(asked);
  const scanner = new TermScanner({ terms, pairs: [] });
  const found = terms.map(noOccurrences);
  let passage = 0;
  texts.forEach(({ prepared, label }, document) => {
    const { cut } = prepared;
    scanner.scan(`${label}\n${cut.title}`, (id) => addOnce(found[id]?.titled, document));
    for (const { start, end, headings } of cut.passages) {
      scanner.scan(headings.join("\n"), (id) => addOnce(found[id]?.headed, passage));
      scanner.scan(prepared.plainText(start, end), (id) => {
        const { passages = [], counts = [] } = found[id] ?? {};
        addOnce(passages, passage);
        counts[passages.length - 1] = (counts[passages.length - 1] ?? 0) + 1;
      });
      passage++;
    }
  });
  return new Map(terms.map(({ term }, id) => [term, found[id] ?? noOccurrences()]));
}

function addOnce(list: number[] | undefined, value: number): void {
  if (list && list.at(-1) !== value) list.push(value);
}

function spellingsOf(texts: SearchedText[]): (letter: string) => string[] {
  let words: string[] | undefined;
  const share = Math.ceil(SPELLING_SAMPLE / texts.length);
  return (letter) => {
    words ??= [...spellingsIn(texts.map(({ prepared }) => prepared.outline.text.slice(0, share)).join("\n"))];
    return words.filter((word) => word.startsWith(letter));
  };
}

async function meaningOf(
  texts: SearchedText[],
  asked: Asked,
  byWords: () => Float32Array,
  embedder: Embedder,
  models: Models,
) {
  if (!texts.some(({ prepared }) => prepared.cut.readable)) return undefined;
  const question = await embedQuestion(embedder, inOneText(asked), models.signal);
  if (!question) return undefined;
  const chosen = withinLimit(texts, byWords, models);
  // Which passages are read, and under what title, is part of what was made of them.
  const keyOf = ({ prepared, label }: SearchedText) =>
    JSON.stringify([question.length, embedder.id, !!embedder.multilingual, titleFor(prepared.cut, label)]);
  const size = packedSize(question.length);

  const vectors = texts.map((text) => text.prepared.vectors.get(keyOf(text)));
  const unread: { text: string; storable: boolean; packed: Uint8Array; offset: number }[] = [];
  const complete: [SearchedText, Uint8Array][] = [];
  let first = 0;
  texts.forEach((searched, document) => {
    const { prepared, label, storable } = searched;
    const { cut, outline } = prepared;
    // Under the limit, which passages are read must not depend on what earlier questions left behind.
    if (cut.readable && (chosen || !vectors[document])) {
      const packed = new Uint8Array(cut.passages.length * size);
      vectors[document] = packed;
      if (!chosen) complete.push([searched, packed]);
      textsForModel(outline.text, label, cut, embedder).forEach((text, at) => {
        if (text !== "" && (chosen?.has(first + at) ?? true))
          unread.push({ text, storable, packed, offset: at * size });
      });
    }
    first += cut.passages.length;
  });
  for (const mayStore of [true, false]) {
    const group = unread.filter(({ storable }) => storable === mayStore);
    const distinct = new Map([...new Set(group.map(({ text }) => text))].map((text, row) => [text, row]));
    const store = mayStore && group.length > 0 ? models.store : undefined;
    const matrix = await vectorsOf(embedder, [...distinct.keys()], question.length, { ...models, store });
    for (const { text, packed, offset } of group) {
      const start = (distinct.get(text) ?? 0) * question.length;
      packed.set(packVector(matrix.subarray(start, start + question.length)), offset);
    }
  }
  for (const [text, packed] of complete) text.prepared.vectors.set(keyOf(text), packed);
  return { question, vectors };
}

/** Of too many passages: the best by words, for up to half the limit, and an even sample of the others. */
function withinLimit(texts: SearchedText[], byWords: () => Float32Array, models: Models): Set<number> | undefined {
  const limited = texts.flatMap(({ prepared: { cut }, lasting }) => cut.passages.map(() => cut.readable && !lasting));
  const count = limited.filter(Boolean).length;
  if (count <= MOST_PASSAGES) return undefined;
  const message = `The models read ${MOST_PASSAGES} of ${count} passages. The rest were ranked by words alone.`;
  models.warn({ code: "semantic_limit", message });

  const scores = byWords().map((score, at) => (limited[at] ? score : 0));
  const chosen = new Set(bestOf(scores, MOST_PASSAGES / 2));
  const rest = [...limited.keys()].filter((at) => limited[at] && !chosen.has(at));
  const room = MOST_PASSAGES - chosen.size;
  for (let at = 0; at < room; at++) chosen.add(rest[Math.floor((at * rest.length) / room)] ?? 0);
  for (const at of limited.keys()) if (!limited[at]) chosen.add(at);
  return chosen;
}
