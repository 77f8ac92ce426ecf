import type { NumberedText } from "../../syntax/numbered-text.ts";
import { amount, describeGap, gapMarker } from "../render/markers.ts";
import type { Passage } from "../render/passages.ts";
import { characterBoundary } from "../text/characters.ts";
import { greatestFitting } from "./greatest-fitting.ts";

/** What is written of a file, and the stretches of it that this quotes. */
export interface Excerpt {
  text: string;
  passages: Passage[];
}

/** Whether a text, with whatever the caller puts around it, is within the budget. */
export type Fits = (text: string) => boolean;

export interface LineRange {
  from: number;
  to: number;
}

const LONGEST_LINE = 300;

export function passageOf(file: NumberedText, start: number, end: number): Passage {
  const [startLine, endLine] = [file.lineAt(start), file.lineAt(Math.max(start, end - 1))];
  return { text: file.text.slice(start, end), offset: start, startLine, endLine, score: 1 };
}

export function wholeLines(file: NumberedText, { from, to }: LineRange): Excerpt {
  const passage = passageOf(file, file.startOf(from), file.endOf(to));
  return { text: passage.text, passages: [passage] };
}

/** The lines of a range from its start, as far as they fit, and a marker for the rest. */
export function firstLines(file: NumberedText, range: LineRange, fits: Fits, offsets: boolean): Excerpt | undefined {
  const { from, to } = range;
  const cutAt = (end: number, rest: string, resumes: number): Excerpt => {
    const passage = passageOf(file, file.startOf(from), end);
    const marker = gapMarker(describeGap(rest, offsets ? resumes : undefined));
    return { text: `${passage.text}\n${marker}`, passages: [passage] };
  };
  const withLines = (count: number) => {
    const next = from + count;
    if (next > to) return wholeLines(file, range);
    return cutAt(file.endOf(next - 1), `${amount(to - next + 1, "line")}: ${next}-${to}`, file.startOf(next));
  };
  const count = greatestFitting(to - from + 1, (count) => count === 0 || fits(withLines(count).text));
  if (count > 0) return withLines(count);

  const start = file.startOf(from);
  const withCharacters = (count: number) => {
    const end = characterBoundary(file.text, start, start + count);
    return cutAt(end, amount(file.endOf(to) - end, "character"), end);
  };
  const characters = greatestFitting(file.endOf(from) - start, (count) => fits(withCharacters(count).text));
  return characters > 0 ? withCharacters(characters) : undefined;
}

/** The line around an offset, without its indentation. Of a very long one, as in a bundle, only what is near. */
export function lineAround(file: NumberedText, offset: number): Excerpt {
  const line = file.lineAt(offset);
  const first = file.startOf(line) + Math.max(0, file.lines(line).search(/\S/));
  const last = file.endOf(line);
  const near = (to: number) => (to <= first || to >= last ? to : characterBoundary(file.text, first, to));
  const isLong = last - first > LONGEST_LINE;
  const start = isLong && offset - first > 80 ? near(offset - 40) : first;
  const end = isLong && last - offset > 160 ? near(offset + 120) : last;
  const gap = (length: number) => (length > 0 ? gapMarker(amount(length, "character")) : "");
  const passage = passageOf(file, start, end);
  return { text: gap(start - first) + passage.text + gap(last - end), passages: [passage] };
}
