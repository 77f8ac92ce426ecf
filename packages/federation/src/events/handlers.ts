import { randomUUID } from "node:crypto";
import type { CallOptions } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type * as z from "zod";
import { serverNamed } from "../routing/providers.ts";
import { routingOf } from "../routing/state.ts";
import type { EventContext } from "./context.ts";
import { alertsOf } from "./health.ts";
import { derivedId, type Invocations, succeeded } from "./invocations.ts";
import type { Outbox } from "./outbox.ts";
import { routeOf } from "./reports.ts";
import { EVENT_DATA, type EventData, type HealthMetrics, type RouterResult } from "./schemas.ts";
import type { Services } from "./services.ts";

type Handler = (data: unknown, call: CallOptions) => Promise<RouterResult>;

export const HEALTH_REPORTS_KEPT = 100;
const HEALTH_TTL_MS = 7 * 24 * 3_600_000;

export const healthKey = ({ prefix }: EventContext, server: string) => `${prefix}:health:${server}`;

/** What each event does, by its type. */
export function eventHandlers(context: EventContext, services: Services, invocations: Invocations, outbox: Outbox) {
  const { orchestrator, store } = context;
  const isKnown = (server: string) => orchestrator.servers().some(({ name }) => name === server);
  const isRegistered = (server: string) => routingOf(orchestrator).registered.has(server);
  const unknown = (project_name: string) => ({
    status: "skipped",
    project_name,
    message: `There is no server named "${project_name}".`,
  });

  async function report(project_name: string, metrics: HealthMetrics) {
    const line = JSON.stringify({ ...metrics, reported_at: new Date().toISOString() });
    await store.append(healthKey(context, project_name), [line], {
      maxEntries: HEALTH_REPORTS_KEPT,
      ttlMs: HEALTH_TTL_MS,
    });
    const alerts = alertsOf(metrics);
    outbox.add("mcp.health_update", { project_name, metrics, alerts });
    return alerts;
  }

  async function available({ project_name, mcp_port: port, path, health_metrics }: EventData<"mcp.available">) {
    // Where a configured server is, only the config says.
    const isConfigured = isKnown(project_name) && !isRegistered(project_name);
    if (port !== undefined && !isConfigured) await services.register({ project_name, port, path }, true);
    else if (isKnown(project_name)) await services.resume(project_name);
    else return unknown(project_name);
    if (health_metrics && Object.keys(health_metrics).length > 0) await report(project_name, health_metrics);
    const { endpoint, status, toolCount, error } = serverNamed(orchestrator, project_name);
    const state = { endpoint, health_status: status, tools_registered: toolCount, message: error };
    return { status: "registered", project_name, ...state };
  }

  async function unavailable({ project_name, reason, is_temporary }: EventData<"mcp.unavailable">) {
    if (!isKnown(project_name)) return unknown(project_name);
    const removed = !is_temporary && isRegistered(project_name);
    await (removed ? services.remove(project_name) : services.hold(project_name, reason, is_temporary));
    return { status: "unavailable", project_name, reason, is_temporary, removed };
  }

  async function healthUpdate({ project_name, metrics }: EventData<"mcp.health_update">) {
    if (!isKnown(project_name)) return unknown(project_name);
    return { status: "health_updated", project_name, alerts: await report(project_name, metrics) };
  }

  async function invoked(data: EventData<"tool.invoked">, call: CallOptions) {
    const { invocation_id: id = randomUUID(), tool_name: tool, request_context: args, cascade_triggers } = data;
    const { timeout_ms: timeoutMs, ...chain } = data.orchestration_context;
    const outcome = await invocations.run({ id, tool, args, chain, timeoutMs, fit: data }, call);
    if (cascade_triggers.length === 0 || outcome.status === "skipped") return outcome;
    const parent = { id, succeeded: succeeded(outcome) };
    return { ...outcome, cascades: await invocations.cascade(parent, cascade_triggers, data, call) };
  }

  async function result(data: EventData<"tool.result">, call: CallOptions) {
    const { invocation_id = randomUUID(), tool_name, cascade_triggers } = data;
    const parent = { id: invocation_id, succeeded: /^(?:success|succeeded|ok|completed)$/i.test(data.result.status) };
    const cascades = await invocations.cascade(parent, cascade_triggers, data, call);
    return { status: "result_processed", invocation_id, tool_name, cascades };
  }

  async function dependency(data: EventData<"tool.dependency_required">, call: CallOptions) {
    const { dependent_tool, required_tool: tool, dependency_type, invocation_id, params: args } = data;
    const about = { dependent_tool, required_tool: tool, dependency_type, invocation_id };
    const route = await routeOf(orchestrator, tool, call);
    if (!route) return { status: "skipped", ...about, message: `No server offers a tool named "${tool}".` };
    const id = await derivedId(invocation_id, tool);
    const outcome =
      dependency_type === "result" ? await invocations.run({ id, tool, args, fit: data }, call) : undefined;
    const isMet = outcome ? succeeded(outcome) : route.health_status !== "unavailable";
    const status = isMet ? "dependency_resolved" : outcome?.status === "skipped" ? "skipped" : "error";
    if (!outcome?.duplicate) outbox.add("tool.dependency_required", { ...about, status }, call.scope);
    return { ...route, ...outcome, ...about, status };
  }

  return new Map<string, Handler>([
    ["mcp.available", checked(EVENT_DATA["mcp.available"], available)],
    ["mcp.unavailable", checked(EVENT_DATA["mcp.unavailable"], unavailable)],
    ["mcp.health_update", checked(EVENT_DATA["mcp.health_update"], healthUpdate)],
    ["tool.invoked", checked(EVENT_DATA["tool.invoked"], invoked)],
    ["tool.result", checked(EVENT_DATA["tool.result"], result)],
    ["tool.dependency_required", checked(EVENT_DATA["tool.dependency_required"], dependency)],
  ]);
}

function checked<Data>(schema: z.ZodType<Data>, handle: (data: Data, call: CallOptions) => Promise<RouterResult>) {
  return (data: unknown, call: CallOptions) => handle(parseInput(schema, data, "data"), call);
}

/** Throws `invalid_argument`, naming the fields that are wrong. */
export function parseInput<Data>(schema: z.ZodType<Data>, given: unknown, ...within: string[]): Data {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${[...within, ...path].join(".")}: ${message}`);
  throw new PyStreamMCPError("invalid_argument", `Invalid request. ${issues.join("; ")}`);
}
