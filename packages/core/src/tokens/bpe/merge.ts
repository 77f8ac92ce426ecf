import { hashOf, NO_TOKEN, type Vocabulary } from "./vocabulary.ts";

const USUAL_LENGTH = 1024;
// A candidate is one number, its rank times this plus its offset, so that the lowest and then the leftmost is least.
const OFFSETS = 2 ** 30;

/** Byte-pair merging: of all neighbours that together spell a token, the pair of the lowest rank is joined first. */
export class Merger {
  readonly #vocabulary: Vocabulary;
  readonly #capacity: number;
  /** By the offset of a part: where the parts beside it start, and its rank if it were joined to the next. */
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  readonly #ranks: Int32Array;
  readonly #heap: Float64Array;
  #size = 0;

  constructor(vocabulary: Vocabulary, capacity = USUAL_LENGTH) {
    this.#vocabulary = vocabulary;
    this.#capacity = capacity;
    this.#next = new Int32Array(capacity + 1);
    this.#previous = new Int32Array(capacity + 1);
    this.#ranks = new Int32Array(capacity);
    // Each join takes one candidate and adds at most two.
    this.#heap = new Float64Array(2 * capacity);
  }

  /** The number of tokens in one piece. */
  count(bytes: Uint8Array, start: number, end: number): number {
    const length = end - start;
    if (length > this.#capacity) return new Merger(this.#vocabulary, length).count(bytes, start, end);
    const next = this.#next;
    const previous = this.#previous;
    const ranks = this.#ranks;
    for (let part = 0; part < length; part++) {
      next[part] = part + 1;
      previous[part] = part - 1;
      this.#offer(bytes, start, part, part + 2, length);
    }
    next[length] = length + 1;

    let tokens = length;
    while (this.#size > 0) {
      const candidate = this.#heap[0] ?? 0;
      this.#dropLeast();
      const rank = Math.floor(candidate / OFFSETS);
      const part = (candidate - rank * OFFSETS) | 0;
      if (ranks[part] !== rank) continue;
      const joined = next[part] ?? 0;
      const following = next[joined] ?? 0;
      ranks[joined] = NO_TOKEN;
      next[part] = following;
      previous[following] = part;
      tokens--;
      this.#offer(bytes, start, part, next[following] ?? 0, length);
      if (part > 0) this.#offer(bytes, start, previous[part] ?? 0, following, length);
    }
    return tokens;
  }

  /** Makes the bytes from `part` to `end`, counted from `base`, a candidate if they spell a token. */
  #offer(bytes: Uint8Array, base: number, part: number, end: number, length: number): void {
    const from = base + part;
    const to = base + end;
    const rank = end > length ? NO_TOKEN : this.#vocabulary.rank(bytes, from, to, hashOf(bytes, from, to));
    this.#ranks[part] = rank;
    if (rank === NO_TOKEN) return;
    const heap = this.#heap;
    const candidate = rank * OFFSETS + part;
    let at = this.#size++;
    while (at > 0) {
      const parent = heap[(at - 1) >> 1] ?? 0;
      if (parent <= candidate) break;
      heap[at] = parent;
      at = (at - 1) >> 1;
    }
    heap[at] = candidate;
  }

  #dropLeast(): void {
    const heap = this.#heap;
    const size = --this.#size;
    const moved = heap[size] ?? 0;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && (heap[child + 1] ?? 0) < (heap[child] ?? 0)) child++;
      const least = heap[child] ?? 0;
      if (least >= moved) break;
      heap[at] = least;
      at = child;
    }
    heap[at] = moved;
  }
}
