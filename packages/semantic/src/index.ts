export type { DownloadProgress } from "./hub.ts";
export { type LocalEmbedderOptions, localEmbedder } from "./local-embedder.ts";
export type { LocalModelOptions } from "./local-model.ts";
export { localReranker } from "./local-reranker.ts";
