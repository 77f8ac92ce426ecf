import type { Embedder } from "@pystreammcp/core";
import { type EmbedderOptions, frameworkEmbedder } from "@pystreammcp/core/internal/adapters";
import { type EmbeddingModel, embedMany } from "ai";

/** An AI SDK embedding model as the `embedder` of an agent, a registry or a tool index. */
export function toEmbedder(model: EmbeddingModel, options: EmbedderOptions = {}): Embedder {
  const { id = typeof model === "string" ? model : `${model.provider}/${model.modelId}` } = options;
  return frameworkEmbedder({}, { ...options, id }, async (texts, { signal }) => {
    const { embeddings } = await embedMany({ model, values: [...texts], abortSignal: signal });
    return embeddings;
  });
}
