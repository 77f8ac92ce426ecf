import type { CallOptions } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import * as z from "zod";
import type { Orchestrator } from "../orchestrator.ts";
import { providersOf, serverNamed } from "../routing/providers.ts";
import { routingOf } from "../routing/state.ts";
import { serviceOutput, serviceToWire } from "../wire/servers.ts";
import { healthReport } from "./schemas.ts";

export const registryOutput = z.object({
  total_mcps: z.number(),
  healthy_mcps: z.number(),
  total_tools: z.number(),
  mcps: z.array(serviceOutput.extend({ reported_health: healthReport.optional() })),
});

export async function registryOf(orchestrator: Orchestrator, call: CallOptions) {
  // Just after the start, this gives the servers a moment to answer.
  const tools = await orchestrator.list(call);
  const usage = orchestrator.port.statistics.summarize(({ server }) => server);
  const mcps = orchestrator.servers().map((server) => serviceToWire(server, usage));
  const healthy_mcps = mcps.filter(({ status }) => status === "healthy").length;
  return { total_mcps: mcps.length, healthy_mcps, total_tools: tools.length, mcps };
}

/** Where a call of the tool would go, if any server offers it. */
export async function routeOf(orchestrator: Orchestrator, name: string, call: CallOptions) {
  try {
    const [tool] = await providersOf(orchestrator, name, call);
    const { endpoint, status } = serverNamed(orchestrator, tool.server);
    return { tool_name: tool.name, project_name: tool.server, endpoint, health_status: status };
  } catch (error) {
    if (PyStreamMCPError.isInstance(error) && error.code === "unknown_tool") return undefined;
    throw error;
  }
}

/** The retries of one scope. */
export function retryQueueOf(orchestrator: Orchestrator, call: CallOptions) {
  const { retries } = routingOf(orchestrator);
  const queued_tools = retries.pending(call).map(({ tool }) => tool);
  return { queue_size: queued_tools.length, max_size: retries.maxSize, queued_tools };
}
