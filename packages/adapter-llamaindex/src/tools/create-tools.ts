import type { Agent, CallOptions, ToolProvider } from "@pystreammcp/core";
import { boundOperation } from "@pystreammcp/core/internal/adapters";
import { resultText } from "@pystreammcp/core/internal/calls";
import { createOperations } from "@pystreammcp/core/internal/operations";
import { type SearchInput, searchOf } from "../retrieval/search.ts";
import { operationTool, type Tool } from "./operation-tool.ts";
import { printedAgent } from "./printed-agent.ts";

export interface CreateToolsOptions extends CallOptions, SearchInput {
  /** Adds tools that find, call and read this provider's tools. */
  provider?: ToolProvider;
}

/** Query, discover, optimize, expand and, if the agent can run it, SQL, under their MCP names. */
export function createTools(agent: Agent, options: CreateToolsOptions = {}): Tool[] {
  const { provider, scope, signal } = options;
  const operations = createOperations(() => printedAgent(agent), {
    provider: provider && textOnly(provider),
    sql: agent.sqlRunner !== undefined,
  });
  return operations.map((operation) =>
    operationTool(
      boundOperation(operation, () => searchOf(options)),
      { scope, signal },
    ),
  );
}

/** LlamaIndex shows a model only text. An image becomes its mark before fitting, so that the mark is counted too. */
function textOnly(provider: ToolProvider): ToolProvider {
  return {
    list: (options) => provider.list(options),
    get: provider.get?.bind(provider),
    notes: provider.notes?.bind(provider),
    async call(name, args, options) {
      const result = await provider.call(name, args, options);
      const content = result.content.map((block) => ({
        type: "text" as const,
        text: resultText({ content: [block] }),
      }));
      return { ...result, content };
    },
  };
}
