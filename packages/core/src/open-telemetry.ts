import { PyStreamMCPError } from "./errors.ts";
import type { StageFacts, Tracer } from "./trace.ts";

/** What is used of OpenTelemetry's interfaces. */
interface Span {
  setAttribute(name: string, value: string | number | boolean): unknown;
  setStatus(status: { code: number }): unknown;
  end(): void;
}

interface TracerProvider {
  getTracer(name: string): {
    startActiveSpan<Result>(name: string, options: { kind: number }, run: (span: Span) => Result): Result;
  };
}

const NAME = "pystreammcp";
const KIND = { internal: 0, client: 2 };
const STATUS_ERROR = 2;

/**
 * Where every 1.x copy of `@opentelemetry/api` keeps what was registered. A copy of our own would have to be loaded
 * by everyone, and would send nothing whenever it was newer than the application's.
 */
const API = Symbol.for("opentelemetry.js.api.1");

/** Makes spans with the provider that the application has registered, if it has. */
export function registeredTracer(): Tracer | undefined {
  const provider: TracerProvider | undefined = Reflect.get(globalThis, API)?.trace;
  if (!provider) return undefined;
  return (stage, facts, run, outcome) => {
    const { name, kind } = spanOfStage(stage);
    return provider.getTracer(NAME).startActiveSpan(name, { kind }, (span) => runInSpan(span, facts, run, outcome));
  };
}

export function spanOfStage(stage: string): { name: string; kind: number } {
  return { name: `${NAME}.${stage}`, kind: stage === "upstream" ? KIND.client : KIND.internal };
}

/** Notes on a span how `run` went, and ends it. */
export async function runInSpan<Result>(
  span: Span,
  facts: StageFacts,
  run: () => Promise<Result>,
  outcome?: (result: Result) => StageFacts,
): Promise<Result> {
  try {
    noteOnSpan(span, facts);
    const result = await run();
    if (outcome) noteOnSpan(span, outcome(result));
    return result;
  } catch (error) {
    // A message may quote an argument, so only the code is kept.
    noteOnSpan(span, { failed: true, "error.type": PyStreamMCPError.isInstance(error) ? error.code : "_OTHER" });
    throw error;
  } finally {
    span.end();
  }
}

/** A name with a dot is one of OpenTelemetry's conventions. The others are ours. */
export function noteOnSpan(span: Span, { failed, ...facts }: StageFacts): void {
  if (failed) span.setStatus({ code: STATUS_ERROR });
  for (const [name, value] of Object.entries(facts)) {
    if (value !== undefined) span.setAttribute(name.includes(".") ? name : `${NAME}.${name}`, value);
  }
}
