import type { Operation } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { serverNamed } from "../routing/providers.ts";
import { CHARACTERS_PER_TOKEN, type Period, type Usage } from "../upstreams/tool-statistics.ts";
import { name, numeric, rounded, success } from "../wire/fields.ts";
import { serviceOutput, serviceToWire } from "../wire/servers.ts";
import { type ContextProvider, defineReport, READ_ONLY } from "./define.ts";

const HOUR_MS = 3_600_000;
const SLOW_MS = 5000;

const percent = (share: number | undefined) => share && share * 100;

const METRICS = {
  latency: { meaning: "Mean milliseconds of a call to a server.", of: (usage) => usage.meanLatencyMs },
  throughput: { meaning: "Calls per hour, cached ones included.", of: (usage, hours) => usage.calls / hours },
  accuracy: {
    meaning:
      "Percent of calls to a server that gave a result without an error. Whether a result is true is not judged.",
    of: (usage) => percent(usage.successRate),
  },
  cost: {
    meaning: `Tokens of results before they are cut, estimated at ${CHARACTERS_PER_TOKEN} characters each.`,
    of: (usage) => Math.ceil(usage.characters / CHARACTERS_PER_TOKEN),
  },
  availability: { meaning: "Percent of calls that the server answered.", of: (usage) => percent(usage.availability) },
} satisfies Record<string, { meaning: string; of(usage: Usage, hours: number): number | undefined }>;

const GROUPS = {
  project: ({ server }) => server,
  tool: ({ tool }) => tool,
  hour: ({ minute }) => `${new Date(minute).toISOString().slice(0, 13)}:00Z`,
  day: ({ minute }) => new Date(minute).toISOString().slice(0, 10),
} satisfies Record<string, (period: Period) => string>;

/** What is wrong with a set of calls. */
function problemsOf({ successRate = 1, availability = 1, meanLatencyMs = 0 }: Partial<Usage> = {}): string[] {
  return [
    ...(availability < 0.5 ? [`${rounded(100 * (1 - availability))}% of calls got no answer`] : []),
    ...(successRate < 0.5 ? [`${rounded(100 * (1 - successRate))}% of calls failed`] : []),
    ...(meanLatencyMs > SLOW_MS ? [`calls take ${Math.round(meanLatencyMs)} ms on average`] : []),
  ];
}

export function metricsOperations(context: ContextProvider): Operation[] {
  return [
    defineReport(context, {
      name: "report_performance_metrics",
      description: "Report measured statistics of tool calls: latency, throughput, success rate, token cost or uptime.",
      annotations: READ_ONLY,
      input: z.object({
        metric_type: z.enum(["latency", "throughput", "accuracy", "cost", "availability"]),
        time_window_hours: numeric(z.number().min(0.001)).default(24).describe("Default 24"),
        group_by: z.enum(["project", "tool", "hour", "day"]).default("project"),
      }),
      output: z.object({
        status: success,
        metric_type: z.string(),
        time_window_hours: z.number(),
        group_by: z.string(),
        metrics: z.array(
          z.object({
            group: z.string(),
            value: z.number(),
            status: z.enum(["healthy", "degraded"]),
            calls: z.number(),
            recorded_at: z.string(),
          }),
        ),
        message: z.string(),
      }),
      async report(input, { orchestrator }) {
        const { statistics } = orchestrator.port;
        const { metric_type, time_window_hours, group_by } = input;
        const since = Date.now() - time_window_hours * HOUR_MS;
        const hours = Math.min(time_window_hours, group_by === "hour" ? 1 : group_by === "day" ? 24 : Infinity);
        const { meaning, of } = METRICS[metric_type];
        const groups = [...statistics.summarize(GROUPS[group_by], since)].sort(([a], [b]) => (a < b ? -1 : 1));
        const metrics = groups.flatMap(([group, usage]) => {
          const value = of(usage, hours);
          if (value === undefined) return [];
          const status = problemsOf(usage).length > 0 ? ("degraded" as const) : ("healthy" as const);
          const recorded_at = new Date(usage.lastAt).toISOString();
          return [{ group, value: rounded(value, 3), status, calls: usage.calls, recorded_at }];
        });
        const { forgottenUntil = -Infinity } = statistics;
        const remarks = [
          metrics.length > 0 ? meaning : "No calls were measured in this window.",
          ...(forgottenUntil > since ? [`Calls up to ${new Date(forgottenUntil).toISOString()} may be missing.`] : []),
        ];
        return { status: "success" as const, ...input, metrics, message: remarks.join(" ") };
      },
    }),

    defineReport(context, {
      name: "monitor_mcp_health",
      description: "Ping MCP servers to check their health, with alerts for those that are down, failing or slow.",
      annotations: READ_ONLY,
      input: z.object({
        project_name: name.default("all"),
        alert_on_degradation: z.boolean().default(true),
        metrics_window_minutes: numeric(z.number().min(0.001)).default(60).describe("Default 60"),
      }),
      output: z.object({
        status: success,
        project_name: z.string(),
        current_status: z.string().optional(),
        total_mcps: z.number(),
        healthy_mcps: z.number(),
        degraded_or_unavailable: z.number(),
        mcps: z.array(serviceOutput),
        alerts: z.array(z.object({ project_name: z.string(), message: z.string() })).optional(),
      }),
      async report({ project_name, alert_on_degradation, metrics_window_minutes }, { orchestrator }, call) {
        const only = project_name === "all" ? undefined : project_name;
        await orchestrator.checkHealth(only, call);
        const servers = only === undefined ? orchestrator.servers() : [serverNamed(orchestrator, only)];
        const usage = orchestrator.port.statistics.summarize(
          GROUPS.project,
          Date.now() - metrics_window_minutes * 60_000,
        );
        const ailing = servers.filter(({ status }) => status === "degraded" || status === "unavailable");
        const alerts = servers.flatMap((server) =>
          [...(ailing.includes(server) ? [server.status] : []), ...problemsOf(usage.get(server.name))].map(
            (message) => ({ project_name: server.name, message }),
          ),
        );
        return {
          status: "success" as const,
          project_name,
          current_status: only && servers[0]?.status,
          total_mcps: servers.length,
          healthy_mcps: servers.filter(({ status }) => status === "healthy").length,
          degraded_or_unavailable: ailing.length,
          mcps: servers.map((server) => serviceToWire(server, usage)),
          alerts: alert_on_degradation ? alerts : undefined,
        };
      },
    }),
  ];
}
