import { bestOf } from "./best-of.ts";
import { rarity } from "./bm25.ts";
import { type Field, Postings } from "./postings.ts";
import { parseQuery, type Query } from "./query.ts";
import { ITEM_WEIGHTS as WEIGHTS } from "./weights.ts";

export type { Field };

export interface Hit<Item> {
  item: Item;
  score: number;
}

/** The holders of each phrase that a search has looked up. */
type Phrases = Map<string, number[]>;

export const SENTENCE_END = /(?<=[.!?;])\s+|[。！？；\n]+/;
const MOST_SENTENCES = 16;

/** BM25 with weighted fields and phrases over a fixed list of items. */
export class TermIndex<Item> {
  readonly #items: readonly Item[];
  readonly #postings: Postings<Item>;
  readonly #matched: Uint8Array;
  /** Reused by every search, which never waits. Allocating them would take as long as filling them. */
  readonly #scratch: Record<"scores" | "own" | "best", Float64Array>;

  constructor(items: readonly Item[], fields: readonly Field<Item>[]) {
    this.#items = items;
    this.#postings = new Postings(items, fields);
    this.#matched = new Uint8Array(items.length);
    const perItem = () => new Float64Array(items.length);
    this.#scratch = { scores: perItem(), own: perItem(), best: perItem() };
  }

  /** The items' words before stemming, with identifiers also in their parts. */
  get forms(): readonly string[] {
    return this.#postings.forms;
  }

  holds(term: string): boolean {
    return this.#postings.holds(term);
  }

  /** Items that share a word with `query`, best first. Ties keep the order of the list. */
  search(query: string, limit: number): Hit<Item>[] {
    const stems = new Map<string, string>();
    const whole = parseQuery(query, stems);
    const phrases: Phrases = new Map();
    const scores = this.#score(whole, phrases, this.#scratch.scores);
    const top = keepMatched(scores, this.#matching(whole));
    const sentences = sentencesOf(query, whole, stems);
    if (sentences.length > 1) this.#favourSentences(sentences, phrases, top);
    return bestOf(scores, limit).flatMap((index) => {
      const item = this.#items[index];
      return item === undefined ? [] : [{ item, score: scores[index] ?? 0 }];
    });
  }

  #matching({ terms }: Query): Uint8Array {
    this.#matched.fill(0);
    for (const { term, weak } of terms) if (!weak) this.#postings.mark(term, this.#matched);
    return this.#matched;
  }

  #score({ terms, pairs }: Query, phrases: Phrases, totals: Float64Array): Float64Array {
    totals.fill(0);
    for (const { term, weight } of terms) this.#postings.addScores(term, weight, totals);
    for (const [first, second] of pairs) {
      const phrase = `${first} ${second}`;
      const holders = phrases.get(phrase) ?? this.#postings.holdersOfPhrase(first, second);
      phrases.set(phrase, holders);
      if (holders.length > 0) addTo(totals, holders, WEIGHTS.phrase * rarity(holders.length, totals.length));
    }
    return totals;
  }

  /**
   * A request may ask for several things, and the near misses for its wordiest part would crowd out the best item for
   * another. So each sentence's scores are lifted towards the top: halfway by ratio, since it may be mere courtesy.
   */
  #favourSentences(sentences: Query[], phrases: Phrases, top: number): void {
    const { scores, own, best } = this.#scratch;
    best.fill(0);
    for (const sentence of sentences) {
      const ownTop = keepMatched(this.#score(sentence, phrases, own), this.#matched);
      if (ownTop > 0) raise(best, own, Math.sqrt(top / ownTop));
    }
    blend(scores, best, WEIGHTS.sentence);
  }
}

/** A sentence keeps only terms of the whole query: on its own, "What is it?" would count its stop words. */
function sentencesOf(query: string, whole: Query, stems: Map<string, string>): Query[] {
  const texts = query.split(SENTENCE_END, MOST_SENTENCES);
  if (texts.length < 2) return [];
  const asked = new Set(whole.terms.map(({ term }) => term));
  return texts
    .map((text) => parseQuery(text, stems))
    .map((sentence) => ({ ...sentence, terms: sentence.terms.filter(({ term }) => asked.has(term)) }))
    .filter(({ terms }) => terms.length > 0);
}

// These loops are most of a search. In small functions they are compiled early.

/** Sets the scores of the items that did not match to 0, and returns the highest. */
function keepMatched(scores: Float64Array, matched: Uint8Array): number {
  let top = 0;
  for (let item = 0; item < scores.length; item++) {
    const score = (scores[item] ?? 0) * (matched[item] ?? 0);
    scores[item] = score;
    if (score > top) top = score;
  }
  return top;
}

function addTo(totals: Float64Array, items: number[], worth: number): void {
  for (const item of items) totals[item] = (totals[item] ?? 0) + worth;
}

function raise(best: Float64Array, scores: Float64Array, lift: number): void {
  for (let item = 0; item < best.length; item++) {
    const lifted = lift * (scores[item] ?? 0);
    if (lifted > (best[item] ?? 0)) best[item] = lifted;
  }
}

function blend(scores: Float64Array, others: Float64Array, share: number): void {
  for (let item = 0; item < scores.length; item++)
    scores[item] = (1 - share) * (scores[item] ?? 0) + share * (others[item] ?? 0);
}
