import { bestOf } from "../ranking/best-of.ts";
import { rarity } from "../ranking/bm25.ts";
import { identifiersIn } from "../ranking/identifiers.ts";
import type { Embedder, Models } from "../ranking/models.ts";
import type { Hit } from "../ranking/term-index.ts";
import { untilAborted } from "../until-aborted.ts";
import { forModel, unlessModelFails } from "./call-model.ts";
import { type Entry, fuse, readBy, type Weights } from "./fusion.ts";
import { mayBeEnglish } from "./language.ts";
import { vectorsOf } from "./vectors.ts";

// The models' shares when no word matches. They are halved when the best match by words is worth this many rare words.
const WEIGHTS: Weights = { embedder: 0.85, reranker: 0.5, shortlist: 16, deviations: 4 };
const CONVINCING_WORDS = 3;
// Models make little of a list of names, such as a table's columns, so among lists far fewer words convince.
const AMONG_LISTS = 0.25;
const MOST_WORDS_A_LIST_ITEM = 4;
// Further down, words add too little to change the order at the top.
const LEXICAL_DEPTH = 100;
const LONGEST_DESCRIPTION = 500;

interface WordIndex<Item> {
  search(query: string, limit: number): Promise<Hit<Item>[]>;
}

/** Searches a fixed list of tools or sources by words and meaning together. */
export class MeaningIndex<Item extends { name: string }> {
  readonly #items: readonly Item[];
  readonly #words: WordIndex<Item>;
  readonly #entries: Entry[];
  /** The score by words at which the models lose half their say. */
  readonly #convincing: number;
  readonly #positions: Map<Item, number>;
  readonly #matrices = new WeakMap<Embedder, { id: string; matrix: Promise<Float32Array> }>();

  /** `describe` gives what the models read of an item after its name. */
  constructor(items: readonly Item[], words: WordIndex<Item>, describe: (item: Item) => string) {
    this.#items = items;
    this.#words = words;
    this.#positions = new Map(items.map((item, at) => [item, at]));
    this.#entries = items.map((item) => {
      const text = forModel(`${spelledOut(item.name)}: ${describe(item)}`, LONGEST_DESCRIPTION);
      return { text, english: mayBeEnglish(text) };
    });
    const lists = this.#entries.filter(({ text }) => isList(text)).length / (items.length || 1);
    this.#convincing = CONVINCING_WORDS * rarity(1, items.length) * (1 - (1 - AMONG_LISTS) * lists);
  }

  async search(query: string, limit: number, models: Models): Promise<Hit<Item>[]> {
    const hits = await this.#words.search(query, Math.max(limit, LEXICAL_DEPTH));
    const lexical = new Float32Array(this.#items.length);
    for (const { item, score } of hits) lexical[this.#positions.get(item) ?? 0] = score / (hits[0]?.score || 1);
    const vectors = (embedder: Embedder, dimensions: number) =>
      untilAborted(models.signal, () => this.#matrix(embedder, dimensions, models));
    const weights = weightsFor((hits[0]?.score ?? 0) / this.#convincing);
    const job = { query, entries: this.#entries, lexical, weights, vectors };
    const scores = await unlessModelFails(models, fuse(job, models));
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

  /** Searches share this work, so it goes on when one of them is cancelled. */
  #matrix(embedder: Embedder, dimensions: number, models: Models): Promise<Float32Array> {
    const id = `${dimensions} ${embedder.id}`;
    const known = this.#matrices.get(embedder);
    if (known?.id === id) return known.matrix;
    const texts = readBy(embedder, this.#entries).map(({ text }) => text);
    const matrix = vectorsOf(embedder, texts, dimensions, { ...models, signal: undefined });
    this.#matrices.set(embedder, { id, matrix });
    matrix.catch(() => this.#matrices.delete(embedder));
    return matrix;
  }
}

/** A question that uses an item's own words is best answered by them; the models are for one that does not. */
function weightsFor(conviction: number): Weights {
  const share = 1 / (1 + conviction ** 4);
  return { ...WEIGHTS, embedder: WEIGHTS.embedder * share, reranker: WEIGHTS.reranker * share };
}

function isList(text: string): boolean {
  return (text.match(/[,;|]/g)?.length ?? 0) * MOST_WORDS_A_LIST_ITEM > text.split(" ").length;
}

/** "getUser_id" as a model has seen it written: "get User id". */
export function spelledOut(name: string): string {
  return name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2").replace(/[_.-]+/g, " ");
}
