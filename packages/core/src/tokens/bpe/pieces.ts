import type { Vocabulary } from "./vocabulary.ts";

/** A mark, and a letter that has no case, are both upper and lower. A mark is no letter. */
export const TRAITS = { letter: 1, number: 2, upper: 4, lower: 8, space: 16, newline: 32, symbol: 64 };
const { letter: LETTER, number: NUMBER, upper: UPPER, lower: LOWER } = TRAITS;
const { space: SPACE, newline: NEWLINE, symbol: SYMBOL } = TRAITS;

/** Ends the bytes. UTF-8 never has it, and it has no traits. */
export const END = 0xff;
const NONE = -1;

/** Gives the end of the piece of UTF-8 that starts at `start`. */
export type Splitter = (bytes: Uint8Array, start: number) => number;

/**
 * The encodings split a text into pieces by a regular expression, and no token crosses a split. These are the two
 * expressions, written out: compiling one takes longer than counting a page, and it would make a string of each piece.
 */
export function splitters(vocabulary: Vocabulary): { o200k_base: Splitter; cl100k_base: Splitter } {
  const ascii = Uint8Array.from({ length: 0x80 }, (_, code) => vocabulary.traits(code));

  function traitsAt(bytes: Uint8Array, at: number): number {
    const first = bytes[at] ?? END;
    if (first < 0x80) return ascii[first] ?? 0;
    return first === END ? 0 : vocabulary.traits(codePointAt(bytes, at, first));
  }

  function skip(bytes: Uint8Array, start: number, trait: number): number {
    let at = start;
    while (traitsAt(bytes, at) & trait) at = after(bytes, at);
    return at;
  }

  /** `upper* lower+` */
  function lowerWord(bytes: Uint8Array, start: number): number {
    let lastLower = NONE;
    for (let at = start; ; ) {
      const traits = traitsAt(bytes, at);
      if (!(traits & UPPER)) return traits & LOWER ? skip(bytes, at, LOWER) : lastLower;
      at = after(bytes, at);
      if (traits & LOWER) lastLower = at;
    }
  }

  /** `number{1,3}` */
  function digits(bytes: Uint8Array, start: number): number {
    let at = start;
    for (let taken = 0; taken < 3 && traitsAt(bytes, at) & NUMBER; taken++) at = after(bytes, at);
    return at;
  }

  /** ` ?symbol+`, with the line breaks and `alsoTaken` bytes that follow. */
  function symbols(bytes: Uint8Array, start: number, alsoTaken: number): number {
    const from = bytes[start] === 0x20 ? start + 1 : start;
    let at = skip(bytes, from, SYMBOL);
    if (at === from) return NONE;
    while (bytes[at] === 0x0a || bytes[at] === 0x0d || bytes[at] === alsoTaken) at++;
    return at;
  }

  /** Up to the last line break. Without one, the last space is left to what follows. */
  function spaces(bytes: Uint8Array, start: number, wholeAtEnd: boolean): number {
    let at = start;
    let last = start;
    let lineEnd = NONE;
    for (let traits = traitsAt(bytes, at); traits & SPACE; traits = traitsAt(bytes, at)) {
      last = at;
      at = after(bytes, at);
      if (traits & NEWLINE) lineEnd = at;
    }
    if (bytes[at] === END && (wholeAtEnd || lineEnd === NONE)) return at;
    if (lineEnd !== NONE) return lineEnd;
    return last > start ? last : at;
  }

  return {
    o200k_base(bytes, start) {
      const traits = traitsAt(bytes, start);
      if (traits & NUMBER) return digits(bytes, start);
      if (traits & NEWLINE) return spaces(bytes, start, false);
      // Any other character may lead a word.
      const from = traits & LETTER ? start : after(bytes, start);
      let end = lowerWord(bytes, from);
      if (end === NONE && from > start && traits & LOWER) end = lowerWord(bytes, start);
      if (end === NONE && traitsAt(bytes, from) & UPPER) end = skip(bytes, from, UPPER);
      if (end !== NONE) return contraction(bytes, end);
      end = symbols(bytes, start, 0x2f);
      return end === NONE ? spaces(bytes, start, false) : end;
    },
    cl100k_base(bytes, start) {
      const traits = traitsAt(bytes, start);
      if (traits & NUMBER) return digits(bytes, start);
      if (traits & NEWLINE) return spaces(bytes, start, true);
      let end = contraction(bytes, start);
      if (end > start) return end;
      const from = traits & LETTER ? start : after(bytes, start);
      end = skip(bytes, from, LETTER);
      if (end > from) return end;
      end = symbols(bytes, start, NONE);
      return end === NONE ? spaces(bytes, start, true) : end;
    },
  };
}

function after(bytes: Uint8Array, at: number): number {
  const first = bytes[at] ?? 0;
  return at + (first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4);
}

function codePointAt(bytes: Uint8Array, at: number, first: number): number {
  const second = (bytes[at + 1] ?? 0) & 0x3f;
  if (first < 0xe0) return ((first & 0x1f) << 6) | second;
  const rest = (second << 6) | ((bytes[at + 2] ?? 0) & 0x3f);
  if (first < 0xf0) return ((first & 0x0f) << 12) | rest;
  return ((first & 0x07) << 18) | (rest << 6) | ((bytes[at + 3] ?? 0) & 0x3f);
}

// The last is the UTF-8 of "ſ", which is an "s" when case is ignored.
const CONTRACTION = /^(?:[sSdDmMtT]|[lL][lL]|[vVrR][eE]|\xc5\xbf)/;

/** Past `'s`, `'ll` and the like, if one is at `at`. */
function contraction(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== 0x27) return at;
  const ending = CONTRACTION.exec(String.fromCharCode(bytes[at + 1] ?? END, bytes[at + 2] ?? END));
  return ending ? at + 1 + ending[0].length : at;
}
