import { isRecord, messageOf } from "@pystreammcp/core/internal";
import { isMap, isScalar, parseDocument, type Range } from "yaml";

/** A fault in one file. Whoever catches it knows how to name the file. */
export class FormatProblem extends Error {
  readonly line: number;

  constructor(line: number, reason: string) {
    super(reason);
    this.line = line;
  }
}

export interface Frontmatter {
  fields: Record<string, unknown>;
  /** Where each key and its value stand in the file's text. */
  spans: Map<string, { start: number; end: number }>;
  /** Where the closing `---` starts. */
  end: number;
  bodyStart: number;
}

const OPENING = /^\s*---[ \t]*(?:\r\n?|\n)/;
/** The parser compares each key with all before it. */
const LONGEST = 128 * 1024;

export function hasFrontmatter(text: string): boolean {
  return OPENING.test(text);
}

export function parseFrontmatter(text: string): Frontmatter {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) throw new FormatProblem(1, 'it has no frontmatter; start it with "---", a type and "---"');
  const closing = /^---[ \t]*(?:\r\n?|\n|$)/m.exec(text.slice(start));
  if (!closing) throw new FormatProblem(lineAt(text, start - 1), 'its frontmatter has no closing "---"');
  if (closing.index > LONGEST) throw new FormatProblem(1, `its frontmatter is over ${LONGEST} characters`);
  const end = start + closing.index;

  const document = parseDocument(text.slice(start, end).replace(/\r(?!\n)/g, "\n"), {
    prettyErrors: false,
    logLevel: "error",
  });
  const invalid = (offset: number, reason: string) =>
    new FormatProblem(lineAt(text, Math.min(start + offset, end - 1)), `its frontmatter is not valid YAML (${reason})`);
  const [error] = document.errors;
  if (error) throw invalid(error.pos[0], error.message);
  let fields: unknown;
  try {
    fields = document.toJS() ?? {};
  } catch (cause) {
    throw invalid(0, messageOf(cause));
  }
  if (!isRecord(fields)) throw invalid(0, 'expected lines of "key: value"');

  const spans: Frontmatter["spans"] = new Map();
  const endOf = (range: Range) => start + text.slice(start, start + range[1]).trimEnd().length;
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    if (isScalar(key)) spans.set(String(key.value), { start: start + key.range[0], end: endOf((value ?? key).range) });
  }
  return { fields, spans, end, bodyStart: end + closing[0].length };
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|\r(?!$)|\n/).length;
}

/** YAML reads `id: 7` as a number, where its writer meant a name. */
export function textOf(value: unknown): string | undefined {
  return ((typeof value === "string" || typeof value === "number") && String(value).trim()) || undefined;
}
