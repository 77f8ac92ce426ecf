import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { Embedder } from "@pystreammcp/core";
import { type EmbedderOptions, frameworkEmbedder } from "@pystreammcp/core/internal/adapters";

/** LangChain embeddings as the `embedder` of an agent, a registry or a tool index. */
export function toEmbedder(embeddings: EmbeddingsInterface, options: EmbedderOptions = {}): Embedder {
  return frameworkEmbedder(embeddings, options, (texts, { kind }) =>
    kind === "query"
      ? Promise.all(texts.map((text) => embeddings.embedQuery(text)))
      : embeddings.embedDocuments([...texts]),
  );
}
