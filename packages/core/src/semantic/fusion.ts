import { bestOf } from "../ranking/best-of.ts";
import type { Embedder, Models, Reranker } from "../ranking/models.ts";
import { embedQuestion, forModel, rerank } from "./call-model.ts";
import { mayBeEnglish } from "./language.ts";
import { similarities } from "./vectors.ts";

/** What the models read of one passage, source or tool. */
export interface Entry {
  text: string;
  english: boolean;
}

export interface Weights {
  /** The embedder's share against the words', and the reranker's against both. */
  embedder: number;
  reranker: number;
  /** How many entries the reranker reads. */
  shortlist: number;
  /** How many standard deviations above the rest a cosine must be to count in full. */
  deviations: number;
}

export interface FusionJob {
  query: string;
  entries: readonly Entry[];
  /** By entry, from 0 to 1. */
  lexical: Float32Array;
  weights: Weights;
  /** The vectors of the entries that this model reads, in order. */
  vectors(embedder: Embedder, dimensions: number): Promise<Float32Array>;
}

// Below this cosine, texts have nothing to do with each other under any model.
export const UNRELATED = 0.15;
// When no cosine is this far above the usual one, the best is not much of a find.
const CLEAR_LEAD = 0.05;
// With a smaller share a reranker could only break ties, which is not worth the time that it takes.
const LEAST_SAY = 0.02;

export function readBy(model: Embedder | Reranker, entries: readonly Entry[]): readonly Entry[] {
  return model.multilingual ? entries : entries.filter(({ english }) => english);
}

/**
 * Scores from 0 to 1 by words and meaning together, or nothing if no model could read the question and an entry.
 * An entry in a language that a model does not know is scored by its words in that model's place.
 */
export async function fuse(job: FusionJob, models: Models): Promise<Float32Array | undefined> {
  const { entries, lexical, weights } = job;
  const query = forModel(job.query);
  const asksInEnglish = mayBeEnglish(query);
  const usable = <Model extends Embedder | Reranker>(model: Model | undefined) =>
    (model?.multilingual ? entries.length > 0 : asksInEnglish && entries.some(({ english }) => english))
      ? model
      : undefined;
  const [embedder, reranker] = [usable(models.embedder), usable(models.reranker)];
  if (!embedder && !reranker) return undefined;

  const scores = lexical.slice();
  if (embedder) {
    const asked = (await embedQuestion(embedder, query, models.signal)) ?? new Float32Array(1);
    const meaning = standingOut(similarities(asked, await job.vectors(embedder, asked.length)), weights.deviations);
    for (let at = 0, row = 0; at < entries.length; at++) {
      if (embedder.multilingual || entries[at]?.english) scores[at] = mix(scores[at], meaning[row++], weights.embedder);
    }
  }
  if (reranker && weights.reranker >= LEAST_SAY) await rerankBest(reranker, query, job, scores, models.signal);
  return scores;
}

/** Models differ in the cosines that they give, so these are laid between the usual one, at 0, and the best. */
function standingOut(cosines: Float32Array, deviations: number): Float32Array {
  let best = -1;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < cosines.length; at++) {
    const cosine = cosines[at] ?? 0;
    squares += cosine * cosine;
    best = Math.max(best, cosine);
    sum += cosine;
  }
  // One unrelated text is counted in, so that among a few entries the mean is not mostly the best one's own.
  const usual = Math.max(UNRELATED, (sum + UNRELATED) / (cosines.length + 1));
  const deviation = Math.sqrt(Math.max(0, squares / cosines.length - (sum / cosines.length) ** 2));
  const lead = Math.max(best - usual, deviations * deviation, CLEAR_LEAD);
  for (let at = 0; at < cosines.length; at++) cosines[at] = Math.max(0, ((cosines[at] ?? 0) - usual) / lead);
  return cosines;
}

/** Reorders the shortlist within the range of scores that it had, so that it stays ahead of the rest. */
async function rerankBest(
  reranker: Reranker,
  query: string,
  job: FusionJob,
  scores: Float32Array,
  signal?: AbortSignal,
) {
  const { entries, weights } = job;
  const shortlist = bestOf(scores, weights.shortlist).filter((at) => reranker.multilingual || entries[at]?.english);
  if (shortlist.length < 2) return;
  const texts = shortlist.map((at) => entries[at]?.text ?? "");
  const verdicts = await rerank(reranker, query, texts, signal);
  const [worst, best] = [Math.min(...verdicts), Math.max(...verdicts)];
  if (worst === best) return;
  const before = shortlist.map((at) => scores[at] ?? 0);
  const [low, high] = [Math.min(...before), Math.max(...before)];
  // Entries that were tied still need room to be told apart.
  const floor = Math.min(low, high * 0.9);
  shortlist.forEach((at, place) => {
    const share = ((verdicts[place] ?? worst) - worst) / (best - worst);
    scores[at] = mix(scores[at], floor + (high - floor) * share, weights.reranker);
  });
}

function mix(first = 0, second = 0, secondShare: number): number {
  return (1 - secondShare) * first + secondShare * second;
}
