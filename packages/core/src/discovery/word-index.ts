import { correctSpelling, mayBeTypo, spellingsIn, type Vocabulary } from "../ranking/spelling.ts";
import { type Field, type Hit, TermIndex } from "../ranking/term-index.ts";

// A query may have a whole file pasted into it.
const LONGEST_CHECKED = 2000;
const MOST_REMEMBERED_WORDS = 10_000;
// A typo has at most two slips, and each takes away one letter and brings another.
const MOST_SLIPS = 2;

/** The items' words that start with one letter, and beside each its `lettersOf`. */
interface Group {
  words: string[];
  letters: number[];
}

/** Searches a fixed list of tools or sources by the words of a query, with its typos put right. */
export class WordIndex<Item> {
  readonly #terms: TermIndex<Item>;
  #groups: Map<number, Group> | undefined;
  /** Words of earlier queries that are no typos. */
  readonly #sound = new Set<string>();

  constructor(items: readonly Item[], fields: readonly Field<Item>[]) {
    this.#terms = new TermIndex(items, fields);
  }

  async search(query: string, limit: number): Promise<Hit<Item>[]> {
    return this.#terms.search(await this.#corrected(query), limit);
  }

  /** Correcting takes as long as searching, and loads a dictionary, so it waits for a word that needs it. */
  async #corrected(query: string): Promise<string> {
    if (this.#sound.size > MOST_REMEMBERED_WORDS) this.#sound.clear();
    for (const word of spellingsIn(query.slice(0, LONGEST_CHECKED))) {
      if (this.#sound.has(word)) continue;
      const near = this.#vocabulary((group) => wordsNear(word, group));
      if (mayBeTypo(word, near) && (await correctSpelling(word, near)) !== word) {
        const whole = this.#vocabulary(({ words }) => words);
        return correctSpelling(query, whole);
      }
      this.#sound.add(word);
    }
    return query;
  }

  #vocabulary(choose: (group: Group) => string[]): Vocabulary {
    return {
      holds: (term) => this.#terms.holds(term),
      startingWith: (letter) => {
        this.#groups ??= groupsOf(this.#terms.forms);
        const group = this.#groups.get(letter.charCodeAt(0));
        return group ? spellingsIn(choose(group).join(" ")) : [];
      },
    };
  }
}

function groupsOf(words: readonly string[]): Map<number, Group> {
  const groups = new Map<number, Group>();
  for (const word of words) {
    let group = groups.get(word.charCodeAt(0));
    if (!group) {
      group = { words: [], letters: [] };
      groups.set(word.charCodeAt(0), group);
    }
    group.words.push(word);
    group.letters.push(lettersOf(word));
  }
  return groups;
}

/** Which letters a word has, a bit for each. Comparing these is far quicker than counting slips. */
function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) % 30);
  return letters;
}

/** Leaves out only words that `word` cannot be a typo of. */
function wordsNear(word: string, { words, letters }: Group): string[] {
  const own = lettersOf(word);
  const near: string[] = [];
  for (let at = 0; at < letters.length; at++) {
    const other = letters[at] ?? 0;
    if (!isFew(own & ~other) || !isFew(other & ~own)) continue;
    const candidate = words[at] ?? "";
    if (Math.abs(candidate.length - word.length) <= MOST_SLIPS) near.push(candidate);
  }
  return near;
}

function isFew(letters: number): boolean {
  for (let slip = 0; slip < MOST_SLIPS; slip++) letters &= letters - 1;
  return letters === 0;
}
