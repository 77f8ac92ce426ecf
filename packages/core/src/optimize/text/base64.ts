import type { Span } from "./lines.ts";

/** No word is this long, and no encoder wraps its lines shorter. */
const SHORTEST_RUN = 60;
/** Anything shorter may be a key, a hash or a cursor, which a reader can copy and use. */
const SHORTEST_BLOB = 400;
const SAMPLE = 2000;
// Between the lines of a blob: a line break, real or escaped, and the next line's indent or mark in a diff.
const WRAP = /^(?:\r?\n|(?:\\r)?\\)[ \t]*$/;
const LONGEST_WRAP = 40;
const LAST_LINE = /\r?\n[ \t]{0,40}[\w+/-]{1,59}={1,2}(?=\r?\n|$)/y;
const ALPHABET = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));

/** The stretches of base64 that are too long to be of use to a reader, in order. One may span many lines. */
export function findBlobs(text: string): Span[] {
  const joined: Span[] = [];
  for (const run of runsOf(text)) {
    const last = joined.at(-1);
    if (last && run.start - last.end <= LONGEST_WRAP && WRAP.test(text.slice(last.end, run.start))) last.end = run.end;
    else joined.push(run);
  }
  const blobs = joined.filter((span) => span.end - span.start >= SHORTEST_BLOB && isEncoded(text, span));
  for (const blob of blobs) {
    LAST_LINE.lastIndex = blob.end;
    if (LAST_LINE.test(text)) blob.end = LAST_LINE.lastIndex;
  }
  return blobs;
}

/** Whether most of a short text is base64, as a line with a checksum is. */
export function isMostlyBase64(text: string): boolean {
  return runsOf(text).some((run) => run.end - run.start > text.length * 0.7 && isEncoded(text, run));
}

/** Looks back from every `SHORTEST_RUN`th character, so that most of an ordinary text is never read. */
function runsOf(text: string): Span[] {
  const isDigit = (at: number) => {
    const code = text.charCodeAt(at);
    // Some JSON writers escape every slash.
    return code < 128 && (ALPHABET[code] === 1 || (code === 92 && text[at + 1] === "/"));
  };
  const runs: Span[] = [];
  for (let from = 0; from + SHORTEST_RUN <= text.length; ) {
    let start = from + SHORTEST_RUN;
    while (start > from && isDigit(start - 1)) start--;
    if (start > from) {
      from = start;
      continue;
    }
    let end = from + SHORTEST_RUN;
    while (end < text.length && isDigit(end)) end++;
    while (text[end] === "=") end++;
    runs.push({ start, end });
    from = end + 1;
  }
  return runs;
}

/** Paths and names have the same alphabet, but few capitals; sequences and hexadecimal have one case. */
function isEncoded(text: string, { start, end }: Span): boolean {
  const sample = text.slice(start, Math.min(end, start + SAMPLE));
  const capitals = sample.length - sample.replace(/[A-Z]+/g, "").length;
  const joints = sample.length - sample.replace(/[_-]+/g, "").length;
  return capitals > sample.length / 4 && joints < sample.length / 12 && /[a-z]/.test(sample) && /\d/.test(sample);
}
