import { messageOf, PyStreamMCPError } from "../errors.ts";
import type { Embedder, Models, Reranker } from "../ranking/models.ts";
import { untilAborted } from "../until-aborted.ts";
import { mayBeEnglish } from "./language.ts";

/** Models read a few hundred tokens at most, and hosted ones refuse more. */
const LONGEST_TEXT = 1000;

export function forModel(text: string, length = LONGEST_TEXT): string {
  return text
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, length)
    .toWellFormed();
}

/** Vectors of length 1, so that a dot product is a cosine. */
export function embed(
  embedder: Embedder,
  texts: readonly string[],
  options: Parameters<Embedder["embed"]>[1] & { dimensions?: number },
): Promise<Float32Array[]> {
  const { kind, signal, dimensions } = options;
  return guarded(`Embedder "${embedder.id}"`, signal, async () => {
    const vectors = await embedder.embed(texts, { kind, signal });
    if (vectors?.length !== texts.length)
      throw new Error(`it gave ${vectors?.length} vectors for ${texts.length} texts.`);
    return vectors.map((given) => {
      const vector = Float32Array.from(given);
      if (vector.length !== (dimensions ?? vector.length))
        throw new Error(`it gave vectors of ${dimensions} and of ${vector.length} numbers.`);
      const norm = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
      if (vector.length === 0 || !Number.isFinite(norm))
        throw new Error("it gave a vector that is empty or not finite.");
      return norm === 0 ? vector : vector.map((value) => value / norm);
    });
  });
}

/** The plan, each source and the ranking all need the same question's vector, one after the other. */
const lastQuestions = new WeakMap<Embedder, { key: string; vector: Float32Array }>();

/** Nothing comes back for a question in a language that the model does not know. */
export async function embedQuestion(embedder: Embedder, question: string, signal: AbortSignal | undefined) {
  const text = forModel(question);
  if (!embedder.multilingual && !mayBeEnglish(text)) return undefined;
  const key = `${embedder.id}\0${text}`;
  const last = lastQuestions.get(embedder);
  if (last?.key === key) return last.vector;
  const [vector] = await embed(embedder, [text], { kind: "query", signal });
  if (vector) lastQuestions.set(embedder, { key, vector });
  return vector;
}

export function rerank(reranker: Reranker, query: string, texts: string[], signal?: AbortSignal): Promise<number[]> {
  return guarded(`Reranker "${reranker.id}"`, signal, async () => {
    const scores = Array.from(await reranker.rerank(query, texts, { signal }));
    if (scores.length === texts.length && scores.every(Number.isFinite)) return scores;
    throw new Error(`it must give one finite score for each of the ${texts.length} texts.`);
  });
}

async function guarded<Result>(name: string, signal: AbortSignal | undefined, work: () => Promise<Result>) {
  try {
    return await untilAborted(signal, work);
  } catch (cause) {
    signal?.throwIfAborted();
    if (isModelFailure(cause)) throw cause;
    throw new PyStreamMCPError("model_failed", `${name} failed: ${messageOf(cause)}`, { cause });
  }
}

export function isModelFailure(error: unknown): boolean {
  return PyStreamMCPError.isInstance(error) && ["model_failed", "model_unavailable"].includes(error.code);
}

/** Nothing comes back if a model fails and the user allowed the lexical result in that case. */
export async function unlessModelFails<Result>(models: Models, work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (cause) {
    if (!models.semanticFallback || !isModelFailure(cause)) throw cause;
    models.warn({ code: "model_failed", message: `Ranked by words alone. ${messageOf(cause)}`, cause });
    return undefined;
  }
}
