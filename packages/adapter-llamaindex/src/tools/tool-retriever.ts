import type { Agent, CallOptions, ProvidedTool, ToolProvider } from "@pystreammcp/core";
import { isRecord, requireInteger } from "@pystreammcp/core/internal";
import { annotationsOf } from "@pystreammcp/core/internal/adapters";
import { outputText, ToolCatalog } from "@pystreammcp/core/internal/calls";
import {
  CALL_TOOL,
  FIND_TOOLS,
  type Operation,
  toolOperations,
  withinBudget,
} from "@pystreammcp/core/internal/operations";
import { type BaseToolWithCall, extractText, type MessageContent, prettifyError } from "llamaindex";
import { operationTool, type Tool } from "./operation-tool.ts";
import { printedAgent } from "./printed-agent.ts";
import { readOutput } from "./tool-output.ts";
import { checkOptions, handleTools, policyOf, requireNames, type WrapToolsOptions, wrapTool } from "./wrap-tools.ts";

export interface PyStreamMCPToolRetrieverOptions extends WrapToolsOptions {
  agent: Agent;
  tools: readonly BaseToolWithCall[];
  /** The names of tools that the model always sees. */
  keep?: readonly string[];
  /**
   * Also lists up to this many tools that match the user's message. That saves a step, but the list then changes from
   * turn to turn, which loses the provider's prompt cache. Default 0.
   */
  select?: number;
}

type Catalog = ToolCatalog<ProvidedTool & { tool: BaseToolWithCall }>;

/** Puts any number of tools behind three: find, call and expand. */
export class PyStreamMCPToolRetriever {
  readonly #options: PyStreamMCPToolRetrieverOptions;
  readonly #catalog: Catalog;
  readonly #operations: Operation[];

  constructor(options: PyStreamMCPToolRetrieverOptions) {
    const { agent, tools, keep = [], select = 0 } = options;
    requireInteger("select", select, 0);
    checkOptions(tools, options);
    requireNames("keep", keep, tools);
    this.#options = options;
    this.#catalog = new ToolCatalog(
      tools.map((tool) => {
        const { name, description, parameters } = tool.metadata;
        const policy = policyOf(name, options);
        const annotations = annotationsOf(policy, tool.metadata);
        return { name, description, inputSchema: parameters, annotations, policy, tool };
      }),
    );
    // The read tool is left out: LlamaIndex has no approvals that it could spare a user.
    this.#operations = toolOperations(() => printedAgent(agent), providerOf(this.#catalog)).filter(
      ({ name }) => name === FIND_TOOLS || name === CALL_TOOL,
    );
  }

  /** The tools for one user turn. Without `select` they are the same for every message. */
  async retrieve(message: MessageContent = "", call: CallOptions = {}): Promise<Tool[]> {
    const { agent, keep = [], select: limit = 0 } = this.#options;
    const { scope = this.#options.scope, signal = this.#options.signal } = call;
    const options = { ...this.#options, scope, signal };
    const query = extractText(message);
    const kept = await Promise.all(keep.map((name) => this.#catalog.get(name)));
    const selected =
      limit > 0 && query.trim() ? await this.#catalog.search(query, { ...agent.models, limit, signal }) : [];
    return [
      ...this.#operations.map((operation) =>
        operation.name === CALL_TOOL
          ? operationTool(this.#bound(operation), options)
          : operationTool(operation, options, options.maxTokens),
      ),
      ...handleTools(agent, options),
      ...[...new Set([...kept, ...selected])].map(({ tool }) => wrapTool(agent, tool, options)),
    ];
  }

  /** With `maxTokens` set, a call can ask for less than its target's budget, and not for more. */
  #bound(operation: Operation): Operation {
    if (this.#options.maxTokens === undefined) return operation;
    const lowered = (args: unknown) =>
      isRecord(args) && args.max_tokens ? withinBudget(args, this.#budgetOf(args.name)) : args;
    return { ...operation, run: (args, call) => operation.run(lowered(args), call) };
  }

  #budgetOf(name: unknown): number | undefined {
    return policyOf(String(name), this.#options).maxTokens ?? this.#options.maxTokens;
  }
}

function providerOf(catalog: Catalog): ToolProvider {
  return {
    list: async () => catalog.tools,
    async call(name, args, { signal } = {}) {
      const { tool } = await catalog.get(name);
      signal?.throwIfAborted();
      try {
        return { content: [{ type: "text", text: outputText(await readOutput(await tool.call(args), signal)) }] };
      } catch (error) {
        signal?.throwIfAborted();
        return { content: [{ type: "text", text: prettifyError(error) }], isError: true };
      }
    },
  };
}
