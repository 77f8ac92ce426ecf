import type { Asked } from "../conversation/follow-up.ts";
import { bestOf } from "../ranking/best-of.ts";
import { PASSAGE_WEIGHTS } from "../ranking/weights.ts";
import type { DocumentShape, Layout } from "./layout.ts";
import { type Match, type Retrieved, scoreOf } from "./matches.ts";
import { type PackedVectors, writeCosines } from "./packed-vectors.ts";
import { type OccurrencesOf, scoreByWords } from "./word-scores.ts";

export interface PassageSearch {
  /** With its spelling put right. */
  asked: Asked;
  shapes: readonly DocumentShape[];
  layout: Layout;
  occurrencesOf: OccurrencesOf;
  /** The question's vector, and each document's. */
  meaning?: { question: Float32Array; vectors: readonly (PackedVectors | undefined)[] } | undefined;
  /** How many documents to return, and about how many passages among them. */
  limit: number;
  depth: number;
}

// Closer than this, texts have to do with each other under any model.
const RELATED = 0.15;
/** Keeps every score of a match above 0. */
const OFFSET = 100;
const USUAL_LENGTH = 400;

/** The best documents of a collection, by position and best first, each with its best passages. */
export function searchPassages(search: PassageSearch): { document: number; retrieved: Retrieved }[] {
  const { asked, shapes, layout, limit, depth } = search;
  const { scores: words, matched, shares, identified } = scoreByWords(asked, layout, search.occurrencesOf);
  const meanings = search.meaning && meaningsOf(search.meaning, layout);
  const ofSection = new Float32Array(meanings ? layout.sections.lengths.length : 0);
  meanings?.forEach((meaning, passage) => {
    const section = layout.sections.of[passage] ?? 0;
    if (meaning > (ofSection[section] ?? 0)) ofSection[section] = meaning;
  });

  const featuresOf = (passage: number): Omit<Match, "start" | "end"> => {
    const section = layout.sections.of[passage] ?? 0;
    const opens = layout.opens[passage] === 1;
    const length = Math.min(layout.passages.lengths[passage] ?? 0, USUAL_LENGTH * 1.5) + USUAL_LENGTH / 10;
    const meaning = meanings?.[passage] ?? Number.NaN;
    const isRead = !Number.isNaN(meaning);
    return {
      words: words[passage] ?? 0,
      prior: (opens ? PASSAGE_WEIGHTS.opening : 0) + PASSAGE_WEIGHTS.length * Math.log(length / USUAL_LENGTH),
      meaning: isRead ? meaning : undefined,
      sectionMeaning: isRead ? ofSection[section] : undefined,
    };
  };
  const scores = new Float32Array(layout.size);
  const ofDocument = new Float32Array(shapes.length);
  for (let passage = 0; passage < scores.length; passage++) {
    if (!matched[passage] && !((meanings?.[passage] ?? 0) > RELATED)) continue;
    const document = layout.documents.of[passage] ?? 0;
    scores[passage] = OFFSET + scoreOf(featuresOf(passage), meanings !== undefined);
    ofDocument[document] = Math.max(ofDocument[document] ?? 0, scores[passage] ?? 0);
  }
  // A model blurs identifiers, so their passages stay in the running whatever it says.
  const top = ofDocument.reduce((most, score) => Math.max(most, score), 0);
  for (const passage of meanings ? identified : [])
    scores[passage] = ofDocument[layout.documents.of[passage] ?? 0] = top + 1;

  const documents = limit > 0 ? bestOf(ofDocument, limit) : [];
  const bestIn = (document: number) => {
    const first = layout.firsts[document] ?? 0;
    return bestOf(scores.subarray(first, layout.firsts[document + 1]), depth).map((at) => first + at);
  };
  const contenders = documents.map(bestIn);
  const least =
    Float32Array.from(contenders.flat(), (passage) => scores[passage] ?? 0)
      .sort()
      .at(-depth) ?? 0;
  const common = { question: asked.text, shares: [...shares], searched: layout.size };
  return documents.map((document, rank) => {
    const ends = shapes[document]?.ends ?? [];
    const matches = (contenders[rank] ?? [])
      .filter((passage, place) => place === 0 || (scores[passage] ?? 0) >= least)
      .map((passage) => {
        const at = passage - (layout.firsts[document] ?? 0);
        return { start: ends[at - 1] ?? 0, end: ends[at] ?? 0, ...featuresOf(passage) };
      });
    return { document, retrieved: { length: ends.at(-1) ?? 0, matches, ...common } };
  });
}

/**
 * By passage, or NaN for one that was not read. Some models give 0.7 for texts that have nothing in common, so the
 * scale starts at the furthest passage: all the way once there are enough for one to be unrelated.
 */
function meaningsOf({ question, vectors }: NonNullable<PassageSearch["meaning"]>, layout: Layout) {
  const cosines = new Float32Array(layout.size).fill(Number.NaN);
  vectors.forEach((packed, document) => {
    if (packed) writeCosines(question, packed, cosines, layout.firsts[document] ?? 0);
  });
  let [least, read] = [1, 0];
  for (const cosine of cosines) {
    if (cosine < least) least = cosine;
    if (!Number.isNaN(cosine)) read++;
  }
  if (read === 0) return undefined;
  const floor = (Math.max(0, least) * (read - 1)) / (read + 3);
  for (let at = 0; at < cosines.length; at++) cosines[at] = ((cosines[at] ?? 0) - floor) / (1 - floor);
  return cosines;
}
