import type { Embedder, Models } from "../ranking/models.ts";
import { SENTENCE_END } from "../ranking/term-index.ts";
import { ITEM_WEIGHTS as WEIGHTS } from "../ranking/weights.ts";
import { embed, forModel } from "./call-model.ts";
import { type Entry, UNRELATED } from "./fusion.ts";
import { mayBeEnglish } from "./language.ts";
import { similarities, vectorsOf } from "./vectors.ts";

/** What the models read of a tool or source: all of it, and its name alone. */
export interface ItemEntry extends Entry {
  name: Entry;
}

// Each costs a call of the model and a pass over all vectors.
const MOST_SENTENCES = 8;

export function canRead(embedder: Embedder, { english, name }: ItemEntry): boolean {
  return embedder.multilingual || english || name.english;
}

/**
 * A row for each entry. A long description drowns the name, so that is embedded apart and mixed in. Of an entry that
 * the model can read only in part, that part stands for the whole.
 */
export async function itemVectors(
  embedder: Embedder,
  entries: readonly ItemEntry[],
  dimensions: number,
  models: Models,
): Promise<Float32Array> {
  const readable = (entry: Entry, other: Entry) => (embedder.multilingual || entry.english ? entry : other).text;
  const pairs = entries.map((entry) => [readable(entry, entry.name), readable(entry.name, entry)]);
  const rows = new Map([...new Set(pairs.flat())].map((text, row) => [text, row]));
  const vectors = await vectorsOf(embedder, [...rows.keys()], dimensions, models);
  const matrix = new Float32Array(entries.length * dimensions);
  pairs.forEach((texts, row) => {
    const [whole = 0, name = 0] = texts.map((text) => (rows.get(text) ?? 0) * dimensions);
    for (let at = 0; at < dimensions; at++) {
      matrix[row * dimensions + at] =
        (1 - WEIGHTS.nameMeaning) * (vectors[whole + at] ?? 0) + WEIGHTS.nameMeaning * (vectors[name + at] ?? 0);
    }
  });
  return matrix;
}

/** The vectors of a request's sentences, if it has several. */
export async function embedSentences(embedder: Embedder, query: string, dimensions: number, signal?: AbortSignal) {
  const sentences = query
    .split(SENTENCE_END, MOST_SENTENCES)
    .map((sentence) => forModel(sentence))
    .filter((sentence) => /\p{L}/u.test(sentence) && (embedder.multilingual || mayBeEnglish(sentence)));
  return sentences.length > 1 ? embed(embedder, sentences, { kind: "query", signal, dimensions }) : [];
}

/** How far each row's cosine is above the usual one. Sentences count as they do in the ranking by words. */
export function closeness(whole: Float32Array, sentences: Float32Array[], matrix: Float32Array): Float32Array {
  const { leads, top } = leadsOf(whole, matrix);
  if (sentences.length === 0) return leads;
  const best = new Float32Array(leads.length);
  for (const sentence of sentences) {
    const own = leadsOf(sentence, matrix);
    if (own.top === 0) continue;
    const lift = top > 0 ? Math.sqrt(top / own.top) : 1;
    for (let at = 0; at < best.length; at++) best[at] = Math.max(best[at] ?? 0, lift * (own.leads[at] ?? 0));
  }
  return leads.map((lead, at) => (1 - WEIGHTS.sentence) * lead + WEIGHTS.sentence * (best[at] ?? 0));
}

function leadsOf(query: Float32Array, matrix: Float32Array): { leads: Float32Array; top: number } {
  const leads = similarities(query, matrix);
  // One unrelated text is counted in, so that among a few entries the mean is not mostly the best one's own.
  let sum = UNRELATED;
  for (let at = 0; at < leads.length; at++) sum += leads[at] ?? 0;
  const usual = sum / (leads.length + 1);
  let top = 0;
  for (let at = 0; at < leads.length; at++) {
    const cosine = leads[at] ?? 0;
    const lead = cosine > UNRELATED ? Math.max(0, cosine - usual) : 0;
    leads[at] = lead;
    if (lead > top) top = lead;
  }
  return { leads, top };
}
