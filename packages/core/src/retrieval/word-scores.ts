import type { Asked } from "../conversation/follow-up.ts";
import { frequencyScore, rarity } from "../ranking/bm25.ts";
import { identifiersIn } from "../ranking/identifiers.ts";
import { PREFIX_WEIGHT, parseQuery, type QueryTerm } from "../ranking/query.ts";
import { synonymsOf } from "../ranking/synonyms.ts";
import { PASSAGE_WEIGHTS as WEIGHTS } from "../ranking/weights.ts";
import type { Layout, Level } from "./layout.ts";

/** Where a term stands, by the numbers of a `Layout`. A passage may be listed more than once. */
export interface Occurrences {
  passages: number[];
  /** Beside `passages`: how often its text has the term. */
  counts: number[];
  /** The passages that stand under a heading with the term. */
  headed: number[];
  /** The documents whose title or path has it. */
  titled: number[];
}

export function noOccurrences(): Occurrences {
  return { passages: [], counts: [], headed: [], titled: [] };
}

/** A term that ends in `*` stands for all that begin so. */
export type OccurrencesOf = (term: string) => Occurrences;

export interface WordScores {
  /** By passage. */
  scores: Float32Array;
  /** By passage: 1 if it has a word of the question or one like it, in its text, headings or title. */
  matched: Uint8Array;
  /** For each of the question's terms, the share of all passages that have it. */
  shares: Map<string, number>;
  /** The best passages that have all the parts of a rare identifier from the question. */
  identified: number[];
}

/** With fewer texts, what they happen to share says nothing of how common a word is. */
const FEWEST_TEXTS = 20;
/** An identifier in more passages than this is a topic rather than an address. */
const RARE_IDENTIFIER = 20;
const BEST_HOLDERS = 3;

/** The terms of a question. Those of the turns before it count for less. */
export function termsOf({ text, earlier }: Asked): QueryTerm[] {
  const own = parseQuery(text);
  if (earlier === undefined) return own.terms;
  // On its own, "and then?" would count its stop words.
  const whole = parseQuery(`${text}\n${earlier}`).terms;
  const asked = new Set(own.terms.map(({ term }) => term));
  return whole.map((one) => (asked.has(one.term) ? one : { ...one, weight: one.weight * WEIGHTS.earlier }));
}

/** All that `scoreByWords` looks up. */
export function termsToLookUp(asked: Asked): QueryTerm[] {
  const terms = new Map(termsOf(asked).map((one) => [one.term, one]));
  for (const one of [...terms.values()])
    for (const term of synonymsOf(one.term)) if (!terms.has(term)) terms.set(term, { ...one, term });
  return [...terms.values()];
}

/** The counts of one term in the texts of one level, and the scores of all terms so far. */
class Tally {
  readonly scores: Float32Array;
  readonly holders: number[] = [];
  /** What all terms so far could have earned. */
  whole = 0;
  readonly #level: Level;
  readonly #counts: Float32Array;
  readonly #ofWord: Float32Array;
  readonly #lengthStrength: number;

  constructor(level: Level, { lengthStrength }: { lengthStrength: number }) {
    this.#level = level;
    this.#lengthStrength = lengthStrength;
    this.#counts = new Float32Array(level.lengths.length);
    this.#ofWord = new Float32Array(level.lengths.length);
    this.scores = new Float32Array(level.lengths.length);
  }

  count(passage: number, count: number): void {
    const at = this.#level.of[passage] ?? 0;
    if (this.#counts[at] === 0) this.holders.push(at);
    this.#counts[at] = (this.#counts[at] ?? 0) + count;
  }

  /** How telling the term is that has been counted. */
  get worth(): number {
    return rarity(this.holders.length, Math.max(this.scores.length, FEWEST_TEXTS)) ** WEIGHTS.rarityPower;
  }

  /** Scores the term that has been counted, and makes room for the next. */
  settle(worth: number): void {
    const { lengths, averageLength } = this.#level;
    for (const at of this.holders) {
      const score =
        worth * frequencyScore(this.#counts[at] ?? 0, lengths[at] ?? 0, averageLength, this.#lengthStrength);
      const before = this.#ofWord[at] ?? 0;
      // A word and its synonyms count once, by the best of them.
      if (score > before) {
        this.scores[at] = (this.scores[at] ?? 0) + score - before;
        this.#ofWord[at] = score;
      }
      this.#counts[at] = 0;
    }
    this.holders.length = 0;
  }

  /** Ends one word of the question, which could have earned `worth`. */
  close(worth: number): void {
    this.#ofWord.fill(0);
    this.whole += worth;
  }

  shareOf(passage: number): number {
    return (this.scores[this.#level.of[passage] ?? 0] ?? 0) / (this.whole || 1);
  }
}

/** Scores each passage by the question's words in it, in its section, in its document and in their titles. */
export function scoreByWords(asked: Asked, layout: Layout, occurrencesOf: OccurrencesOf): WordScores {
  const passages = new Tally(layout.passages, WEIGHTS.passage);
  const sections = new Tally(layout.sections, WEIGHTS.section);
  const documents = new Tally(layout.documents, WEIGHTS.document);
  const tallies = [passages, sections, documents];
  const inTitle = new Float32Array(layout.documents.lengths.length);
  const held = new Float32Array(layout.size);
  const byPrefix = new Float32Array(layout.size);
  const matched = new Uint8Array(layout.size);
  const shares = new Map<string, number>();

  /** Scores one term: a word of the question, or else a synonym of `word`, which it never outweighs. */
  const add = (found: Occurrences, weight: number, matches: 0 | 1, word?: { worth: number; ofDocument: number }) => {
    let total = 0;
    found.passages.forEach((passage, at) => {
      const count = found.counts[at] ?? 1;
      for (const tally of tallies) tally.count(passage, count);
      total += count;
    });
    // Rarity is settled first: a title's word is in all its passages, but is no more common for that.
    const own = weight * ((total + 3) / (2 * documents.holders.length + 4)) ** WEIGHTS.burst;
    const capped = (worth: number, most = worth) => (word ? WEIGHTS.synonym : 1) * Math.min(worth, most);
    const worth = capped(own * passages.worth, word?.worth);
    const ofDocument = capped(own * documents.worth, word?.ofDocument);
    const holding = passages.holders.length + found.titled.length;
    for (const passage of found.headed) passages.count(passage, WEIGHTS.headingCount);
    for (const document of new Set(found.titled)) {
      const end = layout.firsts[document + 1] ?? 0;
      for (let passage = layout.firsts[document] ?? 0; passage < end; passage++)
        passages.count(passage, WEIGHTS.titleCount);
    }
    for (const passage of passages.holders) matched[passage] ||= matches;
    for (const passage of word ? [] : passages.holders) held[passage] = (held[passage] ?? 0) + worth;
    documents.settle(ofDocument);
    sections.settle(worth);
    passages.settle(worth);
    return { worth, ofDocument, holding };
  };

  const terms = termsOf(asked);
  const asks = new Set(terms.map(({ term }) => term));
  for (const { term, weight, weak } of terms) {
    const found = occurrencesOf(term);
    if (term.endsWith("*")) {
      const holders = new Set([...found.passages, ...found.headed]);
      const worth = rarity(holders.size, Math.max(layout.size, FEWEST_TEXTS)) ** WEIGHTS.rarityPower;
      for (const passage of holders) byPrefix[passage] = (byPrefix[passage] ?? 0) + worth * (weight / PREFIX_WEIGHT);
      continue;
    }
    const topical = 1 + WEIGHTS.topical * Math.min(1, Math.log(1 + found.headed.length + 3 * found.titled.length) / 2);
    const own = add(found, weight * topical, weak ? 0 : 1);
    shares.set(term, (own.holding || found.headed.length) / (layout.size || 1));
    for (const document of new Set(found.titled)) inTitle[document] = (inTitle[document] ?? 0) + own.worth;
    for (const synonym of synonymsOf(term)) if (!asks.has(synonym)) add(occurrencesOf(synonym), weight, 1, own);
    documents.close(own.ofDocument);
    sections.close(own.worth);
    passages.close(own.worth);
  }

  const scores = new Float32Array(layout.size);
  const whole = passages.whole || 1;
  for (let passage = 0; passage < scores.length; passage++) {
    scores[passage] =
      WEIGHTS.passage.weight * passages.shareOf(passage) +
      WEIGHTS.section.weight * sections.shareOf(passage) +
      WEIGHTS.document.weight * documents.shareOf(passage) +
      (WEIGHTS.title * (inTitle[layout.documents.of[passage] ?? 0] ?? 0)) / whole +
      WEIGHTS.together * ((held[passage] ?? 0) / whole) ** WEIGHTS.togetherPower +
      (WEIGHTS.prefix * (byPrefix[passage] ?? 0)) / whole;
  }
  const identified = identifiersIn(asked.text).flatMap((identifier) => {
    const holders = holdersOfAll(identifier, occurrencesOf);
    if (holders.length > RARE_IDENTIFIER) return [];
    for (const passage of holders) scores[passage] = (scores[passage] ?? 0) + WEIGHTS.identifier;
    return holders.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b).slice(0, BEST_HOLDERS);
  });
  return { scores, matched, shares, identified };
}

function holdersOfAll(identifier: string, occurrencesOf: OccurrencesOf): number[] {
  const terms = parseQuery(identifier).terms.filter(({ weak }) => !weak);
  const [first = [], ...others] = terms.map(({ term }) => occurrencesOf(term).passages);
  const sets = others.map((passages) => new Set(passages));
  return [...new Set(first)].filter((passage) => sets.every((set) => set.has(passage)));
}
