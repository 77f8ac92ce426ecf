import { perLength, rarity, saturate } from "./bm25.ts";
import { type Texts, textsOf } from "./texts.ts";
import { ITEM_WEIGHTS as WEIGHTS } from "./weights.ts";

export interface Field<Item> {
  weight: number;
  text(item: Item): string;
  /** Whether this is the item's name. An item gains by how much of its name a query says. */
  isName?: boolean;
}

/** A list of numbers for each term, all in one array: small arrays by the thousand are slow to grow and to collect. */
class Lists {
  readonly values: Int32Array;
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;

  /** `room` is the most that each list will hold. */
  constructor(room: Int32Array) {
    let total = 0;
    this.#starts = room.map((size) => {
      total += size;
      return total - size;
    });
    this.#ends = this.#starts.slice();
    this.values = new Int32Array(total);
  }

  /** Returns where the value went. */
  add(term: number, value: number): number {
    const at = this.end(term);
    this.values[at] = value;
    this.#ends[term] = at + 1;
    return at;
  }

  start(term: number): number {
    return this.#starts[term] ?? 0;
  }

  end(term: number): number {
    return this.#ends[term] ?? 0;
  }
}

/** Scores every term of every item ahead of time (BM25F), so that a search only adds. */
export class Postings<Item> {
  /** The items' words before stemming. */
  readonly forms: readonly string[];
  readonly #ids: Map<string, number>;
  readonly #items: Lists;
  /** Beside `#items`: what the term is worth to that item. */
  readonly #scores: Float64Array;
  /** For each occurrence of a word, the next word and then the item. */
  readonly #followers: Lists;

  constructor(items: readonly Item[], fields: readonly Field<Item>[]) {
    const texts = textsOf(items, fields);
    const { holders, occurrences } = countsOf(texts, fields.length);
    this.forms = texts.forms;
    this.#ids = texts.ids;
    this.#items = new Lists(holders);
    this.#scores = scoresOf(texts, fields, holders, this.#items);
    this.#followers = followersIn(texts, fields.length, occurrences);
  }

  holds(term: string): boolean {
    return this.#ids.has(term);
  }

  /** Sets `marks` to 1 for the items that hold `term`. */
  mark(term: string, marks: Uint8Array): void {
    const id = this.#ids.get(term);
    if (id === undefined) return;
    const { values } = this.#items;
    for (let at = this.#items.start(id), end = this.#items.end(id); at < end; at++) marks[values[at] ?? 0] = 1;
  }

  addScores(term: string, weight: number, totals: Float64Array): void {
    const id = this.#ids.get(term);
    if (id === undefined) return;
    const { values } = this.#items;
    const scores = this.#scores;
    for (let at = this.#items.start(id), end = this.#items.end(id); at < end; at++) {
      const item = values[at] ?? 0;
      totals[item] = (totals[item] ?? 0) + weight * (scores[at] ?? 0);
    }
  }

  /** The items in which `second` comes right after `first`. */
  holdersOfPhrase(first: string, second: string): number[] {
    const [id, next] = [this.#ids.get(first), this.#ids.get(second)];
    const holders: number[] = [];
    if (id === undefined || next === undefined) return holders;
    const { values } = this.#followers;
    for (let at = this.#followers.start(id), end = this.#followers.end(id); at < end; at += 2) {
      if (values[at] === next && holders.at(-1) !== values[at + 1]) holders.push(values[at + 1] ?? 0);
    }
    return holders;
  }
}

/** For each term, how many items hold it, and how often it occurs. */
function countsOf({ terms, bounds, ids }: Texts, fieldCount: number) {
  const holders = new Int32Array(ids.size);
  const occurrences = new Int32Array(ids.size);
  const lastSeen = new Int32Array(ids.size).fill(-1);
  const count = (start: number, end: number) => {
    for (let at = start; at < end; at++) {
      const id = terms[at] ?? 0;
      if ((lastSeen[id] ?? 0) < start) holders[id] = (holders[id] ?? 0) + 1;
      occurrences[id] = (occurrences[id] ?? 0) + 1;
      lastSeen[id] = at;
    }
  };
  for (let text = 0; text + 1 < bounds.length; text += fieldCount)
    count(bounds[text] ?? 0, bounds[text + fieldCount] ?? 0);
  return { holders, occurrences };
}

/** Fills `lists` with each term's items, and returns their scores. */
function scoresOf(texts: Texts, fields: readonly Omit<Field<never>, "text">[], holders: Int32Array, lists: Lists) {
  const { terms, bounds, isPrefix } = texts;
  const count = (bounds.length - 1) / fields.length;
  const rarities = new Float64Array(holders).map((holding) => rarity(holding, count));
  const averages = fields.map((_, field) => averageLength(bounds, field, fields.length));
  const scores = new Float64Array(lists.values.length);
  // By term, for the item that is being read.
  const inField = new Int32Array(rarities.length);
  const together = new Float64Array(rarities.length);
  const apart = new Float64Array(rarities.length);
  const inName = new Uint8Array(rarities.length);

  const readField = (start: number, end: number, weight: number, average: number) => {
    for (let at = start; at < end; at++) inField[terms[at] ?? 0] = (inField[terms[at] ?? 0] ?? 0) + 1;
    for (let at = start; at < end; at++) {
      const id = terms[at] ?? 0;
      if (inField[id] === 0) continue;
      const frequency = perLength(inField[id] ?? 0, end - start, average, WEIGHTS.lengthStrength);
      together[id] = (together[id] ?? 0) + weight * frequency;
      apart[id] = (apart[id] ?? 0) + weight * saturate(frequency);
      inField[id] = 0;
    }
  };
  const readName = (start: number, end: number, worth: number) => {
    for (let at = start; at < end; at++) {
      const id = terms[at] ?? 0;
      if (isPrefix[id] || inName[id]) continue;
      inName[id] = 1;
      worth += rarities[id] ?? 0;
    }
    return worth;
  };
  const write = (start: number, end: number, item: number, wholeName: number) => {
    for (let at = start; at < end; at++) {
      const id = terms[at] ?? 0;
      if (together[id] === 0) continue;
      const worth = rarities[id] ?? 0;
      const matched = (1 - WEIGHTS.fieldsApart) * saturate(together[id] ?? 0) + WEIGHTS.fieldsApart * (apart[id] ?? 0);
      scores[lists.add(id, item)] = worth * (matched + (inName[id] ? (WEIGHTS.name * worth) / wholeName : 0));
      together[id] = apart[id] = inName[id] = 0;
    }
  };
  for (let item = 0, text = 0; item < count; item++) {
    const first = bounds[text] ?? 0;
    let wholeName = 0;
    for (let field = 0; field < fields.length; field++, text++) {
      const start = bounds[text] ?? 0;
      const end = bounds[text + 1] ?? 0;
      readField(start, end, fields[field]?.weight ?? 0, averages[field] ?? 1);
      if (fields[field]?.isName) wholeName = readName(start, end, wholeName);
    }
    write(first, bounds[text] ?? 0, item, wholeName);
  }
  return scores;
}

/** Over the items that have anything in this field. */
function averageLength(bounds: number[], field: number, fieldCount: number): number {
  let [total, filled] = [0, 0];
  for (let text = field; text + 1 < bounds.length; text += fieldCount) {
    const length = (bounds[text + 1] ?? 0) - (bounds[text] ?? 0);
    total += length;
    if (length > 0) filled++;
  }
  return total / (filled || 1);
}

function followersIn({ terms, bounds, isPrefix }: Texts, fieldCount: number, occurrences: Int32Array): Lists {
  const followers = new Lists(occurrences.map((count, id) => (isPrefix[id] ? 0 : 2 * count)));
  const read = (start: number, end: number, item: number) => {
    let previous = -1;
    for (let at = start; at < end; at++) {
      const id = terms[at] ?? 0;
      if (isPrefix[id]) continue;
      if (previous >= 0) {
        followers.add(previous, id);
        followers.add(previous, item);
      }
      previous = id;
    }
  };
  for (let text = 0; text + 1 < bounds.length; text++)
    read(bounds[text] ?? 0, bounds[text + 1] ?? 0, Math.floor(text / fieldCount));
  return followers;
}
