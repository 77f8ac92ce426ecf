import type { AgentOptions } from "@pystreammcp/core";
import { type BudgetOptions, DEFAULT_MAX_TOKENS } from "@pystreammcp/core/internal";

/** The budget that an agent with these options would fit to, without loading one. */
export function budgetOf(
  options: Pick<AgentOptions, "maxTokens" | "maxTokensCeiling" | "tokenizer" | "safetyMargin">,
): BudgetOptions {
  const { maxTokens = DEFAULT_MAX_TOKENS, maxTokensCeiling = maxTokens, tokenizer, safetyMargin } = options;
  return { maxTokens: Math.min(maxTokens, maxTokensCeiling), tokenizer, safetyMargin };
}
