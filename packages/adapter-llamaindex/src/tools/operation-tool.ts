import type { CallOptions } from "@pystreammcp/core";
import { type Operation, withinBudget } from "@pystreammcp/core/internal/operations";
import { FunctionTool, type JSONValue } from "llamaindex";

export type Tool = FunctionTool<unknown, JSONValue | Promise<JSONValue>>;

/**
 * A failure is thrown: LlamaIndex then marks the result as an error, shows it to the model, and goes on. `maxTokens` is
 * for an operation that takes `max_tokens`: the most that a call gets.
 */
export function operationTool(operation: Operation, { scope, signal }: CallOptions, maxTokens?: number): Tool {
  const { name, description, inputSchema } = operation;
  const run = async (input: unknown) => {
    const { text, data, isError } = await operation.run(withinBudget(input, maxTokens), { scope, signal });
    if (isError) throw Object.assign(new Error(text, { cause: data }), { code: data.code });
    return text;
  };
  return FunctionTool.from(run, { name, description, parameters: inputSchema });
}
