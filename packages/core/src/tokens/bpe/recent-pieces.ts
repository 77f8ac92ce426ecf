const SLOTS = 1 << 17;
const SPACE = 1 << 21;
const LONGEST_PIECE = 1 << 12;
const HEADER = 4;

/** The token counts of the pieces that were met lately, within bounded memory. Fitting counts a text many times. */
export class RecentPieces {
  /** By hash: where a piece is in `#pieces`, or 0. A later piece takes the slot of an earlier one. */
  readonly #slots = new Int32Array(SLOTS);
  /** Each is its length (2 bytes), its tokens (2 bytes) and its own bytes. */
  readonly #pieces = new Uint8Array(SPACE);
  readonly #view = new DataView(this.#pieces.buffer);
  #used = HEADER;

  /** 0 for a piece that is not known. */
  get(bytes: Uint8Array, start: number, end: number, hash: number): number {
    const pieces = this.#pieces;
    const at = this.#slots[hash & (SLOTS - 1)] ?? 0;
    const length = end - start;
    if (this.#view.getUint16(at, true) !== length) return 0;
    for (let index = 0; index < length; index++) if (pieces[at + HEADER + index] !== bytes[start + index]) return 0;
    return this.#view.getUint16(at + 2, true);
  }

  set(bytes: Uint8Array, start: number, end: number, hash: number, tokens: number): void {
    const length = end - start;
    if (length > LONGEST_PIECE) return;
    if (this.#used + HEADER + length > SPACE) {
      this.#slots.fill(0);
      this.#used = HEADER;
    }
    const at = this.#used;
    this.#view.setUint16(at, length, true);
    this.#view.setUint16(at + 2, tokens, true);
    for (let index = 0; index < length; index++) this.#pieces[at + HEADER + index] = bytes[start + index] ?? 0;
    this.#slots[hash & (SLOTS - 1)] = at;
    this.#used += HEADER + length;
  }
}
