import { correctSpelling, mayBeTypo, spellingsIn, type Vocabulary } from "../ranking/spelling.ts";
import { type Field, type Hit, TermIndex } from "../ranking/term-index.ts";

// A query may have a whole file pasted into it.
const LONGEST_CHECKED = 2000;
const MOST_REMEMBERED_WORDS = 10_000;

/** Searches a fixed list of tools or sources by the words of a query, with its typos put right. */
export class WordIndex<Item> {
  readonly #terms: TermIndex<Item>;
  readonly #vocabulary: Vocabulary;
  #spellings: Map<string, string[]> | undefined;
  /** Words of earlier queries that are no typos. */
  readonly #sound = new Set<string>();

  constructor(items: readonly Item[], fields: readonly Field<Item>[]) {
    this.#terms = new TermIndex(items, fields);
    this.#vocabulary = {
      holds: (term) => this.#terms.holds(term),
      startingWith: (letter) => this.#startingWith(letter),
    };
  }

  async search(query: string, limit: number): Promise<Hit<Item>[]> {
    return this.#terms.search(await this.#corrected(query), limit);
  }

  /** Correcting takes as long as searching, and loads a dictionary, so it waits for a word that needs it. */
  async #corrected(query: string): Promise<string> {
    const vocabulary = this.#vocabulary;
    if (this.#sound.size > MOST_REMEMBERED_WORDS) this.#sound.clear();
    for (const word of spellingsIn(query.slice(0, LONGEST_CHECKED))) {
      if (this.#sound.has(word)) continue;
      if (mayBeTypo(word, vocabulary) && (await correctSpelling(word, vocabulary)) !== word)
        return correctSpelling(query, vocabulary);
      this.#sound.add(word);
    }
    return query;
  }

  #startingWith(letter: string): string[] {
    this.#spellings ??= byFirstLetter(spellingsIn(this.#terms.forms.join(" ")));
    return this.#spellings.get(letter) ?? [];
  }
}

function byFirstLetter(words: Iterable<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const word of words) {
    const group = groups.get(word.charAt(0));
    if (group) group.push(word);
    else groups.set(word.charAt(0), [word]);
  }
  return groups;
}
