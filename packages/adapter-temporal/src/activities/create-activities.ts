import { type Agent, type OptimizeResult, PyStreamMCPError, type ToolProvider } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { retrieve } from "@pystreammcp/core/internal/adapters";
import { warningsToWire } from "@pystreammcp/core/internal/calls";
import { fromPayload } from "../payloads.ts";
import { answerOnce, saveFailure } from "../stored-batch.ts";
import type {
  Activities,
  CallToolInput,
  CommonInput,
  DiscoveryInput,
  OptimizeInput,
  Payload,
  QueryInput,
} from "../types.ts";
import { attempt, finishOnce } from "./attempt.ts";
import { callTool } from "./call-tool.ts";

export interface ActivityOptions {
  /** The tools that `TemporalCallToolActivity` reaches. */
  provider?: ToolProvider;
}

/** The activities of one agent. Its store must be the one that the client and the other workers use. */
export function createActivities(agent: Agent, { provider }: ActivityOptions = {}): Activities {
  const { store } = agent;

  function checked<Input extends CommonInput>(input: Input | undefined): Input {
    if (!input || !isRecord(input)) throw new PyStreamMCPError("invalid_argument", "The input must be an object.");
    if ((input.agentId ?? agent.agentId) === agent.agentId) return input;
    const message = `This task queue serves the agent "${agent.agentId}", not "${input.agentId}".`;
    throw new PyStreamMCPError("invalid_argument", message);
  }

  const activity =
    <Input extends CommonInput, Result>(run: (input: Input, signal: AbortSignal) => Promise<Result>) =>
    (payload: Payload<Input>) =>
      attempt((signal) => finishOnce(store, async () => run(checked(await fromPayload(store, payload)), signal)));

  async function query(input: QueryInput, signal: AbortSignal) {
    const { queryText, intent, maxTokens, strategy, sources, filter, history, scope } = input;
    const options = { intent, maxTokens, strategy, sources, filter, history, scope, signal };
    return withoutCauses(await retrieve(agent, queryText, options));
  }

  return {
    TemporalQueryActivity: activity(query),
    TemporalDiscoveryActivity: activity(({ context, maxSources, scope }: DiscoveryInput, signal) =>
      agent.discover(context, { limit: maxSources, scope, signal }),
    ),
    TemporalOptimizeActivity: activity(async ({ text, query, maxTokens, strategy, scope }: OptimizeInput, signal) =>
      withoutCauses(
        await agent.optimize(await fromPayload(store, text), { query, maxTokens, strategy, scope, signal }),
      ),
    ),
    TemporalCallToolActivity: activity((input: CallToolInput, signal) => callTool(agent, provider, input, signal)),
    TemporalBatchActivity: (item, failure) =>
      attempt((signal) =>
        failure ? saveFailure(store, item, failure) : answerOnce(store, item, (input) => query(checked(input), signal)),
      ),
  };
}

/** What a source threw need not be JSON, and may hold secrets. */
function withoutCauses<Result extends OptimizeResult>(result: Result): Result {
  return { ...result, warnings: warningsToWire(result.warnings) };
}
