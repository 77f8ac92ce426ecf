import type { Encoder, Encoding } from "../encoder.ts";
import { Merger } from "./merge.ts";
import { END, splitters } from "./pieces.ts";
import { RecentPieces } from "./recent-pieces.ts";
import { hashOf, NO_TOKEN, Vocabulary } from "./vocabulary.ts";

const USUAL_LENGTH = 1 << 16;
const SHORT_LENGTH = 32;

export function tableEncoder(encoding: Encoding, table: Uint8Array): Encoder {
  const vocabulary = new Vocabulary(table);
  const pieceEnd = splitters(vocabulary)[encoding];
  const merger = new Merger(vocabulary);
  const recent = new RecentPieces();
  const utf8 = new TextEncoder();
  // A UTF-16 unit takes at most three bytes.
  const roomFor = (length: number) => new Uint8Array(3 * length + 1);
  const usual = roomFor(USUAL_LENGTH);

  function write(text: string, bytes: Uint8Array): number {
    let length = 0;
    // For a word, calling the encoder costs more than copying.
    if (text.length <= SHORT_LENGTH) {
      for (; length < text.length && text.charCodeAt(length) < 0x80; length++) bytes[length] = text.charCodeAt(length);
    }
    if (length < text.length) length = utf8.encodeInto(text, bytes).written;
    bytes[length] = END;
    return length;
  }

  function tokensOf(bytes: Uint8Array, start: number, end: number): number {
    const hash = hashOf(bytes, start, end);
    const known = recent.get(bytes, start, end, hash);
    if (known > 0) return known;
    const tokens = vocabulary.rank(bytes, start, end, hash) === NO_TOKEN ? merger.count(bytes, start, end) : 1;
    recent.set(bytes, start, end, hash, tokens);
    return tokens;
  }

  return {
    count(text) {
      const bytes = text.length <= USUAL_LENGTH ? usual : roomFor(text.length);
      const length = write(text, bytes);
      let tokens = 0;
      for (let start = 0; start < length; ) {
        const end = pieceEnd(bytes, start);
        tokens += end - start === 1 ? 1 : tokensOf(bytes, start, end);
        start = end;
      }
      return tokens;
    },
    rank(text) {
      if (text === "" || text.length > USUAL_LENGTH) return undefined;
      const length = write(text, usual);
      const rank = vocabulary.rank(usual, 0, length, hashOf(usual, 0, length));
      return rank !== NO_TOKEN && pieceEnd(usual, 0) === length ? rank : undefined;
    },
  };
}
