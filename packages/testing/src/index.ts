export type { MockMcpEndpoint, MockMcpHttpOptions } from "./mcp/http.ts";
export type { MockMcpCall, MockMcpCancellation, MockMcpMessage, MockMcpStart } from "./mcp/journal.ts";
export { MockMcpServer } from "./mcp/mock-mcp-server.ts";
export type { MockMcpReply, MockMcpScript, MockMcpTool } from "./mcp/script.ts";
export { ContextWindowExceededError, MalformedModelResponseError, RateLimitError } from "./mocks/errors.ts";
export { FailingAdapter, MockAdapter, type MockAdapterCall, type MockAdapterOptions } from "./mocks/mock-adapter.ts";
export {
  FailingAgent,
  type FailingAgentOptions,
  MockAgent,
  type MockAgentCall,
  type MockAgentOptions,
} from "./mocks/mock-agent.ts";
export { mockEmbedding } from "./mocks/mock-embedding.ts";
export { FailingSource, type MockAnswer, MockSource, type MockSourceOptions } from "./mocks/mock-source.ts";
export type { FailureOptions } from "./mocks/turns.ts";
export {
  type ModelReply,
  type ModelRequest,
  type ModelScript,
  type ScriptedModel,
  startScriptedModel,
} from "./model/scripted-model.ts";
export { embedderSuite, rerankerSuite } from "./suites/model-suites.ts";
export { sharedStoreSuite } from "./suites/shared-store-suite.ts";
export { sourceSuite } from "./suites/source-suite.ts";
export { type StoreSuiteOptions, storeSuite } from "./suites/store-suite.ts";
export type { SuiteCase, SuiteContext, SuiteFactory } from "./suites/suite.ts";
export { type Surface, type SurfaceSuiteOptions, surfaceSuite } from "./suites/surface-suite.ts";
export { tokenizerSuite } from "./suites/tokenizer-suite.ts";
export { toolProviderSuite } from "./suites/tool-provider-suite.ts";
