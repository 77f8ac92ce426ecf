import { STRATEGIES } from "@pystreammcp/core/internal";
import { maxTokens, nonEmptyText, withoutNulls } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import type { Service } from "../http/service.ts";
import type { AgentRecord } from "./agent-records.ts";
import { agentId, agentsOf } from "./calls.ts";
import { defineRoute, type Route, success } from "./route.ts";

const settings = z.object({
  name: nonEmptyText.max(200).optional().describe("Default: agent_id"),
  optimization_strategy: z.enum(STRATEGIES).optional().describe("Default: the server's"),
  max_tokens: maxTokens.describe("The budget of its calls. Default: the server's"),
});

const newAgent = z.object({
  agent_id: agentId.refine((id) => id.isWellFormed() && !/^\.\.?$|\p{Cc}/u.test(id), "It must be usable in a URL"),
  ...settings.shape,
  framework: nonEmptyText.max(200).optional().describe("A label, such as langchain"),
  config: z.preprocess(withoutNulls, settings).optional().describe("The same settings, as the Flask app took them"),
});

const agent = z.object({
  agent_id: z.string(),
  name: z.string(),
  optimization_strategy: z.enum(STRATEGIES),
  max_tokens: z.number(),
  framework: z.string().optional(),
});

export const oneAgent = { params: z.object({ agent_id: agentId }), example: { params: { agent_id: "support" } } };

function shown(record: AgentRecord, { project: { agent: server } }: Service): z.output<typeof agent> {
  const { optimization_strategy = server.optimizationStrategy } = record;
  return { ...record, optimization_strategy, max_tokens: server.budget(record.max_tokens).maxTokens };
}

export const AGENT_ROUTES: Route[] = [
  defineRoute({
    id: "createAgent",
    method: "POST",
    path: "/agents",
    summary: "Create an agent: a lasting name for a strategy, a budget and their metrics",
    tag: "agents",
    body: newAgent,
    reply: agent.extend({ ...success.shape, message: z.string() }),
    example: { body: { agent_id: "support", name: "Support", optimization_strategy: "balanced", max_tokens: 1000 } },
    async handler(request) {
      const { config, ...fields } = request.body;
      const record = { name: fields.agent_id, ...config, ...fields };
      await agentsOf(request).create(record);
      return { ...success.fields, ...shown(record, request.service), message: `Agent "${record.agent_id}" created.` };
    },
  }),
  defineRoute({
    id: "listAgents",
    method: "GET",
    path: "/agents",
    summary: "List the client's agents, oldest first",
    tag: "agents",
    reply: z.object({ ...success.shape, agents: z.array(agent), count: z.number() }),
    async handler(request) {
      const agents = (await agentsOf(request).list()).map((record) => shown(record, request.service));
      return { ...success.fields, agents, count: agents.length };
    },
  }),
  defineRoute({
    id: "getAgent",
    method: "GET",
    path: "/agents/{agent_id}",
    summary: "Read an agent's settings",
    tag: "agents",
    ...oneAgent,
    reply: agent.extend(success.shape),
    async handler(request) {
      return { ...success.fields, ...shown(await agentsOf(request).get(request.params.agent_id), request.service) };
    },
  }),
  defineRoute({
    id: "deleteAgent",
    method: "DELETE",
    path: "/agents/{agent_id}",
    summary: "Delete an agent. Its recorded usage stays",
    tag: "agents",
    ...oneAgent,
    reply: z.object({ ...success.shape, agent_id: z.string() }),
    async handler(request) {
      await agentsOf(request).delete(request.params.agent_id);
      return { ...success.fields, ...request.params };
    },
  }),
];
