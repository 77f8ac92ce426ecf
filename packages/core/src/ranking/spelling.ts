import { distance } from "fastest-levenshtein";
import { loadRareness, type Rareness } from "./common-words.ts";
import { parseQuery } from "./query.ts";
import { stem } from "./terms.ts";

/** What a collection knows of words. */
export interface Vocabulary {
  holds(term: string): boolean;
  /** Its `spellingsIn` that start with this letter. */
  startingWith(letter: string): Iterable<string>;
  /** Whether one of those is its own, where the list is shared with other collections. */
  spells?(word: string): boolean;
}

const WORD = /(?<![\p{L}\p{N}_])\p{L}\p{Ll}{3,23}(?![\p{L}\p{N}_])/gu;
/** In a shorter word, one letter makes another word too often. */
const SHORTEST = 5;
const TWO_SLIPS_FROM = 9;
const MOST_CORRECTIONS = 4;
const ENDING = /(?:s|es|ed|ing|er|ers|ly|ness|ment)$/;
/** Some misspellings are written often enough to be tokens, but much less often than the words that they miss. */
const MISSPELLING = { rareness: 0.75, lead: 0.25, shortest: 7 };

/** The distinct words of a text that a slip of the keys could have been meant for. */
export function spellingsIn(text: string): Set<string> {
  const words = new Set<string>();
  for (const word of new Set(text.match(WORD))) words.add(word.toLowerCase());
  return words;
}

/**
 * The question with its typos put right. A word is a typo if the collection lacks it and has a word very like it, and
 * it is no word of its own: "brother" stays, whatever is said of "bother".
 */
export async function correctSpelling(question: string, vocabulary: Vocabulary): Promise<string> {
  const telling = new Map(parseQuery(question).terms.flatMap(({ term, word, weak }) => (weak ? [] : [[word, term]])));
  const unknown = [...spellingsIn(question)].filter((word) => {
    const term = telling.get(word);
    return word.length >= SHORTEST && term !== undefined && !vocabulary.holds(term);
  });
  if (unknown.length === 0) return question;

  const rareness = await loadRareness();
  const corrections = new Map<string, string>();
  for (const word of unknown.slice(0, MOST_CORRECTIONS * 4)) {
    const meant = meantBy(word, vocabulary, rareness);
    if (meant) corrections.set(word, meant);
  }
  // So many strange words are another language, or pasted text.
  if (corrections.size > MOST_CORRECTIONS) return question;
  return question.replace(WORD, (word) => corrections.get(word.toLowerCase()) ?? word);
}

function meantBy(word: string, vocabulary: Vocabulary, rareness: Rareness): string | undefined {
  const own = rareness(word);
  const mayBeMisspelling = own >= MISSPELLING.rareness && word.length >= MISSPELLING.shortest;
  const isWord = own < 1 || basesOf(word).some((base) => rareness(base) < 1);
  if (isWord && !mayBeMisspelling) return undefined;

  const near: { other: string; cost: number }[] = [];
  for (const { other, slips, alike } of wordsLike(word, vocabulary)) {
    if (!isWord || (alike && slips === 1 && own - rareness(other) >= MISSPELLING.lead))
      near.push({ other, cost: slips - (alike ? 0.5 : 0) + rareness(other) / 4 });
  }
  near.sort((a, b) => a.cost - b.cost || (a.other < b.other ? -1 : 1));
  return near.find(({ other }) => vocabulary.holds(stem(other)) && (vocabulary.spells?.(other) ?? true))?.other;
}

/** False for one of a question's `spellingsIn` that `correctSpelling` is sure to leave. It loads no dictionary. */
export function mayBeTypo(word: string, vocabulary: Vocabulary): boolean {
  return word.length >= SHORTEST && !vocabulary.holds(stem(word)) && wordsLike(word, vocabulary).length > 0;
}

function wordsLike(word: string, vocabulary: Vocabulary): { other: string; slips: number; alike: boolean }[] {
  const most = word.length >= TWO_SLIPS_FROM ? 2 : 1;
  const found = [];
  // A first letter is seldom wrong, but may have changed places with the second.
  for (const letter of new Set([...word].slice(0, 2))) {
    for (const other of vocabulary.startingWith(letter)) {
      if (Math.abs(other.length - word.length) > most) continue;
      if (other[0] !== word[0] && (other[1] !== word[0] || !isSwap(word, other))) continue;
      const slips = slipsBetween(word, other);
      if (slips > most) continue;
      const alike = soundOf(word) === soundOf(other) || isSwap(word, other);
      if (alike || slips === 1) found.push({ other, slips, alike });
    }
  }
  return found;
}

/** "quitting" is seldom written, but "quit" is. */
function basesOf(word: string): string[] {
  const base = word.replace(ENDING, "");
  if (base === word || base.length < 4) return [];
  return [base, ...(/[sy]$/.test(word) ? [word.slice(0, -1)] : [`${base}e`, base.replace(/(.)\1$/, "$1")])];
}

function slipsBetween(word: string, other: string): number {
  const edits = distance(word, other);
  return edits === 2 && isSwap(word, other) ? 1 : edits;
}

function isSwap(word: string, other: string): boolean {
  let at = 0;
  while (at < word.length && word[at] === other[at]) at++;
  return word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2) === other;
}

/** Most misspellings get a vowel or a double letter wrong. */
function soundOf(word: string): string {
  return word.replace(/[aeiouy]+/g, "a").replace(/(.)\1+/g, "$1");
}
