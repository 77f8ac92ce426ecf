import type { Embedder, Reranker } from "@pystreammcp/core";

/** Works out only the texts that `known` lacks under this prefix. */
async function recall<Value>(
  known: Map<string, Value>,
  prefix: string,
  texts: readonly string[],
  compute: (missing: string[]) => Promise<ArrayLike<Value>>,
): Promise<Value[]> {
  const keyOf = (text: string) => `${prefix}\0${text}`;
  const missing = [...new Set(texts)].filter((text) => !known.has(keyOf(text)));
  const values = missing.length > 0 ? await compute(missing) : [];
  const computed = new Map(missing.map((text, at) => [text, values[at]]));
  return texts.map((text) => {
    const value = known.get(keyOf(text)) ?? computed.get(text);
    if (value === undefined) throw new Error("A model returned fewer results than it was given texts.");
    known.set(keyOf(text), value);
    return value;
  });
}

/** Embeds no text twice. A store would save the same work, but its handles would change the markers. */
export function rememberingEmbedder(embedder: Embedder): Embedder {
  const known = new Map<string, ArrayLike<number>>();
  return {
    ...embedder,
    embed: (texts, options) => recall(known, options.kind, texts, (missing) => embedder.embed(missing, options)),
  };
}

/** Scores no text twice for one question. */
export function rememberingReranker(reranker: Reranker): Reranker {
  const known = new Map<string, number>();
  return {
    ...reranker,
    rerank: (query, texts, options) =>
      recall(known, query, texts, (missing) => reranker.rerank(query, missing, options)),
  };
}
