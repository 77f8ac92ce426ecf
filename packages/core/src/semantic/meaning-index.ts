import { bestOf } from "../ranking/best-of.ts";
import { rarity } from "../ranking/bm25.ts";
import { identifiersIn } from "../ranking/identifiers.ts";
import type { Embedder, Models } from "../ranking/models.ts";
import type { Hit } from "../ranking/term-index.ts";
import { ITEM_WEIGHTS as WEIGHTS } from "../ranking/weights.ts";
import { untilAborted } from "../until-aborted.ts";
import { embedQuestion, forModel, unlessModelFails } from "./call-model.ts";
import { type Entry, fuse } from "./fusion.ts";
import { canRead, closeness, embedSentences, type ItemEntry, itemVectors } from "./item-meaning.ts";
import { mayBeEnglish } from "./language.ts";

const MOST_WORDS_A_LIST_ITEM = 4;
// Further down, words add too little to change the order at the top.
const LEXICAL_DEPTH = 100;
const SHORTLIST = 16;
const LONGEST_DESCRIPTION = 500;

interface WordIndex<Item> {
  search(query: string, limit: number): Promise<Hit<Item>[]>;
}

/** Each item's score by words and the best of them, counted in words that only one item has. */
interface ByWords {
  scores: Float32Array;
  top: number;
}

/** Searches a fixed list of tools or sources by words and meaning together. */
export class MeaningIndex<Item extends { name: string; server?: string | undefined }> {
  readonly #items: readonly Item[];
  readonly #words: WordIndex<Item>;
  readonly #entries: ItemEntry[];
  /** The share of items that are lists of names, such as a table's columns. Models make little of those. */
  readonly #lists: number;
  readonly #positions: Map<Item, number>;
  readonly #matrices = new WeakMap<Embedder, { id: string; matrix: Promise<Float32Array> }>();

  /** `describe` gives what the models read of an item after its name, and `detail` what they read after that. */
  constructor(
    items: readonly Item[],
    words: WordIndex<Item>,
    describe: (item: Item) => string,
    detail: (item: Item) => string = () => "",
  ) {
    this.#items = items;
    this.#words = words;
    this.#positions = new Map(items.map((item, at) => [item, at]));
    let lists = 0;
    this.#entries = items.map((item) => {
      const { name, server } = item;
      const { text, english } = entryOf(`${spelledOut(name)}: ${describe(item)}`);
      if (isList(text)) lists++;
      return {
        text: forModel(`${text} ${detail(item)}`, LONGEST_DESCRIPTION),
        english,
        name: entryOf(spelledOut(server && server !== name ? `${server}: ${name}` : name)),
      };
    });
    this.#lists = lists / (items.length || 1);
  }

  async search(query: string, limit: number, models: Models): Promise<Hit<Item>[]> {
    const hits = await this.#words.search(query, Math.max(limit, LEXICAL_DEPTH));
    const rareWord = rarity(1, this.#items.length);
    const words = { scores: new Float32Array(this.#items.length), top: (hits[0]?.score ?? 0) / rareWord };
    for (const { item, score } of hits) words.scores[this.#positions.get(item) ?? 0] = score / rareWord;
    const scores = await unlessModelFails(models, this.#score(query, words, models));
    if (!scores) return hits.slice(0, limit);

    // A model blurs exact names, so what the question names outright comes first.
    const names = new Set([query.trim().toLowerCase(), ...identifiersIn(query)]);
    for (const { item } of hits) {
      const at = this.#positions.get(item) ?? 0;
      if (names.has(item.name.toLowerCase())) scores[at] = 1 + (scores[at] ?? 0);
    }
    return bestOf(scores, limit).flatMap((at) => {
      const item = this.#items[at];
      return item ? [{ item, score: scores[at] ?? 0 }] : [];
    });
  }

  /** From 0 to 1. After an embedder, a reranker finds no more tools or sources, and takes far longer. */
  async #score(query: string, words: ByWords, models: Models): Promise<Float32Array | undefined> {
    return (await this.#withEmbedder(query, words, models)) ?? this.#withReranker(query, words, models);
  }

  async #withEmbedder(query: string, words: ByWords, models: Models): Promise<Float32Array | undefined> {
    const { embedder, signal } = models;
    if (!embedder || !this.#entries.some((entry) => canRead(embedder, entry))) return undefined;
    const asked = await embedQuestion(embedder, query, signal);
    if (!asked) return undefined;
    const sentences = await embedSentences(embedder, query, asked.length, signal);
    const matrix = await untilAborted(signal, () => this.#matrix(embedder, asked.length, models));
    const meaning = closeness(asked, sentences, matrix);

    const weight = WEIGHTS.meaning * fading((this.#lists * words.top) / WEIGHTS.convincingAmongLists);
    // An entry that the model cannot read is scored by its words in the model's place.
    const standIn = highest(meaning) / (words.top || 1);
    let row = 0;
    const scores = words.scores.map((own, at) => {
      const entry = this.#entries[at];
      return own + weight * (entry && canRead(embedder, entry) ? (meaning[row++] ?? 0) : standIn * own);
    });
    // The best of poor matches does not get a full score.
    return shareOf(scores, Math.max(highest(scores), WEIGHTS.convincing));
  }

  #withReranker(query: string, { scores, top }: ByWords, models: Models): Promise<Float32Array | undefined> {
    const convincing = (1 - this.#lists) * WEIGHTS.convincing + this.#lists * WEIGHTS.convincingAmongLists;
    const reranker = WEIGHTS.reranker * fading(top / convincing);
    const weights = { embedder: 0, deviations: 0, reranker, shortlist: SHORTLIST };
    const vectors = async () => new Float32Array();
    const job = { query, entries: this.#entries, lexical: shareOf(scores, top), weights, vectors };
    return fuse(job, { ...models, embedder: undefined });
  }

  /** Searches share this work, so it goes on when one of them is cancelled. */
  #matrix(embedder: Embedder, dimensions: number, models: Models): Promise<Float32Array> {
    const id = `${dimensions} ${embedder.id}`;
    const known = this.#matrices.get(embedder);
    if (known?.id === id) return known.matrix;
    const entries = this.#entries.filter((entry) => canRead(embedder, entry));
    const matrix = itemVectors(embedder, entries, dimensions, { ...models, signal: undefined });
    this.#matrices.set(embedder, { id, matrix });
    matrix.catch(() => this.#matrices.delete(embedder));
    return matrix;
  }
}

function entryOf(whole: string): Entry {
  const text = forModel(whole, LONGEST_DESCRIPTION);
  return { text, english: mayBeEnglish(text) };
}

/** A model's say, from 1 down to 0, as the match by words grows past the convincing one at 1. */
function fading(conviction: number): number {
  return 1 / (1 + conviction ** 4);
}

function highest(scores: Float32Array): number {
  let top = 0;
  for (let at = 0; at < scores.length; at++) top = Math.max(top, scores[at] ?? 0);
  return top;
}

function shareOf(scores: Float32Array, top: number): Float32Array {
  return scores.map((score) => score / (top || 1));
}

function isList(text: string): boolean {
  return (text.match(/[,;|]/g)?.length ?? 0) * MOST_WORDS_A_LIST_ITEM > text.split(" ").length;
}

/** "getUser_id" as a model has seen it written: "get User id". */
export function spelledOut(name: string): string {
  return name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2").replace(/[_.-]+/g, " ");
}
