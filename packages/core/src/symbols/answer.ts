import type { Excerpt } from "../optimize/parts/excerpt.ts";
import type { FoundDocument } from "../retrieval/documents.ts";
import type { Definition } from "../syntax/definition.ts";
import type { NumberedText } from "../syntax/numbered-text.ts";
import type { Use } from "../syntax/uses.ts";

/** A file that has the name. */
export interface SymbolFile {
  found: FoundDocument;
  /** Its location, as it is cited. */
  path: string;
  text: NumberedText;
  definitions: Definition[];
  uses: Use[];
  /** Absent if it cannot be stored. */
  handle: string | undefined;
}

/** What is sent of one file, with its citation. */
export interface Section extends Excerpt {
  file: SymbolFile;
  handle: string | undefined;
}

export interface Answer {
  sections: Section[];
  /** Lines after the sections, which say what was counted and what was left out. */
  notes: string[];
}

export type AnswerFits = (answer: Answer) => boolean;

export function textOf({ sections, notes }: Answer): string {
  return [...sections.map(({ text }) => text), ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export interface Place {
  file: SymbolFile;
  /** A line, or a range of them. */
  lines: number | string;
}

/** `a.ts:3,9; b.ts:12`, or with `counts`, `a.ts (2); b.ts (1)`. Files past the first `mostFiles` are counted. */
export function listPlaces(places: readonly Place[], mostFiles = Number.POSITIVE_INFINITY, counts = false): string {
  const byFile = new Map<SymbolFile, Place["lines"][]>();
  for (const { file, lines } of places)
    byFile
      .set(file, byFile.get(file) ?? [])
      .get(file)
      ?.push(lines);
  const all = [...byFile];
  const listed = all
    .slice(0, mostFiles)
    .map(([{ path }, lines]) => (counts ? `${path} (${lines.length})` : `${path}:${lines.join(",")}`));
  const rest = all.slice(mostFiles);
  const inRest = rest.reduce((sum, [, lines]) => sum + lines.length, 0);
  const others = counted(rest.length, listed.length > 0 ? "other file" : "file");
  return [...listed, ...(rest.length > 0 ? [`${inRest} in ${others}`] : [])].join("; ");
}
