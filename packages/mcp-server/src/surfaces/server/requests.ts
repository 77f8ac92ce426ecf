import { randomUUID } from "node:crypto";
import type { Context, Next } from "hono";
import { matchedRoutes } from "hono/route";
import { createMetrics, type Metrics } from "../../stages/observe/metrics.ts";
import { type Observer, observerOf, rounded, shuttingDown } from "../../stages/observe/observer.ts";
import { type RequestContext, requests } from "../../stages/observe/request-context.ts";
import { InFlight } from "../../support/in-flight.ts";
import { directReply, headerOf } from "../http/direct.ts";
import { errorResponse } from "../http/errors.ts";
import type { AppEnv, Service } from "../http/service.ts";
import type { App } from "./app.ts";
import { finishCalls } from "./shutdown.ts";

const REQUEST_ID = /^[\w.:-]{1,128}$/;
const PROBES = ["/health", "/ready", "/metrics/prometheus"];

/** Gives every request an id, a log line, figures and a span, and turns new work away during a shutdown. */
export async function observeRequests(app: App, service: Service): Promise<void> {
  const observer = await observerOf(service);
  const { orchestrator } = service.project;
  const metrics = createMetrics({ callsInFlight: () => observer.calls.size, servers: () => orchestrator.servers() });
  observer.metrics = metrics;
  for (const { name } of await service.gateway.ownTools()) observer.know(name);
  observeUpstreams(service, observer, metrics);
  const open = new InFlight();
  service.onDrain(() => finishCalls(service, open, observer.calls));

  async function answer(context: Context<AppEnv>, next: Next, request: RequestContext): Promise<void> {
    const { method, path } = context.req;
    const start = performance.now();
    try {
      if (request.isLate && !PROBES.includes(path) && !isInSession(context)) {
        context.res = errorResponse(shuttingDown());
      } else await next();
      setHeader(context, "X-Request-Id", request.id);
      if (!service.ready) setHeader(context, "Connection", "close");
      const [{ status }, route, ms] = [context.res, routeOf(context), performance.now() - start];
      metrics.request(method, route, status, ms);
      // A call has a line of its own, and a probe comes every few seconds.
      const level = status >= 500 ? "warn" : status >= 400 ? "info" : "debug";
      const client = context.get("client")?.name;
      service.log(level, "request", { method, route, status, client, duration_ms: rounded(ms) });
    } finally {
      request.holders--;
    }
  }

  function inSpan(context: Context<AppEnv>, next: Next, request: RequestContext): Promise<void> {
    const { req } = context;
    if (!observer.tracing || PROBES.includes(req.path)) return answer(context, next, request);
    const parent = { traceparent: req.header("traceparent"), tracestate: req.header("tracestate") };
    const run = (traceId: string) => answer(context, next, Object.assign(request, { traceId }));
    return observer.tracing.request(parent, run, () => {
      const [{ status }, route] = [context.res, routeOf(context)];
      const http = { "http.request.method": req.method, "http.route": route, "http.response.status_code": status };
      return { name: `${req.method} ${route}`, facts: { ...http, request_id: request.id, failed: status >= 500 } };
    });
  }

  app.use((context, next) => {
    const given = headerOf(context, "x-request-id");
    const request = { id: given && REQUEST_ID.test(given) ? given : randomUUID(), isLate: !service.ready, holders: 1 };
    return open.track(requests.run(request, inSpan, context, next, request));
  });
}

/** A call in flight may be waiting for its client's answer, which comes as another request of the session. */
function isInSession({ req }: Context): boolean {
  return req.method !== "GET" && (req.header("mcp-session-id") ?? req.query("sessionId")) !== undefined;
}

/** The pattern that matched, never the path: that is the caller's text. */
function routeOf(context: Context): string {
  return matchedRoutes(context).find(({ path }) => path !== "/*")?.path ?? "unmatched";
}

function setHeader(context: Context, name: string, value: string): void {
  if (directReply(context)?.setHeader(name, value)) return;
  try {
    context.res.headers.set(name, value);
  } catch {
    // A redirect's headers cannot be changed. This copies the reply, which is too slow to do for all.
    context.header(name, value);
  }
}

function observeUpstreams({ project: { orchestrator }, log }: Service, observer: Observer, metrics: Metrics): void {
  orchestrator.on("call", ({ server, tool, outcome, cached, durationMs }) => {
    observer.know(tool);
    metrics.upstreamCall(server, cached ? "cached" : outcome, durationMs);
  });
  const wasUp = new Set<string>();
  let before = new Map<string, string>();
  orchestrator.on("change", (what) => {
    if (what !== "status") return;
    const servers = orchestrator.servers();
    for (const { name, status, toolCount, error } of servers) {
      if (status === (before.get(name) ?? "starting")) continue;
      if (status === "healthy") wasUp.add(name);
      // An error ends with the server's stderr, which may quote a call once the server has been up.
      const reason = wasUp.has(name) ? undefined : error;
      const level = status === "healthy" || status === "starting" ? "info" : "warn";
      log(level, "upstream", { server: name, status, tools: toolCount, reason });
    }
    before = new Map(servers.map(({ name, status }) => [name, status]));
  });
}
