import { skipSpace, withoutColours } from "./characters.ts";
import { hasLoneReturn, isOneRedrawnLine, lastFrameOf } from "./frames.ts";

export interface Span {
  start: number;
  end: number;
}

/** A line that is not blank, without its line break and the frames that were drawn over. */
export interface Line extends Span {
  /** For recognising structure: without colour codes, and at most the first few hundred characters. */
  text: string;
  afterBlank: boolean;
}

const LOOKED_AT = 400;
const MOST_UNITS = 400_000;

/** The least size of a unit, in characters. It is above 1 only in huge texts, where it bounds time and memory. */
export function grainOf(text: string): number {
  return Math.ceil(text.length / MOST_UNITS);
}

/** A lone carriage return ends a line only in a text that has no line feed; elsewhere it redraws a progress bar. */
export function lineBreakOf(text: string): string {
  return text.includes("\n") || isOneRedrawnLine(text) ? "\n" : "\r";
}

/** The lines of a span. In a text of very many short lines, neighbours are taken together. */
export function splitLines(text: string, { start, end }: Span = { start: 0, end: text.length }): Line[] {
  const lineBreak = lineBreakOf(text);
  const lines: Line[] = [];
  const grain = grainOf(text);
  const redraws = lineBreak === "\n" && hasLoneReturn(text.slice(start, end));
  let afterBlank = true;
  for (let from = start; from < end; ) {
    // Real lines are taken one by one for as long as there are few enough of them.
    const least = lines.length * grain > from - start + MOST_UNITS * grain * 0.5 ? grain : 0;
    const blankTo = skipSpace(text, from, end);
    if (blankTo === end) break;
    const lineStart = blankTo === from ? from : Math.max(from, text.lastIndexOf(lineBreak, blankTo) + 1);
    const found = text.indexOf(lineBreak, blankTo + least);
    const to = found < 0 || found > end ? end : found;
    const lineEnd = text[to - 1] === "\r" ? to - 1 : to;
    const shown = redraws && least === 0 ? lineStart + lastFrameOf(text.slice(lineStart, lineEnd)) : lineStart;
    const opening = withoutColours(text.slice(shown, Math.min(lineEnd, shown + LOOKED_AT)));
    lines.push({
      start: shown,
      end: lineEnd,
      text: lineStart === 0 ? opening.replace(/^\ufeff/, "") : opening,
      afterBlank: afterBlank || lineStart > from,
    });
    afterBlank = false;
    from = to + 1;
  }
  return lines;
}

export function indentOf(line: string): number {
  return skipSpace(line, 0, line.length);
}

/** How many of the ascending `offsets` are at or before `offset`. */
export function countUpTo(offsets: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

const CHECKPOINT = 4096;

/** Returns a function from an offset to its line, counted from 1. Its memory does not grow with the lines. */
export function lineNumbering(text: string): (offset: number) => number {
  const lineBreak = lineBreakOf(text);
  const breaksIn = (start: number, end: number) => {
    const block = text.slice(start, end);
    let count = 0;
    for (let at = block.indexOf(lineBreak); at >= 0; at = block.indexOf(lineBreak, at + 1)) count++;
    return count;
  };
  const checkpoints = [1];
  return (offset) => {
    const index = Math.floor(offset / CHECKPOINT);
    for (let known = checkpoints.length; known <= index; known++) {
      checkpoints.push((checkpoints[known - 1] ?? 1) + breaksIn((known - 1) * CHECKPOINT, known * CHECKPOINT));
    }
    return (checkpoints[index] ?? 1) + breaksIn(index * CHECKPOINT, offset);
  };
}
