// Colours, the reset of the character set that often follows them, and the two ends of a link.
const COLOUR_CODE = /\u001b(?:\[[0-9;]*[mK]|\(B|\]8;[^\u0007\u001b\n]{0,2000}(?:\u0007|\u001b\\))/g;

export function withoutColours(text: string): string {
  return text.includes("\u001b") ? text.replace(COLOUR_CODE, "") : text;
}

let graphemes: Intl.Segmenter | undefined;

/**
 * The last place at or before `index`, and after `from`, where a cut leaves every character whole: providers reject
 * half a surrogate pair, and half an emoji or a lost accent reads as something else.
 */
export function characterBoundary(text: string, from: number, index: number): number {
  if (index >= text.length) return text.length;
  if (text.charCodeAt(index) < 0x80 && text.charCodeAt(index - 1) < 0x80 && text[index - 1] !== "\r") return index;
  graphemes ??= new Intl.Segmenter("en");
  const start = from + (graphemes.segment(text.slice(from, index + 2)).containing(index - from)?.index ?? 0);
  if (start > from) return start;
  // One cluster is longer than the room there is, so code points are the best that can be kept whole.
  const inPair = splitsSurrogatePair(text, index);
  return inPair ? (index - 1 > from ? index - 1 : index + 1) : index;
}

export function splitsSurrogatePair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13) || code === 0xfeff;
}

/** The first position from `start` that is not white space, or `end`. */
export function skipSpace(text: string, start: number, end: number): number {
  let index = start;
  while (index < end && isSpace(text.charCodeAt(index))) index++;
  return index;
}
