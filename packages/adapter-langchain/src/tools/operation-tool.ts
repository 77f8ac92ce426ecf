import { type ContentBlock, ToolMessage } from "@langchain/core/messages";
import {
  DynamicStructuredTool,
  type StructuredTool,
  type ToolParams,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import type { Agent, ContentBlock as ResultBlock } from "@pystreammcp/core";
import { EXPAND_TOOL, SQL_TOOL } from "@pystreammcp/core/internal";
import { narrowSearch } from "@pystreammcp/core/internal/adapters";
import { type Outcome, resultText } from "@pystreammcp/core/internal/calls";
import { handleOperations, type Operation } from "@pystreammcp/core/internal/operations";
import { callOptions, type ScopeOptions } from "../config.ts";
import { type SearchInput, searchOfInput, searchOfRun } from "../search.ts";
import { withHandleBudgets } from "./handle-budgets.ts";
import { override } from "./override.ts";

export type OperationToolParams = ScopeOptions & Omit<ToolParams, "responseFormat" | "verboseParsingErrors">;

/** One of core's operations as a tool. The model reads its text, and its wire fields are the message's artifact. */
export class OperationTool extends DynamicStructuredTool {
  constructor(
    { name, description, inputSchema, run }: Pick<Operation, "name" | "description" | "inputSchema" | "run">,
    { scope, ...params }: OperationToolParams,
    /** For an operation that reads the sources. A run's `configurable` may narrow it. */
    search?: SearchInput,
  ) {
    super({
      ...params,
      name,
      description,
      schema: inputSchema,
      async func(args, _run, config?: ToolRunnableConfig) {
        const narrowed = search && narrowSearch(searchOfInput(search), searchOfRun(config));
        const result = await run(args, { ...callOptions(config, scope), ...narrowed });
        const id = config?.toolCall?.id;
        return id ? toolMessage(name, id, result) : contentOf(result);
      },
    });
  }

  // An operation checks its own arguments: it takes what models send for "none" or a number, and names each wrong field.
  override call(...args: Parameters<StructuredTool["call"]>): ReturnType<StructuredTool["call"]> {
    return super.call.apply(override(this, { schema: {} }), args);
  }
}

export function toolMessage(name: string, id: string, result: Outcome): ToolMessage {
  const status = result.isError ? "error" : "success";
  return new ToolMessage({ name, tool_call_id: id, status, content: contentOf(result), artifact: result.data });
}

function contentOf({ text, toolResult }: Outcome): string | ContentBlock[] {
  const blocks = toolResult?.content ?? [];
  const media = blocks.flatMap(mediaOf);
  if (media.length === 0) return text;
  const words = resultText({ ...toolResult, content: blocks.filter((block) => mediaOf(block).length === 0) });
  return words === "" ? media : [{ type: "text", text: words }, ...media];
}

function mediaOf(block: ResultBlock): ContentBlock[] {
  if (block.type === "image" || block.type === "audio")
    return [{ type: block.type, data: block.data, mimeType: block.mimeType }];
  if (block.type !== "resource" || !("blob" in block.resource)) return [];
  const { blob, uri, mimeType = "application/octet-stream" } = block.resource;
  return [{ type: "file", data: blob, mimeType, metadata: { filename: uri } }];
}

const unscoped = new WeakMap<Agent, Map<string, OperationTool>>();

/** Several middleware each bring such a tool, and `createAgent` takes two tools of one name only if they are one object. */
export function sharedTool(agent: Agent, given: Operation, scope: string | undefined): OperationTool {
  const operation = given.name === EXPAND_TOOL ? withHandleBudgets(agent, given) : given;
  if (scope !== undefined) return new OperationTool(operation, { scope });
  const tools = unscoped.get(agent) ?? new Map<string, OperationTool>();
  const tool = tools.get(operation.name) ?? new OperationTool(operation, {});
  unscoped.set(agent, tools.set(operation.name, tool));
  return tool;
}

export function isShared(name: unknown): boolean {
  return name === EXPAND_TOOL || name === SQL_TOOL;
}

/** The tools that the marker of a cut result points to. */
export function handleTools(agent: Agent, scope: string | undefined): OperationTool[] {
  return handleOperations(agent).map((operation) => sharedTool(agent, operation, scope));
}
