import type { Stage } from "../calls/call.ts";
import { withNestedCalls } from "../calls/nested-calls.ts";
import { allowedTools } from "../calls/permissions.ts";
import type { Runtime } from "../calls/runtime.ts";
import { answerCache } from "./cache/answer-cache.ts";
import { limiter } from "./limits.ts";
import { observerOf } from "./observe/observer.ts";
import { recordUsage } from "./usage.ts";

/** The path of every call, outermost first. */
export async function stagesOf(runtime: Runtime): Promise<Stage[]> {
  // The answer cache comes before the limits, so a repeat is free.
  const costs = withNestedCalls([answerCache(runtime), limiter(runtime)]);
  // They hold clients to account. On the user's own command line, they only bind `ask`, which costs money.
  const forClients: Stage = (call, next) => (call.surface === "command" && !call.own ? next(call) : costs(call, next));
  const usage = recordUsage(runtime);
  return [(await observerOf(runtime)).stage, usage, allowedTools, forClients];
}
