import { cutPassages, type DocumentShape, shapeOf, spellingsIn } from "@pystreammcp/core/internal/retrieval";
import { extractTerms } from "@pystreammcp/core/internal/terms";
import type { Pacer } from "../scheduling/pacer.ts";

/**
 * The full-text columns that hold a passage's terms. Each term is listed once, in the last column whose `least` its
 * count reaches. BM25 flattens high counts anyway, and a lookup then costs one row a passage, not one an occurrence.
 */
export const FREQUENCY_COLUMNS = [
  { name: "once", least: 1, typical: 1 },
  { name: "twice", least: 2, typical: 2 },
  { name: "few", least: 3, typical: 3.4 },
  { name: "several", least: 5, typical: 6 },
  { name: "many", least: 9, typical: 12 },
] as const;

/** Sets a word as it is spelt apart from the terms, which are stems. */
export const SPELLING_MARK = "~";
/** A long file has shown its vocabulary by then. */
const SPELLING_SAMPLE = 1024 * 1024;

/** A text as the full-text table holds it. */
export interface Analysis {
  shape: DocumentShape;
  /** Whether an embedder should read it. */
  readable: boolean;
  /** The terms of its title, and the words that a typo may be corrected to. */
  about: string;
  /** For each passage, the terms of its headings, and then those of each of `FREQUENCY_COLUMNS`. */
  passages: string[][];
}

/** `name` is the file's path, as far as it says something about the file. */
export async function analyze(text: string, name: string, pacer: Pacer): Promise<Analysis> {
  const cut = cutPassages(text, name);
  const passages: string[][] = [];
  for (const { start, end, headings } of cut.passages) {
    if (pacer.due) await pacer.pause();
    passages.push([distinctTerms(headings.join("\n")), ...groupByFrequency(extractTerms(text.slice(start, end)))]);
  }
  const spellings = Array.from(spellingsIn(text.slice(0, SPELLING_SAMPLE)), (word) => SPELLING_MARK + word);
  const about = [distinctTerms(`${name}\n${cut.title}`), ...spellings].join(" ");
  return { shape: shapeOf(cut), readable: cut.readable, about, passages };
}

function distinctTerms(text: string): string {
  return [...new Set(extractTerms(text))].join(" ");
}

function groupByFrequency(terms: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const columns = FREQUENCY_COLUMNS.map((): string[] => []);
  for (const [term, count] of counts) {
    columns[FREQUENCY_COLUMNS.findLastIndex(({ least }) => count >= least)]?.push(term);
  }
  return columns.map((column) => column.join(" "));
}
