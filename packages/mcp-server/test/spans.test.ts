import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { context, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { Agent } from "@pystreammcp/core";
import { afterEach, expect, test, vi } from "vitest";
import { startApp } from "./http.ts";
import { atEnd, REFUNDS } from "./sandbox.ts";

const QUESTION = "who approves refunds?";
const exporter = new InMemorySpanExporter();
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));

afterEach(() => {
  exporter.reset();
  vi.unstubAllEnvs();
});

function agentWithPolicy(): Agent {
  const agent = new Agent({ agentId: "support" });
  agent.registry.register({ name: "policy", description: "refunds", content: REFUNDS });
  return agent;
}

function under<Result>(name: string, run: () => Promise<Result>): Promise<Result> {
  return trace.getTracer("app").startActiveSpan(name, (span) => run().finally(() => span.end()));
}

/** Each finished span, as the names that lead down to it. */
function lines(): string[] {
  const spans = exporter.getFinishedSpans();
  const lineOf = ({ name, parentSpanContext }: (typeof spans)[number]): string => {
    const parent = spans.find((span) => span.spanContext().spanId === parentSpanContext?.spanId);
    return (parent ? `${lineOf(parent)} > ` : "") + name.replace("pystreammcp.", "");
  };
  return spans.map(lineOf).sort();
}

const treeUnder = (top: string) => [
  top,
  ...["", " > fit", " > plan", " > source"].map((end) => `${top} > query${end}`),
];
const spansOf = (stage: string) => exporter.getFinishedSpans().filter(({ name }) => name === `pystreammcp.${stage}`);

test("queries side by side each nest under their caller, with figures and no text", async () => {
  const agent = agentWithPolicy();
  const [result] = await Promise.all(["a", "b"].map((name) => under(name, () => agent.query(QUESTION))));
  expect(lines()).toEqual([...treeUnder("a"), ...treeUnder("b")]);
  expect(spansOf("query")[0]?.attributes).toMatchObject({
    "pystreammcp.documents": 1,
    "pystreammcp.optimized_tokens": result?.optimizedTokens,
    "pystreammcp.confidence": result?.confidence,
  });
  const said = exporter.getFinishedSpans().map(({ attributes, events, status }) => [attributes, events, status]);
  expect(JSON.stringify(said)).not.toMatch(/refund|approve|finance/i);
});

test("a stream nests its own steps, and not its reader's", async () => {
  await under("app", async () => {
    for await (const { type } of agentWithPolicy().stream(QUESTION))
      if (type === "plan") await under("reader", async () => {});
  });
  expect(lines()).toEqual([...treeUnder("app"), "app > reader"]);
});

test("leaving a stream ends its span, and stops its sources", async () => {
  const agent = agentWithPolicy();
  const signals: AbortSignal[] = [];
  const search = (_question: string, _limit: number, signal: AbortSignal) =>
    new Promise<[]>(() => signals.push(signal));
  agent.registry.register({ name: "slow", description: "refunds", local: true, timeoutMs: 600_000, search });
  for await (const { type } of agent.stream(QUESTION)) if (type === "source") break;
  expect(spansOf("query").map(({ status }) => status.code)).toEqual([SpanStatusCode.UNSET]);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  await vi.waitFor(() => expect(spansOf("source")).toHaveLength(2));
});

test("errors are marked by their codes, without their messages", async () => {
  const agent = agentWithPolicy();
  const search = () => Promise.reject(new Error("secret"));
  agent.registry.register({ name: "broken", description: "refunds", local: true, search });
  await agent.query(QUESTION, { sources: ["broken"] });
  await expect(agent.query(QUESTION, { sources: ["secret"] })).rejects.toThrow("No source is named");
  expect(spansOf("source").map(({ status }) => status)).toEqual([{ code: SpanStatusCode.ERROR }]);
  expect(spansOf("query")).toMatchObject([
    { attributes: { "pystreammcp.warnings": expect.stringContaining("source_failed") } },
    { status: { code: SpanStatusCode.ERROR }, attributes: { "error.type": "invalid_argument" } },
  ]);
  const said = exporter.getFinishedSpans().map(({ attributes, events, status }) => [attributes, events, status]);
  expect(JSON.stringify(said)).not.toContain("secret");
});

async function askServer() {
  const app = await startApp({ sources: { docs: { paths: ["docs"] } } }, { files: { "docs/refunds.md": REFUNDS } });
  expect((await app.request("/n8n/query", { body: { text: QUESTION } })).status).toBe(200);
  return app;
}

test("a server in the app's process uses the app's provider", async () => {
  await (await askServer()).close();
  expect(lines()).toEqual(treeUnder("call"));
});

test("a server that exports its own spans sends each once, and leaves the app's queries to the app", async () => {
  const bodies: string[] = [];
  const collector = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.end("{}");
  }).listen(0, "127.0.0.1");
  atEnd(() => collector.close());
  await once(collector, "listening");
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", `http://127.0.0.1:${Object(collector.address()).port}`);
  vi.stubEnv("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json");
  const app = await askServer();
  await under("app", () => agentWithPolicy().query(QUESTION));
  await app.close();
  expect(lines()).toEqual(treeUnder("app"));
  expect(bodies.join().match(/"name":"pystreammcp\.query"/g)).toHaveLength(1);
});
