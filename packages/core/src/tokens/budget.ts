import { PyStreamMCPError, requireInteger } from "../errors.ts";
import { DEFAULT_MAX_TOKENS } from "../limits.ts";
import { type Encoding, loadTokenizer, type Tokenizer, type TokenizerOptions } from "./tokenizer.ts";

export interface BudgetOptions extends TokenizerOptions {
  /** The most tokens that the model will read, with markers, citations and handle. Default 2000. */
  maxTokens?: number;
  /**
   * The share of `maxTokens` to leave unused, from 0 (the default) to 0.9. Claude and Gemini publish no tokenizer
   * and may count more tokens than the built-in encodings do; a margin keeps their count within the budget too.
   */
  safetyMargin?: number;
}

export interface Budget extends Tokenizer {
  /** As the caller gave it, for error messages. */
  maxTokens: number;
  /** What may be spent, after the safety margin. */
  limit: number;
  /** Absent for the host's own tokenizer. */
  encoding?: Encoding;
}

export function spendableTokens({ maxTokens = DEFAULT_MAX_TOKENS, safetyMargin = 0 }: BudgetOptions): number {
  requireInteger("maxTokens", maxTokens, 1);
  if (!(safetyMargin >= 0 && safetyMargin <= 0.9)) {
    throw new PyStreamMCPError("invalid_argument", `safetyMargin must be from 0 to 0.9; got ${safetyMargin}.`);
  }
  return Math.floor(maxTokens * (1 - safetyMargin));
}

export async function resolveBudget(options: BudgetOptions): Promise<Budget> {
  const limit = spendableTokens(options);
  const { tokenizer = "o200k_base", maxTokens = DEFAULT_MAX_TOKENS } = options;
  const { count } = await loadTokenizer(tokenizer);
  return { count, limit, maxTokens, ...(typeof tokenizer === "string" && { encoding: tokenizer }) };
}

/** Needs no tokenizer: a built-in encoding's token is at least one byte, and a UTF-16 unit at most three. */
export function surelyFits(text: string, options: BudgetOptions): boolean {
  const limit = spendableTokens(options);
  if (typeof options.tokenizer === "object" || text.length > limit) return false;
  return text.length * 3 <= limit || new TextEncoder().encode(text).length <= limit;
}

export async function fitsBudget(text: string, options: BudgetOptions): Promise<boolean> {
  if (surelyFits(text, options)) return true;
  const budget = await resolveBudget(options);
  return budget.count(text) <= budget.limit;
}

export function budgetTooSmall(budget: Budget, needed: number): PyStreamMCPError {
  const margin = budget.limit < budget.maxTokens ? ` (${budget.limit} after the safety margin)` : "";
  return new PyStreamMCPError(
    "budget_too_small",
    `A budget of ${budget.maxTokens} tokens${margin} is too small: marking what is left out takes ${needed}. Raise it.`,
  );
}

/** The most of `total` items for which `write` stays within the budget. Fewer items must not write longer. */
export async function mostThatFit(
  total: number,
  write: (count: number) => string,
  options: BudgetOptions,
): Promise<number> {
  const budget = await resolveBudget(options);
  const fits = (count: number) => budget.count(write(count)) <= budget.limit;
  if (fits(total)) return total;
  if (!fits(0)) throw budgetTooSmall(budget, budget.count(write(0)));
  let low = 0;
  for (let high = total; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
