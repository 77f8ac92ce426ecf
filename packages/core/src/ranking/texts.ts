import { formsOfWord, prefixTerm, stem } from "./terms.ts";
import { forEachWordSpan } from "./words.ts";

/** Every field of every item as term ids, in order. */
export interface Texts {
  ids: Map<string, number>;
  /** The words and parts of identifiers that the terms came from. */
  forms: string[];
  isPrefix: Uint8Array;
  terms: Int32Array;
  /** Where each text starts in `terms`, and where the last one ends. */
  bounds: number[];
}

const END = -1;
// As a word, such a form has itself as its only form.
const OWN_FORM = /^[a-z]{1,32}$/;
// A word that finds no free slot in this many takes the last, so no catalogue can make a look-up slow.
const PROBES = 4;
const SLOTS_AN_ITEM = 16;

/** A list of integers that grows, and leaves the collector nothing to trace. */
class Integers {
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.#grow();
    this.values[this.length++] = value;
  }

  /** Appends the run of `source` that starts at `start` and ends before an `END`. */
  pushRun(source: Integers, start: number): void {
    const { values } = source;
    for (let at = start, value = values[at] ?? END; value !== END; value = values[++at] ?? END) this.push(value);
  }

  #grow(): void {
    const full = this.values;
    this.values = new Int32Array(full.length * 2);
    this.values.set(full);
  }
}

/** Gives terms their ids. A word is split and stemmed once, and so is a part that many identifiers share. */
class Vocabulary {
  readonly ids = new Map<string, number>();
  readonly forms: string[] = [];
  readonly prefixes: number[] = [];
  /** The term ids of each word and form, one run after another. */
  readonly runs = new Integers();
  // A cache by a hash of the letters, so that a word is known without being cut out of its text.
  readonly #words: string[];
  readonly #runOfWord: Int32Array;

  constructor(slots: number) {
    this.#words = new Array<string>(slots).fill("");
    this.#runOfWord = new Int32Array(slots);
  }

  runAt(text: string, start: number, end: number, unspaced: boolean): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    const home = hash & (this.#words.length - 1);
    let slot = home;
    for (let tries = 1; tries <= PROBES; slot = home ^ tries++) {
      const word = this.#words[slot] ?? "";
      if (standsAt(word, text, start, end)) return this.#runOfWord[slot] ?? 0;
      if (word === "" || tries === PROBES) break;
    }
    return this.#learn(text.slice(start, end), unspaced, slot);
  }

  #learn(word: string, unspaced: boolean, slot: number): number {
    const run = unspaced || OWN_FORM.test(word) ? this.#formRun(word, unspaced) : this.#wordRun(word);
    this.#words[slot] = word;
    this.#runOfWord[slot] = run;
    return run;
  }

  #wordRun(word: string): number {
    const forms = formsOfWord(word);
    const parts: number[] = [];
    for (const form of forms) {
      // The last of several is the whole identifier, which no other word shares.
      const shared = (parts.length === 0 || parts.length < forms.length - 1) && OWN_FORM.test(form);
      parts.push(shared ? this.runAt(form, 0, form.length, false) : this.#formRun(form, false));
    }
    if (parts.length === 1) return parts[0] ?? 0;
    const run = this.runs.length;
    for (const part of parts) this.runs.pushRun(this.runs, part);
    this.runs.push(END);
    return run;
  }

  #formRun(form: string, unspaced: boolean): number {
    const run = this.runs.length;
    if (!unspaced) this.forms.push(form);
    const prefix = unspaced ? undefined : prefixTerm(form);
    this.runs.push(this.#id(unspaced ? form : stem(form), false));
    if (prefix) this.runs.push(this.#id(prefix, true));
    this.runs.push(END);
    return run;
  }

  #id(term: string, isPrefix: boolean): number {
    const known = this.ids.get(term);
    if (known !== undefined) return known;
    const id = this.ids.size;
    this.ids.set(term, id);
    if (isPrefix) this.prefixes.push(id);
    return id;
  }
}

function standsAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let at = start; at < end; at++) if (text.charCodeAt(at) !== word.charCodeAt(at - start)) return false;
  return true;
}

export function textsOf<Item>(items: readonly Item[], fields: readonly { text(item: Item): string }[]): Texts {
  const vocabulary = new Vocabulary(2 ** Math.ceil(Math.log2(SLOTS_AN_ITEM * (items.length + 64))));
  const terms = new Integers();
  const bounds = [0];
  let text = "";
  const add = (start: number, end: number, unspaced: boolean) =>
    terms.pushRun(vocabulary.runs, vocabulary.runAt(text, start, end, unspaced));
  for (const item of items) {
    for (const field of fields) {
      text = field.text(item);
      forEachWordSpan(text, add);
      bounds.push(terms.length);
    }
  }
  const isPrefix = new Uint8Array(vocabulary.ids.size);
  for (const id of vocabulary.prefixes) isPrefix[id] = 1;
  return { ids: vocabulary.ids, forms: vocabulary.forms, isPrefix, terms: terms.values, bounds };
}
