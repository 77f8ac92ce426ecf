export { LlamaIndexAdapter } from "./adapter.ts";
export { toEmbedder } from "./embedder.ts";
export { type HistoryBudgetOptions, withHistoryBudget } from "./history.ts";
export { PyStreamMCPPostprocessor, type PyStreamMCPPostprocessorOptions } from "./retrieval/postprocessor.ts";
export {
  type PyStreamMCPRetrieveParams,
  PyStreamMCPRetriever,
  PyStreamMCPRetriever as StreamMCPRetriever,
  type PyStreamMCPRetrieverOptions,
} from "./retrieval/retriever.ts";
export { type RetrieverSourceOptions, retrieverSource } from "./retrieval/retriever-source.ts";
export { type CreateToolsOptions, createTools } from "./tools/create-tools.ts";
export { PyStreamMCPToolRetriever, type PyStreamMCPToolRetrieverOptions } from "./tools/tool-retriever.ts";
export { type WrapToolsOptions, wrapTools } from "./tools/wrap-tools.ts";
