import { stopWordsFor } from "../ranking/stop-words.ts";
import { fold } from "../ranking/terms.ts";

// Frequent in any English prose, and hardly words of another language.
const ENGLISH = new Set("the and that with from this which are were has have not you it its by or be of".split(" "));
const ENOUGH_WORDS = 120;
const LEAST_ENGLISH = 0.03;
const MOST_FOREIGN_LETTERS = 0.1;
const SAMPLES = 8;
const SAMPLE_LENGTH = 400;

/** Whether nothing speaks against English: not its script, and not its small words. A list of names passes. */
export function mayBeEnglish(text: string, { prose = false } = {}): boolean {
  const words = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const letters = words.join("");
  if (letters.replace(/[a-z]+/g, "").length > letters.length * MOST_FOREIGN_LETTERS) return false;
  if (stopWordsFor(words.map(fold)) !== stopWordsFor([])) return false;
  if (!prose || words.length < ENOUGH_WORDS) return true;
  return words.filter((word) => ENGLISH.has(word)).length >= words.length * LEAST_ENGLISH;
}

/** Judges a whole document by samples from end to end. */
export function isEnglishProse(text: string): boolean {
  if (text.length <= SAMPLES * SAMPLE_LENGTH) return mayBeEnglish(text, { prose: true });
  const starts = Array.from({ length: SAMPLES }, (_, at) => Math.floor((text.length * at) / SAMPLES));
  return mayBeEnglish(starts.map((start) => text.slice(start, start + SAMPLE_LENGTH)).join(" "), { prose: true });
}
