import type { CallRecord } from "../upstreams/types.ts";
import type { HealthMetrics } from "./schemas.ts";

const RECENT_CALLS = 20;
const LEAST_CALLS = 5;

export function alertsOf({ error_rate = 0, latency_p99_ms = 0, tool_availability = 1 }: HealthMetrics) {
  return [
    { metric: "error_rate", value: error_rate, threshold: 0.5, isPast: error_rate > 0.5 },
    { metric: "latency_p99_ms", value: latency_p99_ms, threshold: 5000, isPast: latency_p99_ms > 5000 },
    { metric: "tool_availability", value: tool_availability, threshold: 0.5, isPast: tool_availability < 0.5 },
  ].flatMap(({ isPast, ...alert }) => (isPast ? [alert] : []));
}

/** One server's latest calls. */
export class HealthWindow {
  readonly #calls: CallRecord[] = [];
  #alerting = "";

  /** Returns the figures when an alert starts or ends. */
  add(call: CallRecord): HealthMetrics | undefined {
    if (call.cached || call.outcome === "refused" || call.outcome === "cancelled") return undefined;
    const calls = this.#calls;
    if (calls.push(call) > RECENT_CALLS) calls.shift();
    if (calls.length < LEAST_CALLS) return undefined;
    const share = (counts: (call: CallRecord) => boolean) => calls.filter(counts).length / calls.length;
    const metrics = {
      error_rate: share(({ outcome }) => outcome !== "success"),
      // Of so few calls, the 99th percentile is the slowest.
      latency_p99_ms: Math.round(Math.max(...calls.map(({ durationMs }) => durationMs))),
      tool_availability: share(({ outcome }) => outcome !== "server_error"),
    };
    const alerting = String(alertsOf(metrics).map(({ metric }) => metric));
    if (alerting === this.#alerting) return undefined;
    this.#alerting = alerting;
    return metrics;
  }
}
