import type { Reranker } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { LocalModel, type LocalModelOptions } from "./local-model.ts";

/** A cross-encoder `Reranker` that runs on this machine. Default model: cross-encoder/ms-marco-MiniLM-L6-v2. */
export function localReranker(options: LocalModelOptions = {}): Reranker {
  const model = new LocalModel("cross-encoder/ms-marco-MiniLM-L6-v2", options);
  return {
    id: model.id,
    multilingual: model.multilingual,
    rerank: async (query, texts, { signal }) => {
      if (typeof query !== "string") throw new PyStreamMCPError("invalid_argument", "query must be a string.");
      const rows = await model.run({ kind: "rerank", query }, texts, signal);
      return rows.flatMap((score) => [...score]);
    },
  };
}
