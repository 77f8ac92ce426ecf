/**
 * An encoding's table, which `build-vocabulary.js` writes and which is searched as it is, with nothing to build:
 *
 * - for each bucket, and one more, where its tokens start (4 bytes, little-endian);
 * - for each block of 256 code points, the number of its row of traits (1 byte);
 * - the rows of traits (256 bytes each);
 * - the tokens, by bucket: a length (1 byte), a rank (3 bytes) and the token's own bytes.
 */
export const BUCKETS = 1 << 16;
export const BLOCKS = 0x1100;
const BLOCKS_AT = 4 * (BUCKETS + 1);
const TRAITS_AT = BLOCKS_AT + BLOCKS;
const LONGEST_TOKEN = 255;

/** Higher than any rank. */
export const NO_TOKEN = 1 << 20;

export function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193);
  return hash ^ (hash >>> 16);
}

export class Vocabulary {
  readonly #table: Uint8Array;
  readonly #view: DataView;

  constructor(table: Uint8Array) {
    this.#table = new Uint8Array(table.buffer, table.byteOffset, table.length);
    this.#view = new DataView(table.buffer, table.byteOffset, table.length);
  }

  /** The rank of the token that is spelt by these bytes, or `NO_TOKEN`. */
  rank(bytes: Uint8Array, start: number, end: number, hash: number): number {
    const length = end - start;
    if (length > LONGEST_TOKEN) return NO_TOKEN;
    const table = this.#table;
    const bucket = 4 * (hash & (BUCKETS - 1));
    const last = this.#view.getInt32(bucket + 4, true);
    for (let at = this.#view.getInt32(bucket, true); at < last; at += 4 + (table[at] ?? 0)) {
      if (table[at] !== length) continue;
      let same = 0;
      while (same < length && table[at + 4 + same] === bytes[start + same]) same++;
      if (same === length) return this.#view.getInt32(at, true) >>> 8;
    }
    return NO_TOKEN;
  }

  /** What `pieces.ts` needs to know of a character. It is as of Unicode 16, whichever version the runtime has. */
  traits(codePoint: number): number {
    const row = this.#table[BLOCKS_AT + (codePoint >> 8)] ?? 0;
    return this.#table[TRAITS_AT + (row << 8) + (codePoint & 0xff)] ?? 0;
  }
}
