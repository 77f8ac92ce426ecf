export { Adapter, type AdapterConfig } from "./adapters/adapter.ts";
export { AdapterRegistry } from "./adapters/adapter-registry.ts";
export { Agent } from "./agent/agent.ts";
export type { AgentMetrics } from "./agent/metrics.ts";
export type { AgentOptions, QueryEvent, QueryOptions, QueryResult } from "./agent/types.ts";
export type { History, Rewrite, Turn } from "./conversation/turns.ts";
export type { Filter } from "./discovery/filter.ts";
export type { SearchContext, Source, SourceDescription, SourceDocument } from "./discovery/source.ts";
export {
  type ContentSource,
  type DiscoveredSource,
  type RegisteredSource,
  SourceRegistry,
} from "./discovery/source-registry.ts";
export { type ToolDefinition, ToolIndex, type ToolMatch } from "./discovery/tool-index.ts";
export { type ErrorCode, PyStreamMCPError } from "./errors.ts";
export type { ExpandOptions, ExpandResult } from "./optimize/expand.ts";
export { type CallOptions, type OptimizeOptions, optimize } from "./optimize/optimize.ts";
export type { Passage } from "./optimize/render/passages.ts";
export type { OptimizeResult, Technique } from "./optimize/result.ts";
export type { Strategy } from "./optimize/strategy.ts";
export type { Figures, Limits } from "./planning/figures.ts";
export type { Goal } from "./planning/goals.ts";
export type { Intent } from "./planning/intents.ts";
export type { Decision, Plan, PlannedSource } from "./planning/plan.ts";
export type { Gates } from "./planning/policy.ts";
export type { Complexity } from "./planning/question.ts";
export type { Embedder, IndexOptions, ModelOptions, Reranker } from "./ranking/models.ts";
export type { Context, FittedDocument, FittedDocuments } from "./retrieval/documents.ts";
export type { SqlAnswer, SqlOptions } from "./sql/answer.ts";
export type { SqlColumn, SqlQueryOptions, SqlResult, SqlRunner, SqlValue } from "./sql/runner.ts";
export { type KeyValueClient, KeyValueStore, type KeyValueStoreOptions } from "./store/key-value-store.ts";
export { MemoryStore, type MemoryStoreOptions } from "./store/memory-store.ts";
export type {
  Admission,
  AdmitOptions,
  AppendOptions,
  SharedStore,
  Tally,
  TallyAddition,
} from "./store/shared-store.ts";
export type { Store, StoreSpace } from "./store/store.ts";
export type { Definition, SyntaxReader } from "./syntax/definition.ts";
export { estimateTokens } from "./tokens/estimate.ts";
export { countTokens, type Encoding, type Tokenizer } from "./tokens/tokenizer.ts";
export { defineTool, type LocalTool, localTools } from "./tools/local-tools.ts";
export type {
  ContentBlock,
  ElicitationAnswer,
  ProvidedTool,
  ResultPolicy,
  ToolCallOptions,
  ToolProgress,
  ToolProvider,
  ToolResult,
} from "./tools/provider.ts";
export type { Warning, WarningCode } from "./warnings.ts";
