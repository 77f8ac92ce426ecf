import {
  type Asked,
  correctSpelling,
  Layout,
  noOccurrences,
  type Occurrences,
  Recent,
  termsToLookUp,
} from "@pystreammcp/core/internal/retrieval";
import type { Pacer } from "../scheduling/pacer.ts";
import { SPELLING_MARK } from "./passage-terms.ts";
import { fileIdOf, frequencyOf, isInTitle, positionOf } from "./postings.ts";
import type { IndexedFile, SearchIndex } from "./search-index.ts";

/** A file that can be searched. */
export interface CorpusFile extends IndexedFile {
  /** Absolute, by the way that the walk reached it. */
  path: string;
}

/** In list entries. */
const MOST_REMEMBERED = 1_000_000;

/** The files that can be searched, laid out once for any number of questions. */
export class Corpus {
  /** In the order of their paths, so that no result depends on the history of the index. */
  readonly files: readonly CorpusFile[];
  readonly layout: Layout;
  readonly #positions: Map<number, number>;
  readonly #occurrences = new Recent<string, Occurrences>(MOST_REMEMBERED);
  readonly #spellings = new Recent<string, string[]>(MOST_REMEMBERED);

  constructor(files: readonly CorpusFile[]) {
    this.files = files.toSorted((a, b) => (a.realPath < b.realPath ? -1 : 1));
    this.layout = new Layout(this.files.map(({ shape }) => shape));
    this.#positions = new Map(this.files.map(({ id }, at) => [id, at]));
  }

  /** Puts the question's typos right, and reads where its terms stand. */
  async lookUp(index: SearchIndex, given: Asked, pacer: Pacer) {
    const text = await correctSpelling(given.text, {
      holds: (term) => Object.values(this.#occurrencesOf(index, term)).some((list) => list.length > 0),
      spells: (word) => this.#occurrencesOf(index, SPELLING_MARK + word).titled.length > 0,
      startingWith: (letter) => {
        const words = this.#spellings.get(letter) ?? index.spellings(letter);
        this.#spellings.set(letter, words, words.length + 1);
        return words;
      },
    });
    const asked = { ...given, text };
    const found = new Map<string, Occurrences>();
    for (const { term } of termsToLookUp(asked)) {
      if (pacer.due) await pacer.pause();
      found.set(term, this.#occurrencesOf(index, term));
    }
    return { asked, occurrencesOf: (term: string) => found.get(term) ?? noOccurrences() };
  }

  #occurrencesOf(index: SearchIndex, term: string): Occurrences {
    const known = this.#occurrences.get(term);
    if (known) return known;
    const found = noOccurrences();
    const postings = index.postings(term);
    for (const posting of postings) {
      const file = this.#positions.get(fileIdOf(posting));
      if (file === undefined) continue;
      const passage = (this.layout.firsts[file] ?? 0) + positionOf(posting);
      if (isInTitle(posting)) found.titled.push(file);
      else if (frequencyOf(posting) === 0) found.headed.push(passage);
      else {
        found.passages.push(passage);
        found.counts.push(frequencyOf(posting));
      }
    }
    this.#occurrences.set(term, found, 2 * postings.length + 50);
    return found;
  }
}
