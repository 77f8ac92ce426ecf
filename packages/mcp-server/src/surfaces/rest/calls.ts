import type { Outcome } from "@pystreammcp/core/internal/calls";
import { nonEmptyText, type Operation, type QueryCall } from "@pystreammcp/core/internal/operations";
import type * as z from "zod";
import { errorOfFields, HttpError } from "../http/errors.ts";
import type { Client, Service } from "../http/service.ts";
import { type AgentRecord, AgentRecords } from "./agent-records.ts";

export interface RestRequest {
  service: Service;
  client: Client;
  signal: AbortSignal;
}

export const agentId = nonEmptyText.max(200);
export const chosenAgent = { agent_id: agentId.optional().describe("Default: the client's first agent") };

/** A body that holds an operation's arguments and, beside them, the agent to run it as. */
export function agentBody({ input }: Operation) {
  return input
    .safeExtend(chosenAgent)
    .transform(({ agent_id, ...args }) => ({ agent_id: chosenAgent.agent_id.parse(agent_id), args }));
}

export function agentsOf({ service, client }: RestRequest): AgentRecords {
  return new AgentRecords(service.store, service.settings.projectId, client.scope);
}

/** The agent of that id or, without an id, the client's first if it has any. */
export function findAgent(caller: RestRequest, id: string | undefined): Promise<AgentRecord | undefined> {
  return id === undefined ? agentsOf(caller).first() : agentsOf(caller).get(id);
}

/** The routes of the Python product refuse to run without an agent. */
export async function requireAgent(caller: RestRequest, id: string | undefined): Promise<AgentRecord> {
  const agent = await findAgent(caller, id);
  if (agent) return agent;
  throw new HttpError(400, "no_agent", 'There is no agent yet. Create one with POST /agents {"agent_id": "…"}.');
}

/** The arguments, with the agent's budget unless they give their own. */
export function withBudget(args: Record<string, unknown>, agent: AgentRecord | undefined) {
  return { ...args, max_tokens: args.max_tokens ?? agent?.max_tokens };
}

/** Runs an operation on the path of every call, as MCP does. */
export function callOperation(
  { service, client, signal }: RestRequest,
  operation: Operation,
  args: Record<string, unknown>,
  agent?: AgentRecord,
  extra: Pick<QueryCall, "strategy" | "onStep"> = {},
): Promise<Outcome> {
  const origin = { surface: "rest" as const, client, agentId: agent?.agent_id };
  return service.gateway.run(operation, args, { scope: client.scope, signal }, origin, extra);
}

/** The fields of a success, with any that a stage on the way has added. A failure is thrown. */
export function replyOf<Output extends z.ZodObject>(output: Output, result: Outcome): z.output<Output> {
  const fields = result.data;
  if (result.isError) throw errorOfFields(fields);
  return { ...fields, ...output.parse(fields) };
}

/** The server's one `Agent` does the work of all, and puts its own id in a `query_id`. */
export function queryIdFor({ service }: RestRequest, agent: AgentRecord | undefined, queryId: string): string {
  return agent ? queryId.replace(`_${service.project.agent.agentId}_`, () => `_${agent.agent_id}_`) : queryId;
}

/** The Python product's, which its clients expect when the config gives none. */
const DEFAULT_PRICE_PER_MILLION = 10;

/** What so many tokens cost an agent, at the config's prices. */
export function costOf({ service }: RestRequest, id: string, tokens: number): number {
  const { agent_prices = {}, price_per_million_tokens } = service.settings.config.usage ?? {};
  const own = Object.hasOwn(agent_prices, id) ? agent_prices[id] : undefined;
  return (tokens * (own ?? price_per_million_tokens ?? DEFAULT_PRICE_PER_MILLION)) / 1e6;
}
