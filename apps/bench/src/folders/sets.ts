import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { documentSchema, fold, readRows } from "../quality/data.ts";
import { type Document, readFolder } from "./documents.ts";
import { unpackedPackage } from "./download.ts";
import { readOrigin, type Use } from "./origin.ts";
import { type FolderQuestion, type FollowUp, readFolderQuestions } from "./questions.ts";

export interface FolderSet {
  name: string;
  use: Use;
  credit: string;
  /** How many questions were replaced or reworded with the documents in view. */
  reworded: number;
  documents: Document[];
  questions: FolderQuestion[];
  followUps: FollowUp[];
}

/** The sets in the data folder's `corpus`. */
export const CORPUS_SETS = [
  {
    name: "tts-handbook",
    credit: "part of the TTS Handbook, US General Services Administration, CC0-1.0",
    reworded: 2,
  },
  { name: "vite-docs", credit: "VoidZero Inc. and Vite contributors, MIT", reworded: 1 },
];

/** Holds a folder for each set whose documents come from a package. */
export const PACKAGE_SETS = fileURLToPath(new URL("../../folders/", import.meta.url));

function corpusSet(data: string, about: (typeof CORPUS_SETS)[number]): FolderSet {
  const folder = join(data, "corpus", about.name);
  const documents = readRows(join(folder, "documents.jsonl"), documentSchema);
  return { ...about, use: "tuning", documents, ...readFolderQuestions(folder) };
}

function packageSet(name: string): FolderSet {
  const origin = readOrigin(join(PACKAGE_SETS, name, "origin.json"));
  return {
    name,
    use: origin.use,
    credit: `${origin.package} ${origin.version}, ${origin.credit}, ${origin.licence}`,
    reworded: origin.rewordedWithTextInView,
    documents: readFolder(join(unpackedPackage(origin), origin.folder), origin),
    ...readFolderQuestions(join(PACKAGE_SETS, name)),
  };
}

/** Documents other than the labelled ones would lower every score without a sign. */
export function requireEvidence({ name, documents, questions, followUps }: FolderSet): void {
  const texts = documents.map(({ text }) => fold(text));
  for (const { id, evidence } of [...questions, ...followUps]) {
    if (evidence.flat().every((wanted) => texts.some((text) => text.includes(fold(wanted))))) continue;
    throw new Error(`${name}: some evidence of question ${id} is in no document.`);
  }
}

export function loadFolderSets(data: string): FolderSet[] {
  const folders = readdirSync(PACKAGE_SETS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = folders.map(({ name }) => name).sort();
  const sets = [...CORPUS_SETS.map((about) => corpusSet(data, about)), ...names.map(packageSet)];
  for (const set of sets) requireEvidence(set);
  return sets;
}
