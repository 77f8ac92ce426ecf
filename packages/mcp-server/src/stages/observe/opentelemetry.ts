import { AsyncLocalStorage } from "node:async_hooks";
import { type Context, defaultTextMapGetter, ROOT_CONTEXT, SpanKind, trace } from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from "@opentelemetry/sdk-trace-base";
import { messageOf } from "@pystreammcp/core/internal";
import { noteOnSpan, registeredTracer, runInSpan, setTracer, spanOfStage } from "@pystreammcp/core/internal/tracing";
import { VERSION } from "../../version.ts";
import type { Protocol, Tracing } from "./tracing.ts";

const NAME = "pystreammcp";

/** Nothing is registered globally, so an app that mounts the server keeps its own OpenTelemetry set-up. */
export async function exportSpans(protocol: Protocol, onError: (message: string) => void): Promise<Tracing> {
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": NAME, "service.version": VERSION }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(await exporterFor(protocol, onError))],
  });
  const tracer = provider.getTracer(NAME, VERSION);
  const propagator = new W3CTraceContextPropagator();
  const active = new AsyncLocalStorage<Context>();

  setTracer((stage, facts, run, outcome) => {
    // An app that mounts the server may also ask an agent itself, and that belongs in its own trace.
    const apps = stage === "call" || active.getStore() ? undefined : registeredTracer();
    if (apps) return apps(stage, facts, run, outcome);
    const { name, kind } = spanOfStage(stage);
    const parent = active.getStore() ?? ROOT_CONTEXT;
    const span = tracer.startSpan(name, { kind }, parent);
    return active.run(trace.setSpan(parent, span), () => runInSpan(span, facts, run, outcome));
  });

  return {
    request(parent, run, describe) {
      const context = propagator.extract(ROOT_CONTEXT, parent, defaultTextMapGetter);
      const span = tracer.startSpan("request", { kind: SpanKind.SERVER }, context);
      const described = () =>
        run(span.spanContext().traceId).finally(() => {
          const { name, facts } = describe();
          noteOnSpan(span.updateName(name), facts);
        });
      return active.run(trace.setSpan(context, span), () => runInSpan(span, {}, described));
    },
    under: (parent, run) =>
      active.run(propagator.extract(active.getStore() ?? ROOT_CONTEXT, parent, defaultTextMapGetter), run),
    async close() {
      setTracer(undefined);
      // The exporter has reported a failure already.
      await provider.shutdown().catch(() => {});
    },
  };
}

/** The SDK drops spans silently. This reports the first failure of each run of them. */
async function exporterFor(protocol: Protocol, onError: (message: string) => void): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === "http/json"
    ? import("@opentelemetry/exporter-trace-otlp-http")
    : import("@opentelemetry/exporter-trace-otlp-proto"));
  const exporter = new OTLPTraceExporter();
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !isFailing) onError(`Spans could not be sent: ${messageOf(result.error)}`);
        isFailing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
