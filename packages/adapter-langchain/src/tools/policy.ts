import type { ResultPolicy } from "@pystreammcp/core";
import { requireInteger } from "@pystreammcp/core/internal";
import type { WrappedToolPolicy } from "@pystreammcp/core/internal/adapters";
import type { ScopeOptions } from "../config.ts";

export interface WrapToolsOptions extends ScopeOptions, Omit<ResultPolicy, "passthrough"> {
  /** Settings for single tools, by name. A tool with `returnDirect` answers the user, so its default is `passthrough`. */
  policies?: Record<string, WrappedToolPolicy>;
}

/** Checked up front, because a wrong budget would otherwise fail a call after its tool has run. */
export function requireBudgets(options: WrapToolsOptions): void {
  for (const policy of [options, ...Object.values(options.policies ?? {})])
    for (const key of ["maxTokens", "maxTokensWithoutQuery"] as const)
      if (policy[key] !== undefined) requireInteger(key, policy[key], 1);
}

export function policyFor(name: string, options: WrapToolsOptions): WrappedToolPolicy {
  const { maxTokens, maxTokensWithoutQuery, storeOriginals, policies } = options;
  return { maxTokens, maxTokensWithoutQuery, storeOriginals, ...policies?.[name] };
}
