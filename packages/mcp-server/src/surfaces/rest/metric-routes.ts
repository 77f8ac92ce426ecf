import * as z from "zod";
import { VERSION } from "../../version.ts";
import { stored } from "./agent-records.ts";
import { oneAgent } from "./agent-routes.ts";
import { agentId, agentsOf, costOf, type RestRequest } from "./calls.ts";
import { defineRoute, type Route, success } from "./route.ts";

/** The frameworks for which there is an adapter package. */
export const ADAPTERS = ["langchain", "llamaindex", "vercel_ai", "temporal"];

const metrics = z.object({
  total_calls: z.number(),
  total_queries: z.number(),
  queries_executed: z.number().describe("The same as total_queries"),
  total_baseline_tokens: z.number(),
  total_optimized_tokens: z.number().describe("All that was sent, expansions included"),
  total_tokens_saved: z.number().describe("Net of expansions and of tool definitions"),
  total_cost_saved: z.number(),
  avg_reduction_percent: z.number().describe("From the two totals"),
  average_cost_reduction: z.number().describe("The same as avg_reduction_percent"),
});

async function metricsOf(caller: RestRequest, ids: readonly string[]): Promise<z.output<typeof metrics>> {
  const { service, client } = caller;
  const totals = await Promise.all(
    ids.map(async (id) => {
      const total = await stored(service.project.usage.agentTotals(client.scope, id));
      return { ...total, costSaved: costOf(caller, id, total.savedTokens) };
    }),
  );
  const sum = (field: keyof (typeof totals)[number]) => totals.reduce((all, total) => all + total[field], 0);
  const [baseline, sent] = [sum("baselineTokens"), sum("sentTokens") + sum("expansionTokens")];
  const reduction = baseline === 0 ? 0 : Math.round((1 - sent / baseline) * 10_000) / 100;
  return {
    total_calls: sum("calls"),
    total_queries: sum("queries"),
    queries_executed: sum("queries"),
    total_baseline_tokens: baseline,
    total_optimized_tokens: sent,
    total_tokens_saved: sum("savedTokens"),
    total_cost_saved: sum("costSaved"),
    avg_reduction_percent: reduction,
    average_cost_reduction: reduction,
  };
}

export const METRIC_ROUTES: Route[] = [
  defineRoute({
    id: "getInfo",
    method: "GET",
    path: "/info",
    summary: "The server's version, and the client's agents and their frameworks",
    tag: "server",
    reply: z.object({
      name: z.string(),
      version: z.string(),
      agents: z.number(),
      adapters: z.object({ available: z.array(z.string()), registered: z.array(z.string()) }),
    }),
    async handler(request) {
      const agents = await agentsOf(request).list();
      const registered = [...new Set(agents.flatMap(({ framework }) => framework ?? []))];
      const adapters = { available: ADAPTERS, registered };
      return { name: "PyStreamMCP", version: VERSION, agents: agents.length, adapters };
    },
  }),
  defineRoute({
    id: "getMetrics",
    method: "GET",
    path: "/metrics",
    summary: "What the client's agents have saved",
    tag: "agents",
    query: z.object({ agent_id: agentId.optional().describe("Default: all of them together") }),
    reply: z.object({ ...success.shape, agents: z.number(), metrics }),
    example: { query: { agent_id: "support" } },
    async handler(request) {
      const { agent_id } = request.query;
      const all = await agentsOf(request).ids();
      const ids = agent_id === undefined ? all : [(await agentsOf(request).get(agent_id)).agent_id];
      return { ...success.fields, agents: all.length, metrics: await metricsOf(request, ids) };
    },
  }),
  defineRoute({
    id: "getAgentMetrics",
    method: "GET",
    path: "/metrics/{agent_id}",
    summary: "What one agent has saved",
    tag: "agents",
    ...oneAgent,
    reply: z.object({ ...success.shape, agent_id: z.string(), metrics }),
    async handler(request) {
      const { agent_id } = await agentsOf(request).get(request.params.agent_id);
      return { ...success.fields, agent_id, metrics: await metricsOf(request, [agent_id]) };
    },
  }),
];
