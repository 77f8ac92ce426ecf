import type { Outline } from "./outline/unit.ts";
import type { Candidate } from "./rank.ts";
import { isMostlyBase64 } from "./text/base64.ts";

// Shorter text means something else in another place.
const STANDS_ALONE = 40;
const COMPARED_LETTERS = 64;
const COPY_OF_A_TEXT = 0.45;
// Keys and checksums cost many tokens each. The best few may be what was asked for.
const MOST_KEYS = 5;

/**
 * Lowers, in candidates that come best first, whatever repeats a better one, and drops what that makes weaker than
 * `weakest`. Lines or fields that only resemble a better one may all be wanted, so they just wait their turn.
 */
export function demoteRepeats(texts: Outline[], candidates: Candidate[], weakest: number): Candidate[] {
  const counts = new Map<unknown, number>();
  const countOf = (key: unknown) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  };
  const firstTextWith = new Map<string, number>();
  const factors = new Map<number, number>();

  return candidates.flatMap(({ text, unit, score }) => {
    const own = texts[text]?.text.slice(unit.start, unit.ownEnd).trim() ?? "";
    const kind = texts[text]?.kind;
    if (kind?.hasPriorities) return [{ text, unit, score }];
    const substance = kind?.substance?.(own, unit) ?? 1;
    if (substance === 0) return [];
    if (kind?.keepsRepeats) return score >= weakest ? [{ text, unit, score }] : [];
    if (isMostlyBase64(own) && countOf(isMostlyBase64) >= MOST_KEYS) return [];
    const standsAlone = !unit.nested && own.length > STANDS_ALONE;
    if (standsAlone && !unit.family && texts.length > 1) {
      // A text whose best line was already seen elsewhere is most likely the same text in another format.
      const letters = lettersOf(own);
      const first = firstTextWith.get(letters) ?? text;
      firstTextWith.set(letters, first);
      if (!factors.has(text)) factors.set(text, first === text ? 1 : COPY_OF_A_TEXT);
    }
    const copies = own === "" ? 0 : countOf(standsAlone || unit.family ? own : `${score.toFixed(3)} ${own}`);
    const strength = (score * (factors.get(text) ?? 1)) / (standsAlone || unit.family ? 1 + copies * 3 : 1);
    // Elements that differ only in their values, such as translations, must leave room for their other siblings.
    const element = kind?.twinKey?.(own);
    const twins = element ? 0.2 * countOf(`${text} ${unit.parent?.index} ${element}`) : 0;
    const turn = twins + (unit.family ? 0.05 * countOf(unit.family) : standsAlone ? 0 : 0.25 * copies);
    return strength >= weakest ? [{ text, unit, score: (strength * substance) / (1 + turn) }] : [];
  });
}

function lettersOf(text: string): string {
  const start = text.slice(0, COMPARED_LETTERS * 4);
  // The classes of all scripts are many times slower.
  return start.replace(/^[\t-~]*$/.test(start) ? /[\W_]+/g : /[^\p{L}\p{N}]+/gu, "").slice(0, COMPARED_LETTERS);
}
