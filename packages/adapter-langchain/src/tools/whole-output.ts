import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { isDirectToolOutput, type ToolCall, ToolMessage } from "@langchain/core/messages/tool";
import {
  type ClientTool,
  DynamicStructuredTool,
  DynamicTool,
  StructuredTool,
  Tool,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import { isRecord } from "@pystreammcp/core/internal";
import { outputText } from "@pystreammcp/core/internal/calls";
import { isBlocks } from "./content.ts";
import { override } from "./override.ts";
import { readStream, streamOf } from "./read-stream.ts";

const STOCK_CALLS: unknown[] = [StructuredTool, Tool, DynamicTool, DynamicStructuredTool].map(
  ({ prototype }) => prototype.call,
);

export function isToolCall(input: unknown): input is ToolCall {
  return isRecord(input) && input.type === "tool_call";
}

/**
 * LangChain writes a cyclic result as "[object Object]", and a stream or a Map as "{}". This view of a tool turns its
 * result into text before that happens. Validation, callbacks and artifacts stay the tool's own.
 */
export function withWholeOutput(tool: ClientTool): ClientTool {
  // A tool with an `invoke` or a `call` of its own may read private fields there, which a view does not have.
  const isStock =
    tool instanceof StructuredTool &&
    tool.invoke === StructuredTool.prototype.invoke &&
    STOCK_CALLS.includes(tool.call);
  return override(tool, isStock ? { _call: wholeCall(tool) } : { invoke: wholeInvoke(tool) });
}

function wholeCall(tool: StructuredTool) {
  return async (args: unknown, run?: CallbackManagerForToolRun, config?: ToolRunnableConfig) => {
    // biome-ignore lint/complexity/useLiteralKeys: the method is protected
    const output = await readAll(await tool["_call"](args, run, config), config, run);
    const write = config?.toolCall?.id ? toContent : (value: unknown) => value;
    if (tool.responseFormat !== "content_and_artifact") return write(output);
    return Array.isArray(output) && output.length === 2 ? [write(await readAll(output[0], config)), output[1]] : output;
  };
}

function wholeInvoke(tool: ClientTool) {
  return async (input: unknown, config?: ToolRunnableConfig) => {
    const output = await readAll(await invokeTool(tool, input, config), config);
    if (!isToolCall(input) || !input.id || isDirectToolOutput(output)) return output;
    return new ToolMessage({ name: tool.name, tool_call_id: input.id, status: "success", content: outputText(output) });
  };
}

export function invokeTool(
  tool: { invoke(input: unknown, config?: ToolRunnableConfig): Promise<unknown> },
  input: unknown,
  config: ToolRunnableConfig | undefined,
): Promise<unknown> {
  return tool.invoke(input, config);
}

async function readAll(output: unknown, config: ToolRunnableConfig | undefined, run?: CallbackManagerForToolRun) {
  const stream = streamOf(output);
  if (!stream) return output;
  // What a generator yields are the tool's progress events.
  return readStream(stream, config?.signal, "next" in stream ? (event) => run?.handleToolEvent(event) : undefined);
}

function toContent(output: unknown): unknown {
  return isDirectToolOutput(output) || isBlocks(output) ? output : outputText(output);
}
