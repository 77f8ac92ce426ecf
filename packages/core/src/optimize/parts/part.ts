import { PyStreamMCPError, requireText } from "../../errors.ts";
import type { SyntaxReader } from "../../syntax/definition.ts";
import type { LineRange } from "./excerpt.ts";

/** Asks for one part of a file, in place of a `query`. Give at most one. */
export interface PartOptions {
  /** Every signature, with its range of lines. */
  outline?: boolean | undefined;
  /** The whole definition of a name, such as "parse" or "Parser.parse". */
  symbol?: string | undefined;
  /** A range such as "120-180", counted from 1. "120-" runs to the end. */
  lines?: string | undefined;
}

export interface SyntaxOptions {
  /** Finds the definitions in code, as `syntaxTrees` of `@pystreammcp/local` does. Default: by indentation. */
  syntax?: SyntaxReader | undefined;
}

export type Part = { outline: true } | { symbol: string } | { lines: LineRange };

/** Some models fill in every argument, with an empty value for those that they do not mean. */
export function wantsPart({ outline, symbol, lines }: PartOptions): boolean {
  return Boolean(outline || symbol || lines);
}

/** The part that these options ask for, if any. */
export function partOf(
  options: PartOptions & { query?: string | undefined; offset?: number | undefined },
): Part | undefined {
  const { outline, symbol, lines, query, offset } = options;
  if (!wantsPart(options)) return undefined;
  const given = Object.entries({ outline, symbol, lines, query, offset }).filter(([, value]) => value);
  if (given.length > 1)
    throw new PyStreamMCPError("invalid_argument", `Give only one of ${given.map(([name]) => name).join(" and ")}.`);
  if (symbol) return { symbol: requireText("symbol", symbol) };
  return lines ? { lines: parseRange(String(lines)) } : { outline: true };
}

function parseRange(lines: string): LineRange {
  const [, first, dash, last] = /^\s*(\d{1,9})\s*(?:([-–:,]|\.\.)\s*(\d{1,9})?)?\s*$/.exec(lines) ?? [];
  const from = Number(first);
  const to = last ? Number(last) : dash ? Number.POSITIVE_INFINITY : from;
  if (from >= 1 && to >= from) return { from, to };
  throw new PyStreamMCPError("invalid_argument", 'lines must be a range such as "120-180", counted from 1.');
}
