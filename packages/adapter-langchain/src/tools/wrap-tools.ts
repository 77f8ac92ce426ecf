import type { ClientTool, StructuredTool } from "@langchain/core/tools";
import { type Agent, PyStreamMCPError } from "@pystreammcp/core";
import { boundTool } from "./bound-tool.ts";
import { FittedTool } from "./fitted-tool.ts";
import { handleTools, isShared, OperationTool } from "./operation-tool.ts";
import { requireBudgets, type WrapToolsOptions } from "./policy.ts";

/**
 * The same tools with their results fitted to a budget, and `pystreammcp_expand` for reading what was cut. Each gains
 * an optional `result_query`, which it never sees.
 */
export function wrapTools(
  agent: Agent,
  tools: readonly ClientTool[],
  options: WrapToolsOptions = {},
): StructuredTool[] {
  requireOptions(tools, options);
  const wrapped = tools.map((tool) => {
    if (!(tool instanceof OperationTool)) return new FittedTool(agent, tool, options);
    return isShared(tool.name) ? tool : boundTool(agent, tool, options);
  });
  const missing = handleTools(agent, options.scope).filter((own) => tools.every(({ name }) => name !== own.name));
  return [...wrapped, ...missing];
}

export function requireOptions(tools: readonly ClientTool[], options: WrapToolsOptions): void {
  requireBudgets(options);
  const unknown = Object.keys(options.policies ?? {}).find((name) => !tools.some((tool) => tool.name === name));
  if (unknown !== undefined)
    throw new PyStreamMCPError("unknown_tool", `policies names "${unknown}", which is not among the tools.`);
}
