import type { Embedder } from "@pystreammcp/core";
import { type EmbedderOptions, frameworkEmbedder } from "@pystreammcp/core/internal/adapters";
import type { BaseEmbedding } from "llamaindex";

/** A LlamaIndex embedding model as the `embedder` of an agent, a registry or a tool index. */
export function toEmbedder(model: BaseEmbedding, options: EmbedderOptions = {}): Embedder {
  const ofQuery = async (text: string) => (await model.getQueryEmbedding({ type: "text", text })) ?? [];
  return frameworkEmbedder(model, options, (texts, { kind }) =>
    kind === "query" ? Promise.all(texts.map(ofQuery)) : model.getTextEmbeddingsBatch([...texts]),
  );
}
