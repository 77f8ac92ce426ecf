import type { SourceDocument } from "../discovery/source.ts";
import type { Context, FittedDocument } from "../retrieval/documents.ts";

type Range = NonNullable<Context["lines"]>;

/** One quoted passage, as plain data for a framework's metadata. */
export type CitedPassage = {
  /** `path:first-last` or `path p.N`. */
  location: string;
  quote: string;
  /** Counted from 1. A document with pages has `pages` in place of `lines`. */
  lines?: Range;
  pages?: Range;
};

// Metadata is not trusted, and a page takes an array of this length.
const LAST_PAGE = 100_000;

/** The passages that answer, without the headings that are sent only to place them. */
export function citedContexts({ contexts }: FittedDocument): Context[] {
  const answering = contexts.filter(({ score }) => score > 0);
  return answering.length > 0 ? answering : contexts;
}

export function citedPassage({ location, text, lines, pages }: Context): CitedPassage {
  return { location, quote: text, ...(lines && { lines }), ...(pages && { pages }) };
}

/** From the start of the first range to the end of the last. */
export function spanOf(ranges: (Range | undefined)[]): Range | undefined {
  return ranges.reduce(
    (a, b) => (a && b ? { from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) } : (a ?? b)),
    undefined,
  );
}

/**
 * Lets a framework's chunk be cited by the page or the lines of its file. The first `printedLines` of `text` are not
 * the file's: they are metadata that the framework prints above it.
 */
export function chunkPlace(
  text: string,
  { page, line, printedLines = 0 }: { page: unknown; line: unknown; printedLines?: number },
): Pick<SourceDocument, "pageOffsets" | "sourceLines"> {
  const [pageNumber, from] = [page, line].map(countedFromOne);
  // The pages before the chunk's are empty.
  if (pageNumber && pageNumber <= LAST_PAGE) return { pageOffsets: new Array<number>(pageNumber).fill(0) };
  return from ? { sourceLines: text.split("\n").map((_, at) => from + Math.max(0, at - printedLines)) } : {};
}

function countedFromOne(value: unknown): number | undefined {
  const number = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  return Number.isSafeInteger(number) && number >= 1 ? number : undefined;
}
