import type { Line } from "../../text/lines.ts";

export const FENCE = /^\s*(`{3,}(?=[^`]*$)|~~~(?!~))/;
export const ENDS_CLAUSE = /[.!?:;,。！？।，]["'”’)\]]*\s*$/;
// A line this short is kept whole, so a wrong guess of the kind cannot cut a log line or a statement in two.
export const WHOLE_LINE = 200;

const MARKED = /^ {0,3}(#{1,6})\s|^ ?(={1,6})(?: =)* ?[^=\s].* =+ ?$/;
const UNDERLINE = /^(?:={3,}|-{3,}|~{4,})\s*$/;
/** reStructuredText underlines with any punctuation. */
const ADORNMENT = /^([=~^"'`*+#._:-])\1{2,}\s*$/;
const DIRECTIVE = /^\.\. (?:_|[\w:-]+::)/;
const PLAIN_TITLE_LEVEL = 7;

export interface Heading {
  level: number;
  /** In lines, with those that underline or overline it. */
  length: number;
}

/** Whether the lines have both the directives and the underlined titles of reStructuredText. */
export function isRestructured(lines: Line[]): boolean {
  if (!lines.some(({ text }) => DIRECTIVE.test(text))) return false;
  // A program's docstrings have directives too, but it does not open with a title.
  return lines.slice(0, 20).some((_, at) => adornedAt(lines, at)) && !/^(?:r?"""|#!|\/[/*])/.test(lines[0]?.text ?? "");
}

/** Finds the headings of one text. Ask in source order: an underline's level is that of its first use. */
export class HeadingReader {
  readonly #lines: Line[];
  readonly #restructured: boolean;
  readonly #hasMarked: boolean;
  readonly #styles: string[] = [];

  constructor(lines: Line[]) {
    this.#lines = lines;
    this.#restructured = isRestructured(lines);
    this.#hasMarked = lines.some((line) => MARKED.test(line.text));
  }

  at(index: number): Heading | undefined {
    const [line, following] = [this.#lines[index], this.#lines[index + 1]];
    if (!line || line.end - line.start > WHOLE_LINE) return undefined;
    const adorned = this.#restructured || !this.#hasMarked ? adornedAt(this.#lines, index) : undefined;
    if (adorned) {
      if (!this.#styles.includes(adorned.style)) this.#styles.push(adorned.style);
      return { level: this.#styles.indexOf(adorned.style) + 1, length: adorned.length };
    }
    // There, "# " opens a comment in an example.
    if (this.#restructured) return undefined;

    const isUnderlined = following !== undefined && !following.afterBlank && UNDERLINE.test(following.text);
    const marked = MARKED.exec(line.text);
    if (marked) {
      const level = marked[1]?.length ?? /^[ =]*/.exec(line.text)?.[0].replaceAll(" ", "").length ?? 1;
      return { level, length: isUnderlined ? 2 : 1 };
    }
    if (!line.afterBlank || !following || FENCE.test(line.text) || UNDERLINE.test(line.text)) return undefined;
    if (isUnderlined) return { level: following.text.startsWith("=") ? 1 : 2, length: 2 };
    return !this.#hasMarked && isPlainTitle(line, following) ? { level: PLAIN_TITLE_LEVEL, length: 1 } : undefined;
  }
}

/** A title with a rule at least as long under it, and perhaps the same rule over it. */
function adornedAt(lines: Line[], index: number): { style: string; length: number } | undefined {
  const first = lines[index];
  if (!first?.afterBlank && !DIRECTIVE.test(lines[index - 1]?.text ?? "")) return undefined;
  const over = FENCE.test(first?.text ?? "") ? undefined : ADORNMENT.exec(first?.text ?? "")?.[1];
  const [title, rule] = over ? [lines[index + 1], lines[index + 2]] : [first, lines[index + 1]];
  if (!title || !rule || rule.afterBlank || (over && title.afterBlank) || FENCE.test(title.text)) return undefined;
  const under = ADORNMENT.exec(rule.text)?.[1];
  if (!under || ADORNMENT.test(title.text) || rule.text.length < title.text.trim().length) return undefined;
  if (over) return over === under ? { style: over + under, length: 3 } : undefined;
  return { style: under, length: 2 };
}

/** In plain text, a title is a short line that is no sentence, above a longer one that does not continue it. */
function isPlainTitle(line: Line, following: Line): boolean {
  return (
    line.text.length <= 80 &&
    following.text.length > line.text.length + 20 &&
    /^[\p{Lu}\p{Lo}\d]/u.test(line.text) &&
    !/^\p{Ll}/u.test(following.text) &&
    !ENDS_CLAUSE.test(line.text) &&
    !line.text.includes("|")
  );
}
