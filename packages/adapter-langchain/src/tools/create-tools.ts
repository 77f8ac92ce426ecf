import type { StructuredTool } from "@langchain/core/tools";
import type { Agent, ToolProvider } from "@pystreammcp/core";
import { readsSources } from "@pystreammcp/core/internal/adapters";
import { createOperations, queryOperation } from "@pystreammcp/core/internal/operations";
import type { ScopeOptions } from "../config.ts";
import type { SearchInput } from "../search.ts";
import { isShared, OperationTool, type OperationToolParams, sharedTool } from "./operation-tool.ts";

export interface CreateToolsOptions extends ScopeOptions, SearchInput {
  /** Adds the tools that find, call and read this provider's tools. */
  provider?: ToolProvider;
}

/** Query, discover, optimize, expand and, if the agent can run it, SQL, under their MCP names. A failure is a result that the model can read. */
export function createTools(agent: Agent, { provider, scope, ...search }: CreateToolsOptions = {}): StructuredTool[] {
  return createOperations(agent, { provider }).map((operation) =>
    isShared(operation.name)
      ? sharedTool(agent, operation, scope)
      : new OperationTool(operation, { scope }, readsSources(operation) ? search : undefined),
  );
}

export interface PyStreamMCPToolInput extends OperationToolParams, SearchInput {
  agent: Agent;
  /** Default "pystreammcp_query". */
  name?: string;
  /** Say what the agent's sources hold, so that the model knows when to search them. */
  description?: string;
}

/** The query tool alone: searches an agent's sources and returns cited passages. */
export class PyStreamMCPTool extends OperationTool {
  static override lc_name() {
    return "PyStreamMCPTool";
  }

  constructor({ agent, name, description, sources, filter, history, rewrite, ...params }: PyStreamMCPToolInput) {
    const query = queryOperation(agent);
    const search = { sources, filter, history, rewrite };
    super({ ...query, name: name ?? query.name, description: description ?? query.description }, params, search);
  }
}
