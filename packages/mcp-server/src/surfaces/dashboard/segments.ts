import type { Segment } from "./schema.ts";

const MARKER = /"?\[… [^\]\n]*\]"?/;
const PREVIEW = 400;
/** Each miss reads the rest of the original. */
const MOST_MISSES = 200;
const SHORTEST_PIECE = 4;

/**
 * For a record without ranges: where the texts that were sent are found again in the original. White space is passed
 * over, since JSON loses it. Of two equal lines, the earlier may be shown as the one that was kept.
 */
export function findRanges(original: string, sent: readonly string[]): [number, number][] {
  const dense = withoutSpace(original);
  const ranges: [number, number][] = [];
  let misses = 0;
  for (const text of sent) {
    let from = 0;
    const find = (piece: string): boolean => {
      const wanted = withoutSpace(piece);
      if (wanted.length < SHORTEST_PIECE || misses >= MOST_MISSES) return true;
      const start = dense.indexOf(wanted, from);
      if (start < 0) misses++;
      else {
        from = start + wanted.length;
        ranges.push([start, from]);
      }
      return start >= 0;
    };
    for (const piece of text.split(MARKER)) {
      if (find(piece)) continue;
      for (const line of piece.split("\n")) if (!find(line)) find(trimPunctuation(line));
    }
  }
  return withSpace(original, merge(ranges));
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}

/** The brackets and commas around a marker are not those of the original. */
function trimPunctuation(line: string): string {
  const isEdge = (index: number) => ',:[]{}" '.includes(line.charAt(index));
  let [start, end] = [0, line.length];
  while (start < end && isEdge(start)) start++;
  while (end > start && isEdge(end - 1)) end--;
  return line.slice(start, end);
}

function merge(ranges: [number, number][]): [number, number][] {
  const merged: [number, number][] = [];
  for (const range of ranges.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else merged.push(range);
  }
  return merged;
}

/** `ranges` count only the characters that are not white space. */
function withSpace(original: string, ranges: [number, number][]): [number, number][] {
  const words = /\S+/g;
  let word = words.exec(original);
  let passed = 0;
  const indexOf = (position: number): number => {
    while (word && passed + word[0].length <= position) {
      passed += word[0].length;
      word = words.exec(original);
    }
    return word ? word.index + position - passed : original.length;
  };
  return ranges.map(([start, end]) => [indexOf(start), indexOf(end - 1) + 1]);
}

/** Divides an original into what was sent and what was not. */
export function divide(original: string, ranges: [number, number][]): Segment[] {
  const segments: Segment[] = [];
  let done = 0;
  const add = (kept: boolean, end: number) => {
    const text = original.slice(done, kept ? end : Math.min(end, done + PREVIEW));
    if (kept || text.trim() !== "" || end - done > PREVIEW) segments.push({ kept, characters: end - done, text });
    done = end;
  };
  for (const [start, end] of merge(ranges)) {
    add(false, start);
    add(true, end);
  }
  add(false, original.length);
  return segments;
}
