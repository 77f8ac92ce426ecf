import { withoutColours } from "./characters.ts";

const PROGRESS = /\d ?%|\d\/\d|\b(?:ETA|eta)\b|\d ?\w{1,3}\/s\b|\.\.\.|[▉-▏█░▒▓⠁-⣿]/;
const ERASES = /\u001b\[[0-2]?K/;
const CELLS = /\t|[,;]\S/;
const LOOKED_AT = 200;

export function hasLoneReturn(text: string): boolean {
  return text.includes("\r") && /\r(?!\n)/.test(text);
}

/** Whether a text with no line feed is one line that is drawn again and again, as when a download is interrupted. */
export function isOneRedrawnLine(text: string): boolean {
  const frames = text.slice(0, LOOKED_AT * 4).split("\r", 4);
  return frames.length > 3 && frames.slice(1, 3).every((frame) => /\d ?%/.test(frame)) && isRedrawn(text);
}

/** Where the last frame of a line starts: what a terminal shows once each carriage return has drawn over the rest. */
export function lastFrameOf(line: string): number {
  if (!line.includes("\r") || !isRedrawn(line)) return 0;
  // A bar that clears itself ends in frames of blanks.
  for (let end = line.length; end > 0; ) {
    const start = line.lastIndexOf("\r", end - 1) + 1;
    if (withoutColours(line.slice(start, end)).trim() !== "") return start;
    end = start - 1;
  }
  return 0;
}

/** A carriage return may also be a stray one in a cell, or end the lines of an old file. Those hide nothing. */
function isRedrawn(line: string): boolean {
  const opening = line.slice(0, LOOKED_AT * 4);
  if (line.startsWith("\r") || ERASES.test(opening)) return true;
  const [first = "", second = ""] = opening.split("\r", 2).map((frame) => frame.slice(0, LOOKED_AT));
  if (CELLS.test(first.replace(/\d,\d{3}\b/g, ""))) return false;
  const wordsOf = (frame: string) => frame.replace(/[^A-Za-z]+/g, "");
  return PROGRESS.test(first) || (wordsOf(first) !== "" && wordsOf(first) === wordsOf(second));
}

/** If the last frame of a line starts at `offset`, where that line starts; otherwise `offset`. */
export function beforeFrames(text: string, offset: number): number {
  if (text[offset - 1] !== "\r") return offset;
  const start = text.lastIndexOf("\n", offset) + 1;
  const end = text.indexOf("\n", offset);
  return start + lastFrameOf(text.slice(start, end < 0 ? text.length : end)) === offset ? start : offset;
}
