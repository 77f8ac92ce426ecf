import * as z from "zod";

const match = z.object({
  start: z.number(),
  end: z.number(),
  /** Its score by words, and what its place and length are worth whatever the question. */
  words: z.number(),
  prior: z.number(),
  /** How close it and its section's best passage are to the question: 0 for the furthest passage, 1 for the same. */
  meaning: z.number().optional(),
  sectionMeaning: z.number().optional(),
});

/** Why a search chose a document. Features, not ranks, so that passages from several sources can be compared. */
export const retrievedSchema = z.object({
  /** Of the text that was searched. A text that has been changed since is searched afresh. */
  length: z.number(),
  matches: z.array(match),
  /** The question with its typos put right. */
  question: z.string(),
  /** For each of the question's terms, the share of the source's passages that have it. */
  shares: z.array(z.tuple([z.string(), z.number()])),
  /** How many passages were searched. */
  searched: z.number(),
});

export type Match = z.output<typeof match>;
export type Retrieved = z.output<typeof retrievedSchema>;

/** Log-odds, as `PASSAGE_WEIGHTS` are. Beside a model, words count for less: it reads them too. */
export const MEANING_WEIGHTS = { meaning: 14, sectionMeaning: 8, words: 0.38, prior: 0.8 };

/** A match's score. Where others have a meaning and it has none, it gets the one that its words usually come with. */
export function scoreOf(match: Omit<Match, "start" | "end">, amongMeanings: boolean): number {
  const { words, prior } = match;
  if (!amongMeanings) return words + prior;
  const { meaning = 0.12 + 0.05 * words, sectionMeaning = meaning } = match;
  const weights = MEANING_WEIGHTS;
  return (
    weights.meaning * meaning + weights.sectionMeaning * sectionMeaning + weights.words * words + weights.prior * prior
  );
}

/** How many passages to keep in the running for a budget: a few times as many as it has room for. */
export function depthFor(tokens: number): number {
  return Math.max(40, Math.ceil(tokens / 40));
}
