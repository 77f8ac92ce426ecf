import { PyStreamMCPError } from "../../errors.ts";
import { definitionsByIndentation } from "../../syntax/by-indentation.ts";
import { type Definition, qualifiedName } from "../../syntax/definition.ts";
import { definitionsNamed, nearest, parseSymbol } from "../../syntax/names.ts";
import { lineRange, NumberedText } from "../../syntax/numbered-text.ts";
import { offsetsOfName } from "../../syntax/uses.ts";
import { type Budget, budgetTooSmall } from "../../tokens/budget.ts";
import { amount, gapMarker } from "../render/markers.ts";
import { outermost, partOfBody, standingOf, withoutComment } from "./bodies.ts";
import { type Excerpt, type Fits, firstLines, type LineRange, lineAround, wholeLines } from "./excerpt.ts";
import { greatestFitting } from "./greatest-fitting.ts";
import { sectionsOf } from "./headings.ts";
import type { Part, SyntaxOptions } from "./part.ts";
import { listSignatures } from "./signatures.ts";

interface ReadOptions extends SyntaxOptions {
  filename?: string | undefined;
  budget: Budget;
  /** Whether the original can be expanded. */
  offsets: boolean;
  /** Says, at the end, how to get the rest. */
  note?: string | undefined;
}

const MOST_PLACES = 12;
const LONGEST_TOKEN = 200;

/** The outline of a file, one of its definitions or a range of its lines, within the budget. */
export async function readPart(text: string, part: Part, options: ReadOptions): Promise<Excerpt & { tokens: number }> {
  const { budget, note, offsets } = options;
  const file = new NumberedText(text);
  const finish = (body: string) => (note ? `${body}\n[${note}]` : body);
  let needed = Number.POSITIVE_INFINITY;
  const fits: Fits = (body) => {
    const tokens = body.length > budget.limit * LONGEST_TOKEN ? body.length : budget.count(finish(body));
    needed = Math.min(needed, tokens);
    return tokens <= budget.limit;
  };
  const excerpt =
    "lines" in part
      ? readLines(file, part.lines, fits, offsets)
      : "symbol" in part
        ? readSymbol(file, part.symbol, await definitionsIn(file, options), fits, options)
        : readOutline(file, await definitionsIn(file, options), fits, offsets);
  if (!excerpt) throw budgetTooSmall(budget, Math.max(needed, budget.limit + 1));
  const whole = finish(excerpt.text);
  return { text: whole, passages: excerpt.passages, tokens: budget.count(whole) };
}

async function definitionsIn(file: NumberedText, { syntax, filename }: ReadOptions): Promise<Definition[]> {
  const isMarkdown =
    filename === undefined
      ? /^# .*\n\s*\n(?:.*\n)*?## /.test(file.text.slice(0, 4000))
      : /\.(?:mdx?|markdown)$/i.test(filename);
  if (isMarkdown) return sectionsOf(file);
  return (await syntax?.definitions(file.text, filename)) ?? definitionsByIndentation(file.text);
}

function under(
  header: string,
  fits: Fits,
  write: (fits: Fits) => Excerpt | undefined,
  footer = "",
): Excerpt | undefined {
  const around = (text: string) => `${header}\n${text}${footer}`;
  const excerpt = write((text) => fits(around(text)));
  return excerpt && { ...excerpt, text: around(excerpt.text) };
}

function readLines(file: NumberedText, { from, to }: LineRange, fits: Fits, offsets: boolean): Excerpt | undefined {
  if (from > file.count)
    throw new PyStreamMCPError(
      "invalid_argument",
      `Line ${from} is past the end: the text has ${amount(file.count, "line")}.`,
    );
  const range = { from, to: Math.min(to, file.count) };
  return under(`[lines ${lineRange(range)} of ${file.count}]`, fits, (fits) => firstLines(file, range, fits, offsets));
}

function readOutline(file: NumberedText, definitions: Definition[], fits: Fits, offsets: boolean): Excerpt | undefined {
  const size = amount(file.count, "line");
  if (definitions.some(({ kind }) => kind !== "field"))
    return under(`[Outline of ${size}]`, fits, (fits) => listSignatures(file, definitions, fits));
  const start = { from: 1, to: file.count };
  return under(`[No definition found in ${size}. This is the text]`, fits, (fits) =>
    file.text.trim() === ""
      ? fits("")
        ? { text: "", passages: [] }
        : undefined
      : firstLines(file, start, fits, offsets),
  );
}

function readSymbol(file: NumberedText, symbol: string, all: Definition[], fits: Fits, options: ReadOptions) {
  const exact = all.filter((definition) => qualifiedName(definition) === symbol && definition.name.match(/[^\w$]/));
  const named = exact.length > 0 ? exact : definitionsNamed(all, parseSymbol(symbol), options.filename);
  const found = outermost(named).sort((a, b) => standingOf(a) - standingOf(b));
  const [best] = found;
  if (!best) return readUndefined(file, symbol, all, fits);

  const header = (definition: Definition) => `[${qualifiedName(definition)}, lines ${lineRange(definition)}]`;
  const rest = (count: number) => {
    const places = found.slice(count, count + MOST_PLACES).map((one) => `${qualifiedName(one)} ${lineRange(one)}`);
    const more = found.length > count + MOST_PLACES ? " and others" : "";
    return places.length > 0 ? `\n[${found.length - count} more of this name: ${places.join(", ")}${more}]` : "";
  };
  const first = (count: number): Excerpt => {
    const shown = found.slice(0, count).sort((a, b) => a.from - b.from);
    const text = shown.map((one) => `${header(one)}\n${file.lines(one.from, one.to)}`).join("\n\n");
    return { text: text + rest(count), passages: shown.flatMap((one) => wholeLines(file, one).passages) };
  };
  const count = greatestFitting(found.length, (count) => count === 0 || fits(first(count).text));
  if (count > 0) return first(count);
  const bare = withoutComment(best);
  return under(header(bare), fits, (fits) => partOfBody(file, bare, all, fits, options.offsets), rest(1));
}

/** The name may be defined in a way that was not recognised, so the lines that have it are the next best thing. */
function readUndefined(file: NumberedText, symbol: string, all: Definition[], fits: Fits): Excerpt | undefined {
  const wanted = parseSymbol(symbol);
  const names = nearest(wanted, all).map((one) => `${qualifiedName(one)} (line ${one.signatureFrom})`);
  const advice = names.length > 0 ? `Nearest names: ${names.join(", ")}` : "The outline lists every name";
  const missing = `No definition of ${JSON.stringify(symbol.slice(0, 100))} found. ${advice}`;
  const places = [...new Map(offsetsOfName(file.text, wanted.name).map((at) => [file.lineAt(at), at]))];
  if (places.length === 0) throw new PyStreamMCPError("invalid_argument", `${missing}.`);
  const first = (count: number): Excerpt => {
    const shown = places.slice(0, count).map(([line, at]) => ({ line, ...lineAround(file, at) }));
    const rest = count < places.length ? [gapMarker(`${amount(places.length - count, "line")} more`)] : [];
    const lines = [`[${missing}. Lines with the name:]`, ...shown.map(({ line, text }) => `${line}: ${text}`), ...rest];
    return { text: lines.join("\n"), passages: shown.flatMap(({ passages }) => passages) };
  };
  const count = greatestFitting(places.length, (count) => fits(first(count).text));
  return count < 0 ? undefined : first(count);
}
