import { AsyncLocalStorage } from "node:async_hooks";
import type { ToolResult } from "@pystreammcp/core";
import { chain, fromToolResult, toToolResult } from "@pystreammcp/core/internal/calls";
import type { Operation } from "@pystreammcp/core/internal/operations";
import { ownCall, type Stage } from "./call.ts";

type Nested = (
  tool: { name: string; operation: Operation | undefined },
  args: unknown,
  signal: AbortSignal | undefined,
  work: () => Promise<ToolResult>,
) => Promise<ToolResult>;

const AGENT_TOOL = "pystreammcp_agent";
/** Not the name of call_tool: an agent gets whole results, which the cache must keep apart from fitted ones. */
const NESTED_CALL = "call by an agent";

const current = new AsyncLocalStorage<Nested>();

/** Puts what an agent calls through `stages` as well, as the client that started it, so that delegating is not free. */
export function withNestedCalls(stages: readonly Stage[]): Stage {
  return (call, next) => {
    if (call.target !== AGENT_TOOL) return chain(stages, next)(call);
    const nested: Nested = async ({ name, operation }, args, signal, work) => {
      const inner = { name: NESTED_CALL, target: name, arguments: { arguments: args }, own: ownCall(operation, args) };
      const run = chain(stages, async () => fromToolResult(await work()));
      return toToolResult(await run({ ...call, ...inner, options: { ...call.options, signal } }));
    };
    return current.run(nested, chain(stages, next), call);
  };
}

/** A command has no client, and so no limits. */
export const withinCallersLimits: Nested = (tool, args, signal, work) =>
  current.getStore()?.(tool, args, signal, work) ?? work();
