export interface Template {
  /** A hash of the line with its values masked. */
  key: number;
  /** A hash of its first two fixed words, which lines of one sort share even when later words differ; 0 for none. */
  head: number;
  /** Whether any fixed word has a letter. */
  hasWords: boolean;
  /** Two entries for each value: its hash, and the number that it is, or NaN. */
  values: number[];
}

const SEPARATOR = 1;
const VALUE = 2;
const LETTER = 4;
const NOT_NUMERIC = 8;
const LONGEST_NUMBER = 15;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[\s=,]/.test(character)) return SEPARATOR;
  if (/[\d/\\]/.test(character)) return /\d/.test(character) ? VALUE : VALUE | NOT_NUMERIC;
  if (/[a-z]/i.test(character)) return LETTER;
  return /[.+-]/.test(character) ? 0 : NOT_NUMERIC;
});

/** Takes any word with a digit or a slash to be a value. It runs on every line, so it works with hashes. */
export function templateOf(line: string): Template {
  const template: Template = { key: 0, head: 0, hasWords: false, values: [] };
  let low = 0;
  let high = 0;
  let fixed = 0;
  for (let at = 0; at < line.length; at++) {
    const start = at;
    let seen = 0;
    let word = 0;
    for (; at < line.length; at++) {
      const code = line.charCodeAt(at);
      const sort = code < 128 ? (CLASSES[code] ?? 0) : LETTER;
      if (sort === SEPARATOR) break;
      seen |= sort;
      word = Math.imul(word ^ code, 0x01000193);
    }
    if (at === start) continue;
    if (seen & VALUE) {
      const isNumeric = seen === VALUE && at - start <= LONGEST_NUMBER;
      template.values.push(word >> 2, isNumeric ? Number(line.slice(start, at)) : Number.NaN);
      word = 1;
    } else {
      if (seen & LETTER) template.hasWords = true;
      if (fixed++ < 2) template.head = (Math.imul(template.head, 31) + word) >> 2;
    }
    low = Math.imul(low ^ word, 0x01000193) + 1;
    high = Math.imul(high + word, 0x5bd1e995) ^ (high >>> 15);
  }
  // Wide enough that two sorts of line in one log do not share a key, and so are not folded together.
  template.key = (high >>> 11) * 2 ** 32 + (low >>> 0);
  return template;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >> 2;
}

/** For a line of JSON: its keys are the template, and all else is a value. */
export function recordTemplateOf(line: string): Template {
  const values: number[] = [];
  let names = "";
  for (const [, name = "", value = ""] of line.matchAll(/"([^"\\]*)"\s*:\s*("(?:[^"\\]|\\.)*"|[\w.+-]*)/g)) {
    // A structured log's message and level say what sort of line it is.
    names += ` ${/^(?:msg|message|level|severity)$/.test(name) ? value : name}`;
    values.push(hashOf(value), value !== "" && value.length <= LONGEST_NUMBER ? Number(value) : Number.NaN);
  }
  const { key, hasWords } = templateOf(names);
  return { key, head: key, hasWords, values };
}
