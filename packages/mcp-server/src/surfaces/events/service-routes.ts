import {
  registryOf,
  registryOutput,
  retryQueueOf,
  routeOf,
  serviceInput,
} from "@pystreammcp/federation/internal/events";
import * as z from "zod";
import type { Client, Service } from "../http/service.ts";
import { defineRoute } from "../rest/route.ts";
import { FLASK, name } from "./common.ts";

const success = z.literal("success");

/** With what other replicas have acknowledged, and the latest report on each server's health. */
async function registry({ project: { events, orchestrator } }: Service, { scope }: Client, signal: AbortSignal) {
  await events.sync();
  const { mcps, ...totals } = await registryOf(orchestrator, { scope, signal });
  const withReports = mcps.map(async (mcp) => ({
    ...mcp,
    reported_health: (await events.healthReports(mcp.project, 1))[0],
  }));
  return { ...totals, mcps: await Promise.all(withReports) };
}

export const serviceRoutes = [
  defineRoute({
    ...FLASK,
    id: "registerService",
    method: "POST",
    path: "/orchestration/services",
    summary: "Add an MCP server by its port",
    access: "admin",
    body: serviceInput,
    reply: z.object({
      status: success,
      project_name: z.string(),
      port: z.number(),
      tools_registered: z.number(),
      health_status: z.string().optional(),
      message: z.string().optional(),
    }),
    example: { body: { project_name: "weather", port: 8101 } },
    async handler({ body, service }) {
      const { events, orchestrator } = service.project;
      const { project_name, port } = body;
      await events.services.register(body);
      const { toolCount = 0, status, error } = orchestrator.servers().find(({ name }) => name === project_name) ?? {};
      const state = { tools_registered: toolCount, health_status: status, message: error };
      return { status: "success" as const, project_name, port, ...state };
    },
  }),

  defineRoute({
    ...FLASK,
    id: "listServices",
    method: "GET",
    path: "/orchestration/services",
    summary: "List the MCP servers, with their health",
    reply: z.object({ status: success, registry: registryOutput }),
    handler: async ({ service, client, signal }) => ({
      status: "success" as const,
      registry: await registry(service, client, signal),
    }),
  }),

  defineRoute({
    ...FLASK,
    id: "deleteService",
    method: "DELETE",
    path: "/orchestration/services/{project_name}",
    summary: "Remove a server that a request or an event added",
    access: "admin",
    params: z.object({ project_name: name }),
    reply: z.object({ status: success, project_name: z.string() }),
    example: { params: { project_name: "weather" } },
    async handler({ params: { project_name }, service }) {
      await service.project.events.services.remove(project_name);
      return { status: "success" as const, project_name };
    },
  }),

  defineRoute({
    ...FLASK,
    id: "getToolRoute",
    method: "GET",
    path: "/orchestration/tools/{tool_name}",
    summary: "Show which server a call of the tool would go to",
    params: z.object({ tool_name: name }),
    reply: z.object({
      status: z.enum(["success", "not_found"]),
      tool_name: z.string(),
      full_name: z.string().optional(),
      project_name: z.string().optional(),
      endpoint: z.string().optional(),
      health_status: z.string().optional(),
    }),
    example: { params: { tool_name: "forecast" } },
    async handler({ params: { tool_name }, service, client: { scope }, signal }) {
      await service.project.events.sync();
      const route = await routeOf(service.project.orchestrator, tool_name, { scope, signal });
      if (!route) return { status: "not_found" as const, tool_name };
      return { status: "success" as const, ...route, tool_name, full_name: route.tool_name };
    },
  }),

  defineRoute({
    ...FLASK,
    id: "setFallbacks",
    method: "POST",
    path: "/orchestration/fallbacks",
    summary: "Replace the tools that stand in for one whose server is down",
    access: "admin",
    body: z.object({ primary_tool: name, fallback_tools: z.array(name).max(20) }),
    reply: z.object({
      status: success,
      primary_tool: z.string(),
      fallback_tools: z.array(z.string()),
      message: z.string(),
    }),
    example: { body: { primary_tool: "weather_forecast", fallback_tools: ["backup_forecast"] } },
    async handler({ body, service, signal }) {
      const { services } = service.project.events;
      const { tool, fallbacks } = await services.setFallbacks(body.primary_tool, body.fallback_tools, { signal });
      return {
        status: "success" as const,
        ...body,
        message: `${tool} falls back to ${fallbacks.join(", ") || "nothing"}.`,
      };
    },
  }),

  defineRoute({
    ...FLASK,
    id: "getOrchestrationStatus",
    method: "GET",
    path: "/orchestration/status",
    summary: "Show the servers, with your retries and deliveries",
    reply: z.object({
      status: success,
      orchestration: z.object({
        status: z.enum(["operational", "degraded"]),
        registry: registryOutput,
        retry_queue: z.object({ queue_size: z.number(), max_size: z.number(), queued_tools: z.array(z.string()) }),
      }),
      webhooks: z.object({ count: z.number(), pending: z.number(), delivered: z.number(), failed: z.number() }),
      timestamp: z.string(),
    }),
    async handler({ service, client, signal }) {
      const { events, orchestrator } = service.project;
      const [servers, own] = await Promise.all([registry(service, client, signal), events.subscriptions(client)]);
      const total = (field: "pending" | "delivered" | "failed") => own.reduce((sum, each) => sum + each[field], 0);
      return {
        status: "success" as const,
        orchestration: {
          status: servers.healthy_mcps === servers.total_mcps ? ("operational" as const) : ("degraded" as const),
          registry: servers,
          retry_queue: retryQueueOf(orchestrator, client),
        },
        webhooks: {
          count: own.length,
          pending: total("pending"),
          delivered: total("delivered"),
          failed: total("failed"),
        },
        timestamp: new Date().toISOString(),
      };
    },
  }),
];
