import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { CALL_TOOL, takesBudget, withinBudget } from "@pystreammcp/core/internal/operations";
import { copyToolMessage } from "../tools/content.ts";
import { OperationTool } from "../tools/operation-tool.ts";

// The model calls the call tool, but the agent's state holds a call of the target itself. Approvals, limits, retries
// and `returnDirect` go by a tool's name, and would otherwise all be passed by.

/** In `response_metadata`: the ids of the calls that the model made through the call tool. */
const ROUTED = "pystreammcp_routed_calls";

type Target = Pick<ToolCall, "name" | "args">;

/** The model's reply for the state. A call for which `targetOf` has nothing stays as it is. */
export async function routeCalls(
  reply: AIMessage,
  targetOf: (args: unknown) => Promise<Target | undefined>,
): Promise<AIMessage> {
  const routed: (string | undefined)[] = [];
  const calls: ToolCall[] = [];
  for (const call of reply.tool_calls ?? []) {
    const target = call.name === CALL_TOOL ? await targetOf(call.args) : undefined;
    if (target) routed.push(call.id);
    calls.push({ ...call, ...target });
  }
  return routed.length > 0 ? withCalls(reply, calls, { ...reply.response_metadata, [ROUTED]: routed }) : reply;
}

/**
 * The reply with its calls of our own tools held to `maxTokens`. It is done here because the expand tool is one object
 * that several middleware share, and wrapping tool calls would change how the agent handles errors.
 */
export function boundCalls(
  reply: AIMessage,
  tools: readonly unknown[],
  { maxTokens }: { maxTokens?: number },
): AIMessage {
  const { tool_calls: given = [] } = reply;
  const isBound = ({ name }: ToolCall) =>
    name !== CALL_TOOL &&
    tools.some((tool) => tool instanceof OperationTool && tool.name === name && takesBudget(tool.schema));
  if (maxTokens === undefined || !given.some(isBound)) return reply;
  const calls = given.map((call) => (isBound(call) ? { ...call, args: withinBudget(call.args, maxTokens) } : call));
  return withCalls(reply, calls, reply.response_metadata);
}

/** The conversation for the model, in which it made its calls through the call tool. */
export function restoreCalls(
  messages: BaseMessage[],
  argumentsOf: (call: ToolCall) => Target["args"] | undefined,
): BaseMessage[] {
  const restored = new Set<string | undefined>();
  return messages.map((message) => {
    if (ToolMessage.isInstance(message))
      return restored.has(message.tool_call_id) ? copyToolMessage(message, { name: CALL_TOOL }) : message;
    if (!AIMessage.isInstance(message)) return message;
    // Some providers number the calls of each reply anew.
    restored.clear();
    const { [ROUTED]: routed, ...metadata } = message.response_metadata;
    if (!Array.isArray(routed)) return message;
    const calls = (message.tool_calls ?? []).map((call) => {
      const args = routed.includes(call.id) && argumentsOf(call);
      if (!args) return call;
      restored.add(call.id);
      return { ...call, name: CALL_TOOL, args };
    });
    return withCalls(message, calls, metadata);
  });
}

function withCalls(message: AIMessage, calls: ToolCall[], metadata: AIMessage["response_metadata"]): AIMessage {
  const { id, name, content, invalid_tool_calls, additional_kwargs, usage_metadata } = message;
  // Standard content repeats the calls, and a message whose two lists differ is given the union of them.
  const blocks =
    typeof content === "string"
      ? content
      : content.map((block) => {
          const call = block.type === "tool_call" && calls.find(({ id }) => id === block.id);
          return call ? { ...block, name: call.name, args: call.args } : block;
        });
  const fields = { id, name, invalid_tool_calls, additional_kwargs, usage_metadata };
  return new AIMessage({ ...fields, content: blocks, tool_calls: calls, response_metadata: metadata });
}
