// Spans around the stages of a call. For the other PyStreamMCP packages, not for applications.

export { noteOnSpan, registeredTracer, runInSpan, spanOfStage } from "./open-telemetry.ts";
export { type StageFacts, setTracer, traced } from "./trace.ts";
