import * as z from "zod";
import type { Usage } from "../upstreams/tool-statistics.ts";
import type { ServerStatus } from "../upstreams/types.ts";
import { rounded } from "./fields.ts";

const state = { endpoint: z.string(), status: z.string(), tool_count: z.number(), error: z.string().nullable() };

export const endpointOutput = z.object({ project_name: z.string(), ...state });

export const serviceOutput = z.object({
  project: z.string(),
  /** Null for a program. */
  port: z.number().nullable(),
  ...state,
  health_metrics: z.record(z.string(), z.number()).optional(),
});

export function endpointToWire({ name, endpoint, status, toolCount, error }: ServerStatus) {
  return { project_name: name, endpoint, status, tool_count: toolCount, error: error ?? null };
}

/** `usage` is by server. */
export function serviceToWire(server: ServerStatus, usage?: Map<string, Usage>): z.output<typeof serviceOutput> {
  const { project_name: project, ...rest } = endpointToWire(server);
  const url = /^https?:/.test(server.endpoint) && URL.canParse(server.endpoint) ? new URL(server.endpoint) : undefined;
  const port = url ? Number(url.port || (url.protocol === "https:" ? 443 : 80)) : null;
  return { project, port, ...rest, health_metrics: usage && usageToWire(usage.get(project)) };
}

function usageToWire({ calls = 0, successRate = 1, availability = 1, meanLatencyMs, maxMs = 0 }: Partial<Usage> = {}) {
  const measured = meanLatencyMs !== undefined && {
    error_rate: rounded(1 - successRate, 4),
    tool_availability: rounded(availability, 4),
    latency_mean_ms: rounded(meanLatencyMs),
    latency_max_ms: rounded(maxMs),
  };
  return { calls, ...measured };
}
