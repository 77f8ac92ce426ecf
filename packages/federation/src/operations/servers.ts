import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Operation } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { serverNamed } from "../routing/providers.ts";
import { routingOf } from "../routing/state.ts";
import type { ServerStatus } from "../upstreams/types.ts";
import { name, success } from "../wire/fields.ts";
import { endpointOutput, endpointToWire, serviceOutput, serviceToWire } from "../wire/servers.ts";
import { type ContextProvider, defineReport, READ_ONLY } from "./define.ts";

const STATUS = {
  discover: "refreshed",
  health_check: "listed",
  register: "registered",
  deregister: "deregistered",
} as const;

export function serverOperations(context: ContextProvider): Operation[] {
  return [
    defineReport(context, {
      name: "list_service_endpoints",
      description: "List the MCP servers with their endpoints, last known status and tool counts.",
      annotations: READ_ONLY,
      input: z.object({
        filter_by_status: z.enum(["all", "healthy", "degraded", "unavailable"]).default("all"),
        include_metrics: z.boolean().default(false),
      }),
      output: z.object({
        status: success,
        endpoints: z.array(serviceOutput),
        total: z.number(),
        healthy_count: z.number(),
      }),
      async report({ filter_by_status: wanted, include_metrics }, { orchestrator }, call) {
        // Just after the start, this gives the servers a moment to answer.
        await orchestrator.list(call);
        const servers = orchestrator.servers().filter(({ status }) => wanted === "all" || status === wanted);
        const usage = include_metrics ? orchestrator.port.statistics.summarize(({ server }) => server) : undefined;
        return {
          status: "success" as const,
          endpoints: servers.map((server) => serviceToWire(server, usage)),
          total: servers.length,
          healthy_count: servers.filter(({ status }) => status === "healthy").length,
        };
      },
    }),

    defineReport(context, {
      name: "manage_endpoint_federation",
      description:
        "Add (register) an MCP server by URL, remove (deregister) one that was added, or refresh or ping them.",
      annotations: { readOnlyHint: false, destructiveHint: true },
      input: z.object({
        action: z.enum(["discover", "health_check", "register", "deregister"]),
        endpoint_url: z.string().min(1).max(2000).optional().describe("Its host must be allowed by the config"),
        project_name: name.optional(),
      }),
      output: z.object({ status: z.enum(STATUS), action: z.string(), endpoints: z.array(endpointOutput) }),
      async report({ action, endpoint_url: url, project_name }, { orchestrator, allowedHosts }, call) {
        const { registered } = routingOf(orchestrator);
        // An event router also stores the change, for restarts and for other replicas.
        const registry = orchestrator.layers.events?.services ?? registered;
        const reply = (servers: ServerStatus[]) => ({
          status: STATUS[action],
          action,
          endpoints: servers.map(endpointToWire),
        });
        if (action === "register") {
          if (!url) throw new PyStreamMCPError("invalid_argument", "register needs an endpoint_url.");
          const added = await registry.add(url, {
            ...call,
            name: project_name,
            allowedHosts,
          });
          return reply([serverNamed(orchestrator, added)]);
        }
        const only = project_name ?? (url && registered.nameAt(url));
        if (action === "deregister") {
          if (!only) throw new PyStreamMCPError("invalid_argument", "deregister needs a project_name or endpoint_url.");
          await registry.remove(serverNamed(orchestrator, only).name);
          return reply(orchestrator.servers());
        }
        await (action === "discover" ? orchestrator.discover(call) : orchestrator.checkHealth(only, call));
        return reply(only ? [serverNamed(orchestrator, only)] : orchestrator.servers());
      },
    }),
  ];
}
