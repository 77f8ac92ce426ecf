import { type StageFacts, tracedSteps } from "../trace.ts";
import type { QueryEvent, QueryResult } from "./types.ts";

type Steps = AsyncGenerator<QueryEvent, QueryResult>;

/** Makes a query's steps one stage, inside which its plan, sources and fit run. */
export function tracedQuery(agent: string, steps: Steps): Steps {
  return tracedSteps("query", { agent }, steps, figuresOf);
}

function figuresOf(result: QueryResult): StageFacts {
  const codes = new Set(result.warnings.map(({ code }) => code));
  return {
    documents: result.documents.length,
    passages: result.contexts.length,
    budget_tokens: result.plan.budgetTokens,
    baseline_tokens: result.baselineTokens,
    optimized_tokens: result.optimizedTokens,
    confidence: result.confidence,
    warnings: codes.size > 0 ? [...codes].join(",") : undefined,
  };
}
