import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { StageFacts } from "@pystreammcp/core/internal/tracing";

type Environment = Readonly<Record<string, string | undefined>>;

/** W3C trace context, from HTTP headers or from the `_meta` of an MCP request. */
export interface TraceParent {
  traceparent?: string | undefined;
  tracestate?: string | undefined;
}

export interface Tracing {
  /** Runs a request in a span, under the caller's if it names one. `describe` gives its name and facts afterwards. */
  request<Result>(
    parent: TraceParent,
    run: (traceId: string) => Promise<Result>,
    describe: () => { name: string; facts: StageFacts },
  ): Promise<Result>;
  /** Makes the caller's span the parent of those that `run` starts. */
  under<Result>(parent: TraceParent, run: () => Result): Result;
  /** Sends the spans that are still held. */
  close(): Promise<void>;
}

const PROTOCOLS = ["http/protobuf", "http/json"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** How the standard variables ask for spans to be sent, or nothing if they do not. */
export function tracingProtocol(env: Environment): Protocol | undefined {
  const exporter = env.OTEL_TRACES_EXPORTER?.trim().toLowerCase();
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === "true" || exporter === "none") return undefined;
  if (!exporter && !env.OTEL_EXPORTER_OTLP_ENDPOINT && !env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return undefined;
  if (exporter && exporter !== "otlp") {
    throw new PyStreamMCPError("invalid_config", `OTEL_TRACES_EXPORTER must be otlp or none; got "${exporter}".`);
  }
  const asked = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || "http/protobuf";
  const protocol = PROTOCOLS.find((known) => known === asked.trim());
  if (protocol) return protocol;
  throw new PyStreamMCPError(
    "invalid_config",
    `OTEL_EXPORTER_OTLP_PROTOCOL must be ${PROTOCOLS.join(" or ")}; got "${asked}". Collectors take both on port 4318.`,
  );
}

/** Without the standard variables, nothing of OpenTelemetry is loaded. */
export async function startTracing(onError: (message: string) => void): Promise<Tracing | undefined> {
  const protocol = tracingProtocol(process.env);
  return protocol && (await import("./opentelemetry.ts")).exportSpans(protocol, onError);
}
