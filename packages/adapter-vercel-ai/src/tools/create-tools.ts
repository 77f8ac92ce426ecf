import type { Agent, ToolProvider } from "@pystreammcp/core";
import { boundOperation, type SearchBounds, type SearchOptions } from "@pystreammcp/core/internal/adapters";
import { createOperations } from "@pystreammcp/core/internal/operations";
import { type OperationTool, operationTool } from "./operation-tool.ts";

export interface CreateToolsOptions extends SearchOptions {
  /** Adds the find, call and read tools, which reach this provider's tools. */
  provider?: ToolProvider;
  /** The end user or client. It reaches the sources, and partitions handles and caches. */
  scope?: string;
}

/** The agent's query, discover, optimize and expand operations as a `ToolSet`, under their MCP names. */
export function createTools(
  agent: Agent,
  { provider, scope, sources, filter, history, rewrite }: CreateToolsOptions = {},
): Record<string, OperationTool> {
  const search: SearchBounds = () => ({ sources, filter, history, rewrite });
  const operations = createOperations(agent, { provider }).map((operation) => boundOperation(operation, search));
  return Object.fromEntries(operations.map((operation) => [operation.name, operationTool(operation, scope)]));
}
