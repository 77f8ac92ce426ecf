import type { Orchestrator } from "@pystreammcp/federation";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { VERSION } from "../../version.ts";

const PREFIX = "pystreammcp_";
const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120];
const METHODS = ["GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS"];
const STATUSES = ["starting", "healthy", "degraded", "unavailable"];
const MOST_TOOLS = 200;
const MOST_SERVERS = 100;

/** Passes the first `most` distinct values, and calls the rest "other": every label value is a series for ever. */
export function boundedLabel(most: number): (value: string) => string {
  const seen = new Set<string>();
  return (value) => {
    if (seen.size < most) seen.add(value);
    return seen.has(value) ? value : "other";
  };
}

export interface MetricSources {
  callsInFlight(): number;
  servers(): ReturnType<Orchestrator["servers"]>;
}

/** This process's figures. No label holds text that a request chose. */
export function createMetrics({ callsInFlight, servers }: MetricSources) {
  const registry = new Registry();
  const common = (name: string, help: string, labelNames: string[]) => {
    return { name: name.startsWith("process_") ? name : PREFIX + name, help, labelNames, registers: [registry] };
  };
  const counter = (name: string, help: string, ...labels: string[]) => new Counter(common(name, help, labels));
  const seconds = (name: string, help: string, ...labels: string[]) =>
    new Histogram({ ...common(`${name}_duration_seconds`, help, labels), buckets: SECONDS });
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      ...common(name, help, []),
      collect() {
        this.set(read());
      },
    });

  const requests = counter("http_requests_total", "HTTP requests answered.", "method", "route", "status");
  const requestTime = seconds("http_request", "Time until a reply's headers.", "route");
  const calls = counter("calls_total", "Calls, over MCP and REST.", "tool", "surface", "outcome");
  const callTime = seconds("call", "Time of a call.", "tool");
  const tokens = counter("tokens_total", "Tokens of fitted results: before (baseline) and after (sent).", "kind");
  const upstreamCalls = counter("upstream_calls_total", "Tries at upstream tools.", "server", "outcome");
  const upstreamTime = seconds("upstream", "Time of a try at an upstream tool.", "server");
  const reloads = counter("reloads_total", "Reloads of the config.", "outcome");
  new Gauge(common("build_info", "The version that is running.", ["version"])).set({ version: VERSION }, 1);
  gauge("calls_in_flight", "Calls that have not finished.", callsInFlight);
  new Gauge({
    ...common("upstreams", "Upstream servers in each state.", ["status"]),
    collect() {
      const all = servers();
      for (const status of STATUSES) this.set({ status }, all.filter((server) => server.status === status).length);
    },
  });
  // The library's default set runs a timer and a collector of its own, for as long as the process lives.
  gauge("process_resident_memory_bytes", "Resident memory.", () => process.memoryUsage.rss());
  gauge("heap_used_bytes", "JavaScript heap in use.", () => process.memoryUsage().heapUsed);
  gauge("process_start_time_seconds", "When the process started.", () => Math.round(performance.timeOrigin / 1000));
  new Counter({
    ...common("process_cpu_seconds_total", "User and system time.", []),
    collect() {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });

  const toolLabel = boundedLabel(MOST_TOOLS);
  const serverLabel = boundedLabel(MOST_SERVERS);
  return {
    contentType: registry.contentType,
    text: () => registry.metrics(),
    /** `route` is the pattern that matched, never the path. */
    request(method: string, route: string, status: number, ms: number): void {
      requests.inc({ method: METHODS.includes(method) ? method : "other", route, status });
      requestTime.observe({ route }, ms / 1000);
    },
    /** `name` is of a tool that exists. */
    call(name: string, surface: string, outcome: string, ms: number): void {
      const tool = toolLabel(name);
      calls.inc({ tool, surface, outcome });
      callTime.observe({ tool }, ms / 1000);
    },
    tokens(baseline: number, sent: number): void {
      tokens.inc({ kind: "baseline" }, baseline);
      tokens.inc({ kind: "sent" }, sent);
    },
    upstreamCall(name: string, outcome: string, ms: number): void {
      const server = serverLabel(name);
      upstreamCalls.inc({ server, outcome });
      upstreamTime.observe({ server }, ms / 1000);
    },
    reload: (outcome: "applied" | "refused") => reloads.inc({ outcome }),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
