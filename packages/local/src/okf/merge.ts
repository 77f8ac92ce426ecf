import { isDeepStrictEqual } from "node:util";
import { FormatProblem, lineAt, parseFrontmatter, textOf } from "../documents/frontmatter.ts";
import { digest, toYaml, type Value } from "./syntax.ts";

// An export changes only what an export wrote, and knows it by its checksum. Every other byte stays.

/** `undefined` leaves a key as it is, and `null` takes it out. */
export type Fields = Record<string, Value | null | undefined>;

export const CHECKSUMS = "exported";
const BEGIN = /^<!-- pystreammcp:begin ([\da-f]+) -->/m;
const END = "<!-- pystreammcp:end -->";

const newlineOf = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
const checksumOf = (key: string, value: unknown) => digest(`${key}: ${toYaml(value)}`);

/** Sets each key that is absent, or still has the value that an export gave it. */
export function mergeFields(text: string, wanted: Fields): string {
  const { fields, spans, end } = parseFrontmatter(text);
  const newline = newlineOf(text);
  const checksums = new Set(textOf(fields[CHECKSUMS])?.split(" "));
  const changes = new Map<string, Value | null>();
  for (const [key, value] of Object.entries(wanted)) {
    if (value === undefined || (spans.has(key) ? isDeepStrictEqual(fields[key], value) : value === null)) continue;
    if (spans.has(key) && !checksums.delete(checksumOf(key, fields[key]))) continue;
    if (value !== null) checksums.add(checksumOf(key, value));
    changes.set(key, value);
  }
  if (changes.size === 0) return text;
  if (spans.has(CHECKSUMS) && !/^[\da-f ]*$/.test(String(fields[CHECKSUMS]))) {
    const line = lineAt(text, spans.get(CHECKSUMS)?.start ?? 0);
    throw new FormatProblem(line, `an export keeps its checksums under "${CHECKSUMS}"; rename that key`);
  }
  changes.set(CHECKSUMS, [...checksums].join(" "));

  const edits = Array.from(changes, ([key, value]) => {
    const span = spans.get(key);
    const pair = `${key}: ${toYaml(value)}`;
    if (!span) return { start: end, end, text: pair + newline };
    if (value !== null) return { ...span, text: pair };
    return { ...span, end: span.end + (text.startsWith(newline, span.end) ? newline.length : 0), text: "" };
  });
  const merged = edits
    .sort((a, b) => a.start - b.start)
    .reduceRight((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text);
  requireOnlyChanged(merged, fields, changes);
  return merged;
}

/** Lines cannot be added to every shape of YAML, such as a mapping in braces. */
function requireOnlyChanged(merged: string, before: object, changes: Map<string, Value | null>): void {
  const expected = Object.entries({ ...before, ...Object.fromEntries(changes) });
  let after: unknown;
  try {
    after = parseFrontmatter(merged).fields;
  } catch {
    // The message below says what to do; the parser's would be about a text that nobody sees.
  }
  if (isDeepStrictEqual(after, Object.fromEntries(expected.filter(([key]) => changes.get(key) !== null)))) return;
  throw new FormatProblem(2, 'its frontmatter cannot be updated in place; write it as unindented "key: value" lines');
}

/** Replaces the text between the markers, or adds it at the end. Nothing if someone has written between them. */
export function mergeSection(text: string, content: string): string | undefined {
  const newline = newlineOf(text);
  const checksum = (section: string) => digest(section.replace(/\s+/g, ""));
  const section = `<!-- pystreammcp:begin ${checksum(content)} -->\n\n${content}\n\n${END}`.replaceAll("\n", newline);
  const begin = BEGIN.exec(text);
  if (!begin) return text + newline.repeat(text.endsWith(newline) ? 1 : 2) + section + newline;
  if (begin[1] === checksum(content)) return text;
  const end = text.indexOf(END, begin.index);
  if (end < 0 || checksum(text.slice(begin.index + begin[0].length, end)) !== begin[1]) return undefined;
  return text.slice(0, begin.index) + section + text.slice(end + END.length);
}
