import { type Agent, PyStreamMCPError, type ToolProvider, type ToolResult } from "@pystreammcp/core";
import { resolveBudget } from "@pystreammcp/core/internal";
import { callFitted, lookUp, ToolCatalog } from "@pystreammcp/core/internal/calls";
import { Context } from "@temporalio/activity";
import { ApplicationFailure } from "@temporalio/common";
import { find, fromPayload, save } from "../payloads.ts";
import type { CallToolInput } from "../types.ts";
import { activityName, toFailure } from "./attempt.ts";

/**
 * A tool that may have an effect is called only if every earlier try is known to have stopped before the call. The
 * proof is a note that such a try leaves, so a dead worker or a lost entry forbids the call rather than allows it.
 */
export async function callTool(
  agent: Agent,
  provider: ToolProvider | undefined,
  input: CallToolInput,
  signal: AbortSignal,
): Promise<ToolResult> {
  if (!provider) throw new PyStreamMCPError("invalid_config", "This worker has no tools: give it a `provider`.");
  const { store } = agent;
  const { attempt, isLocal } = Context.current().info;
  const { name, query, maxTokens, scope } = input;
  const note = `${activityName()}:unsent`;
  const neverSent = attempt === 1 || (await find<number>(store, note)) === attempt - 1;

  const prepare = async () => {
    await resolveBudget(agent.budget(maxTokens));
    const tool = await findTool(provider, name, { scope, signal });
    const args = await fromPayload(store, input.arguments);
    signal.throwIfAborted();
    return { tool, arguments: args, query, maxTokens };
  };
  const request = await prepare().catch(async (error: unknown) => {
    if (neverSent) await save(store, note, attempt).catch(() => {});
    throw error;
  });
  const call = async () => (await callFitted(agent, provider, request, { scope, signal })).result;
  const { readOnlyHint, idempotentHint } = request.tool.annotations ?? {};
  if (readOnlyHint === true || idempotentHint === true) return call();

  if (isLocal) {
    const message = `${name} may have an effect, and Temporal can repeat a local activity unnoticed. Use an ordinary one.`;
    throw new PyStreamMCPError("tool_refused", message);
  }
  if (!neverSent) {
    const message = `An earlier try may have called ${name}, which is neither read-only nor idempotent. Check its effect.`;
    throw ApplicationFailure.nonRetryable(message, "outcome_unknown");
  }
  return call().catch((error: unknown) => {
    const { message, type } = toFailure(error);
    throw ApplicationFailure.nonRetryable(message, type);
  });
}

async function findTool(provider: ToolProvider, name: string, call: { scope?: string; signal: AbortSignal }) {
  if (typeof name !== "string") throw new PyStreamMCPError("invalid_argument", "name must be a tool's name.");
  const tool = await lookUp(provider, name, call);
  if (tool) return tool;
  const unknown = await new ToolCatalog(await provider.list(call)).unknown(name);
  const notes = provider.notes?.(call) ?? [];
  // The name may be missing only because its server is down, which is worth another try.
  throw notes.length > 0 ? new PyStreamMCPError("server_unavailable", [unknown.message, ...notes].join(" ")) : unknown;
}
