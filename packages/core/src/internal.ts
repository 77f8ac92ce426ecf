// Shared with the other PyStreamMCP packages. Not for applications.
// A server loads this before it can list its tools, so nothing here imports the ranking or cutting code outright.

export { boundOperation, readsSources, type SearchBounds } from "./adapters/bound-operations.ts";
export { type CitedPassage, chunkPlace, citedContexts, citedPassage, spanOf } from "./adapters/citations.ts";
export { type EmbedderOptions, frameworkEmbedder } from "./adapters/framework-embedder.ts";
export { fitHistory, type HistoryEntry } from "./adapters/history.ts";
export { retrieve } from "./adapters/retrieve.ts";
export { narrowSearch, parseSearch, type SearchOptions, searchKey } from "./adapters/search-options.ts";
export { allowsNothing, type FilteredBy, passingDocuments, requireFieldNames } from "./adapters/store-filter.ts";
export { annotationsOf, fitToolError, type WrappedToolPolicy } from "./adapters/wrapped-tools.ts";
export type { JobName, Jobs } from "./agent/jobs.ts";
export { loadJobs, type Offload, setOffload } from "./agent/offload.ts";
export { documentsSchema } from "./agent/source-cache.ts";
export { callFitted, callTool, toolArguments, wrongArguments } from "./call/call-tool.ts";
export { failure, invalidArguments, OperationFailure } from "./call/failures.ts";
export { budgetOf, fitForModel, fitToolText, namesFile, resultText } from "./call/fit.ts";
export { guardCall, isMarkersKey, noteMarkers } from "./call/guard.ts";
export {
  fromToolResult,
  type KeptRanges,
  type Outcome,
  RESULT_KEY,
  toToolResult,
  warningsToWire,
} from "./call/outcome.ts";
export { chain, type Run, runCall, type Stage } from "./call/pipeline.ts";
export { cascadedArguments, fillReferences, MOST_STEPS, referredSteps } from "./call/references.ts";
export { FilterRefused, isPlainCondition, matchesFilter, requireApplicable } from "./discovery/filter.ts";
export { messageOf, PyStreamMCPError, requireInteger } from "./errors.ts";
export { DEFAULT_MAX_TOKENS, DEFAULT_MAX_TOKENS_WITHOUT_QUERY, MAX_INPUT_LENGTH } from "./limits.ts";
export { noteOnSpan, registeredTracer, runInSpan, spanOfStage } from "./open-telemetry.ts";
export {
  discoverOperation,
  expandOperation,
  maxTokens,
  optimizeOperation,
  type QueryCall,
  queryOperation,
  question,
} from "./operations/agent-operations.ts";
export { takesBudget, withinBudget } from "./operations/budget-argument.ts";
export { createOperations, handleOperations } from "./operations/create-operations.ts";
export {
  defineOperation,
  nonEmptyText,
  type Operation,
  toObjectSchema,
  wholeNumber,
  withoutNulls,
} from "./operations/operation.ts";
export { operationTools } from "./operations/operation-tools.ts";
export { expandOutcome, optimizeOutcome, queryOutcome } from "./operations/outcomes.ts";
export { selectionFields } from "./operations/query-selection.ts";
export { rowLimits, sqlOperation, sqlOutput, sqlToWire } from "./operations/sql-operation.ts";
export {
  CALL_TOOL,
  CALL_TOOL_DESCRIPTION,
  FIND_TOOLS,
  findToolsOperation,
  toolCallInput,
  toolOperations,
} from "./operations/tool-operations.ts";
export {
  callToolOutput,
  discoverOutput,
  expandOutput,
  findToolsOutput,
  optimizeOutput,
  planToWire,
  queryOutput,
} from "./operations/wire.ts";
export { EXPAND_TOOL, handleNote, SQL_TOOL } from "./optimize/render/markers.ts";
export { STRATEGIES } from "./optimize/strategy.ts";
export { GOALS } from "./planning/goals.ts";
export { INTENTS } from "./planning/intents.ts";
export { resolvePolicy } from "./planning/policy.ts";
export { requireModels } from "./ranking/models.ts";
export { isRecord } from "./records.ts";
export { endsIncomplete, fitRows, requireRunner, rowsToFetch } from "./sql/answer.ts";
export { quoted } from "./sql/table-text.ts";
export { hashText, loadOriginal, saveOriginal } from "./store/originals.ts";
export { checkAdditions, checkAdmit, checkAppend } from "./store/shared-store.ts";
export { DEFAULT_MAX_AGE_MS, scopedKey } from "./store/store.ts";
export { symbolQuestionIn } from "./symbols/question.ts";
export {
  type BudgetOptions,
  fitsBudget,
  mostThatFit,
  resolveBudget,
  spendableTokens,
  surelyFits,
} from "./tokens/budget.ts";
export { estimateTokens } from "./tokens/estimate.ts";
export { catalogCache, ToolCatalog } from "./tools/catalog.ts";
export { combineTools, lookUp } from "./tools/combine-tools.ts";
export { allowedToolsFilter, isAllowedTool, matchesPattern, refusedTool } from "./tools/name-patterns.ts";
export { outputText } from "./tools/output-text.ts";
export { type QueryArgument, queryArgumentFor } from "./tools/query-argument.ts";
export { isNote, noteBlock, withoutNotes } from "./tools/result-notes.ts";
export { signatureOf } from "./tools/signature.ts";
export { type StageFacts, setTracer, type Tracer, traced } from "./trace.ts";
export { untilAborted } from "./until-aborted.ts";
