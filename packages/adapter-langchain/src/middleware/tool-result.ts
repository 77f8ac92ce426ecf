import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import type { ClientTool, ServerTool } from "@langchain/core/tools";
import type { Agent } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { annotationsOf } from "@pystreammcp/core/internal/adapters";
import { createMiddleware, MiddlewareError, ToolInvocationError } from "langchain";
import { callOptions } from "../config.ts";
import { boundTool } from "../tools/bound-tool.ts";
import { isControlFlow, refusalOf } from "../tools/failures.ts";
import { fitReply } from "../tools/fit-output.ts";
import { FittedTool } from "../tools/fitted-tool.ts";
import { handleTools, OperationTool } from "../tools/operation-tool.ts";
import { policyFor, requireBudgets, type WrapToolsOptions } from "../tools/policy.ts";
import { type Middleware, withOneExpand } from "./middleware.ts";

export interface ToolResultOptions extends WrapToolsOptions {
  /**
   * Whether a tool's exception becomes a message for the model, as it does in an agent without middleware. When false,
   * it goes to the middleware listed earlier, and ends the run if none handles it. Default true.
   */
  handleToolErrors?: boolean;
}

/** `wrapTools` for all the tools of an agent, those that other middleware bring included. */
export function toolResultMiddleware(agent: Agent, options: ToolResultOptions = {}): Middleware {
  requireBudgets(options);
  const { scope, handleToolErrors = true } = options;
  const wrappers = new WeakMap<ClientTool, FittedTool>();
  const wrapperOf = (tool: ClientTool | ServerTool | undefined) => {
    if (!isClientTool(tool) || fitsItself(tool)) return undefined;
    const wrapper = wrappers.get(tool) ?? new FittedTool(agent, tool, options);
    wrappers.set(tool, wrapper);
    return wrapper;
  };

  return createMiddleware({
    name: "PyStreamMCPToolResultMiddleware",
    tools: handleTools(agent, scope),

    wrapModelCall(request, handler) {
      const tools = withOneExpand(request.tools).map((tool) => {
        const wrapper = wrapperOf(tool);
        if (!wrapper || wrapper.schema === wrapper.inputSchema || wrapper.schema.type !== "object") return tool;
        // `createAgent` refuses another tool under a registered name, but takes a bare definition.
        const { name, description, schema, extras, metadata } = wrapper;
        return { name, description, schema, extras, metadata };
      });
      return handler({ ...request, tools });
    },

    async wrapToolCall(request, handler) {
      const { tool, toolCall, runtime } = request;
      const call = callOptions(runtime, scope);
      const wrapper = wrapperOf(tool);
      const policy = wrapper?.policy ?? policyFor(toolCall.name, options);
      const { args, query } =
        tool instanceof FittedTool
          ? { args: tool.lowered(toolCall.args, policy.maxTokens), query: undefined }
          : (wrapper?.split(toolCall.args) ?? { args: toolCall.args });
      const fit = { ...call, args, query, policy: fitsItself(tool) ? { passthrough: true } : policy };
      if (!fitsItself(tool)) {
        const annotations = wrapper?.annotations ?? annotationsOf(policy, undefined);
        const refusal = await refusalOf(agent, { name: toolCall.name, annotations }, { ...fit, id: toolCall.id });
        if (refusal) return refusal;
      }
      const inner = {
        ...request,
        tool: tool instanceof OperationTool ? boundTool(agent, tool, options) : (wrapper?.inner ?? tool),
        toolCall: isRecord(args) ? { ...toolCall, args } : toolCall,
      };
      try {
        return await fitReply(agent, await handler(inner), toolCall.id, fit);
      } catch (error) {
        if (!handleToolErrors || call.signal?.aborted || !isToolFailure(error)) throw error;
        return fitReply(agent, errorMessage(error, toolCall), toolCall.id, fit);
      }
    },
  });
}

function isClientTool(tool: unknown): tool is ClientTool {
  return Runnable.isRunnable(tool);
}

function fitsItself(tool: unknown): boolean {
  return tool instanceof FittedTool || tool instanceof OperationTool;
}

/** Not an interrupt or a command for a parent graph, nor what `createAgent` reports in its own way. */
function isToolFailure(error: unknown): boolean {
  return !isControlFlow(error) && !MiddlewareError.isInstance(error) && !ToolInvocationError.isInstance(error);
}

/** Once any middleware wraps tool calls, `createAgent` stops writing this message, and lets a failing tool end the run. */
function errorMessage(error: unknown, { name, id = "" }: ToolCall): ToolMessage {
  return new ToolMessage({ name, tool_call_id: id, status: "error", content: `${error}\n Please fix your mistakes.` });
}
