import type { Query } from "./query.ts";
import { formsOfWord, prefixTerm, rootOf, stem } from "./terms.ts";
import { countAsciiWords, forEachWord, isAsciiWordCharacter } from "./words.ts";

const NONE: readonly number[] = [];
const DIGITS = /^\d+$/;
const PAIR_WEIGHT = 0.3;
// Stop words are left out of a query's pairs, so two may stand between the words of a pair in the text.
const PAIR_REACH = 3;
const MOST_KNOWN_WORDS = 100_000;
const BEYOND_ASCII = "[^\\0-\\x7f][^A-Za-z]*";
// What may turn out to be a term: a letter beyond ASCII, one that is escaped, or a word with a colour code in it.
const DISGUISED = "[^\\0-\\x1a\\x1c-\\x7f]|\\\\u";
const REST_OF_WORD = "[^\\0-/:-@[-^`{-\\x7f]*";

export interface ScannedTerm {
  weight: number;
  weak: boolean;
}

/**
 * Finds one query's terms in text that is read once. Building an index of such a text would cost several times as
 * much, since most of its words need never be cut out, let alone stemmed.
 */
export class TermScanner {
  /** The query's terms, then its pairs. `scan` reports positions in this list. */
  readonly terms: ScannedTerm[];
  readonly #ids = new Map<string, number>();
  readonly #pairIds = new Map<number, number>();
  /** The first character of each term. */
  readonly #initials = new Set<number>();
  /** Matches, to the end of a word, wherever a term may be: at a term's root, and at anything beyond ASCII. */
  readonly #hints: RegExp;
  readonly #starts: RegExp;
  readonly #knownWords = new Map<string, readonly number[]>();

  constructor(query: Query) {
    this.terms = query.terms.map(({ weight, weak }) => ({ weight, weak }));
    query.terms.forEach(({ term }, id) => {
      this.#ids.set(term, id);
      this.#initials.add(term.charCodeAt(0));
    });
    const roots = new Set(query.terms.flatMap(({ term }) => rootOf(term) ?? []));
    this.#hints = new RegExp(`(?:${[...[...roots].map(anySpelling), BEYOND_ASCII].join("|")})${REST_OF_WORD}`, "g");
    this.#starts = new RegExp([...[...roots].map(anySpelling), DISGUISED].join("|"), "g");
    for (const [first, second] of query.pairs) {
      this.#pairIds.set(pairKey(this.#ids.get(first) ?? 0, this.#ids.get(second) ?? 0), this.terms.length);
      this.terms.push({ weight: PAIR_WEIGHT, weak: true });
    }
  }

  /** A position from `from` on before which `text` surely holds no term. */
  nextHint(text: string, from: number): number {
    this.#starts.lastIndex = from;
    return this.#starts.exec(text)?.index ?? text.length;
  }

  /** Calls `found` for each occurrence of a term or pair in `text`. */
  scan(text: string, found: (id: number) => void): void {
    const hints = this.#hints;
    hints.lastIndex = 0;
    let hint = hints.exec(text);
    if (!hint) return;
    let position = 0;
    let previous = 0;
    let previousPosition = -PAIR_REACH - 1;
    const visit = (word: string, unspaced: boolean) => {
      position++;
      // Most distinct words of a table or a log are numbers, and remembering those would cost more than it saves.
      if (word.charCodeAt(0) <= 57 && !this.#ids.has(word) && DIGITS.test(word)) return;
      if (unspaced) {
        const id = this.#initials.has(word.charCodeAt(0)) ? this.#ids.get(word) : undefined;
        if (id !== undefined) found(id);
        return;
      }
      for (const id of this.#knownWords.get(word) ?? this.#learn(word)) {
        found(id);
        if (this.terms[id]?.weak) continue;
        const pair = position - previousPosition <= PAIR_REACH ? this.#pairIds.get(pairKey(previous, id)) : undefined;
        if (pair !== undefined) found(pair);
        previous = id;
        previousPosition = position;
      }
    };
    for (let read = 0; hint; hint = hints.exec(text)) {
      let start = hint.index;
      while (start > read && isAsciiWordCharacter(text.charCodeAt(start - 1))) start--;
      if (read > 0) position += countAsciiWords(text, read, start, PAIR_REACH);
      read = hints.lastIndex;
      forEachWord(text.slice(start, read), visit);
      hints.lastIndex = read;
    }
  }

  #learn(word: string): readonly number[] {
    let ids = NONE;
    for (const form of formsOfWord(word)) {
      // English stemming leaves a word's first letter alone, so many words are ruled out without it.
      if (form < "\u0080" && !this.#initials.has(form.charCodeAt(0))) continue;
      for (const term of [stem(form), prefixTerm(form)]) {
        const id = term === undefined ? undefined : this.#ids.get(term);
        if (id !== undefined) ids = [...ids, id];
      }
    }
    if (this.#knownWords.size >= MOST_KNOWN_WORDS) this.#knownWords.clear();
    this.#knownWords.set(word, ids);
    return ids;
  }
}

function pairKey(first: number, second: number): number {
  return first * 4096 + second;
}

/** Folding drops case and `_`. The `i` flag would make the pattern's wide classes slow to compile. */
function anySpelling(root: string): string {
  return [...root].map((letter) => `[${letter}${letter.toUpperCase()}]`).join("_*");
}
