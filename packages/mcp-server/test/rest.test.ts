import { countTokens } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { afterEach, describe, expect, test, vi } from "vitest";
import { MOST_AGENTS } from "../src/surfaces/rest/agent-records.ts";
import { connect, eventually, mock } from "./clients.ts";
import { startApp } from "./http.ts";
import { LONG_LOG, REFUNDS } from "./sandbox.ts";

const QUESTION = "who approves refunds?";
const MANUAL = Array.from({ length: 300 }, (_, n) =>
  n === 150
    ? REFUNDS
    : `## Topic ${n}\n\nThe office on floor ${n} ${n % 5 ? "waters its plants" : "files refunds"} on day ${n * 7}.\n`,
).join("\n");
const files = { "docs/manual.md": MANUAL, "orders.csv": "item,total\nbolt,4\nnut,38\n" };
const docs = { description: "refund policy and office manual", paths: ["./docs"] };

const shop = mock({
  tools: [
    { name: "logs", description: "Reads the payment logs", reply: { text: LONG_LOG } },
    { name: "broken", reply: { result: { content: [{ type: "text", text: "out of stock" }], isError: true } } },
  ],
});
const config = {
  sources: { docs, orders: { url: "csv:./orders.csv" } },
  mcpServers: { shop: { url: (await shop.http()).url } },
  usage: { price_per_million_tokens: 3 },
  server: { max_body_mb: 0.25 },
};
const app = await startApp(config, { files });
const replica = await startApp(config, { sandbox: app.sandbox });
const post = (path: string, body: unknown, server = app) => server.request(path, { body });
await post("/agents", { agent_id: "first", name: "First" });

afterEach(() => void vi.restoreAllMocks());

describe("agents", () => {
  test("both shapes create one, which a replica sees, and a duplicate is a 400", async () => {
    const settings = { name: "N", optimization_strategy: "quality_first", max_tokens: 700 };
    expect((await post("/agents", { agent_id: "flat", ...settings })).json).toMatchObject(settings);
    expect((await post("/agents", { agent_id: "a/b c", config: settings })).json).toMatchObject(settings);
    expect((await replica.request("/agents/a%2Fb%20c")).json).toEqual({
      status: "success",
      agent_id: "a/b c",
      ...settings,
    });
    const { json } = await replica.request("/agents");
    expect([json.count, json.agents.map(({ agent_id }: { agent_id: string }) => agent_id)]).toEqual([
      3,
      ["first", "flat", "a/b c"],
    ]);
    expect(await post("/agents", { agent_id: "flat" }, replica)).toMatchObject({ status: 400 });
    await app.request("/agents/flat", { method: "DELETE" });
    for (const path of ["/agents/flat", "/metrics/flat", "/metrics?agent_id=flat"]) {
      expect(await replica.request(path)).toMatchObject({
        status: 404,
        json: { detail: expect.stringContaining("flat") },
      });
    }
  });

  test("of racing requests on two replicas, one creates the agent", async () => {
    const racing = [app, replica, app, replica].map((server) => post("/agents", { agent_id: "raced" }, server));
    expect((await Promise.all(racing)).map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
  });

  test("their number is bounded", async () => {
    const keys = app.service.store.keys.bind(app.service.store);
    vi.spyOn(app.service.store, "keys").mockImplementation(async (space, prefix) =>
      prefix?.startsWith("agent:")
        ? Array.from({ length: MOST_AGENTS }, (_, n) => `${prefix}${n}:a${n}`)
        : keys(space, prefix),
    );
    expect(await post("/agents", { agent_id: "more" })).toMatchObject({
      status: 400,
      json: { code: "too_many_agents" },
    });
  });

  test("strategy and budget take effect, even for an id that is created again", async () => {
    const askAs = async (settings: object) => {
      await app.request("/agents/tuned", { method: "DELETE" });
      await post("/agents", { agent_id: "tuned", ...settings });
      return (await post("/query", { agent_id: "tuned", text: QUESTION })).json;
    };
    const full = await askAs({ optimization_strategy: "quality_first", max_tokens: 1500 });
    const lean = await askAs({ optimization_strategy: "token_efficient", max_tokens: 1500 });
    const small = await askAs({ optimization_strategy: "quality_first", max_tokens: 200 });
    expect([full.plan.strategy, lean.plan.strategy]).toEqual(["quality_first", "token_efficient"]);
    expect(lean.optimized_tokens).toBeLessThan(full.optimized_tokens);
    expect(await countTokens(small.context.text)).toBeLessThanOrEqual(200);
    const fitted = (await post("/optimize", { agent_id: "tuned", text: LONG_LOG })).json;
    expect(fitted).toMatchObject({
      strategy_used: "quality_first",
      query_id: expect.stringMatching(/^optimize_tuned_/),
    });
    expect(await countTokens(fitted.optimized_text)).toBeLessThanOrEqual(200);
  });

  test("metrics add up what was answered, net of expansions, and outlast the process", async () => {
    const first = await startApp({ sources: { docs }, usage: config.usage }, { files });
    expect(await post("/query", { text: QUESTION }, first)).toMatchObject({ status: 400, json: { code: "no_agent" } });
    await post("/agents", { agent_id: "counted", max_tokens: 300 }, first);
    const answer = (await post("/query", { text: QUESTION }, first)).json;
    const page = (await post("/expand", { handle: answer.handle }, first)).json;
    await first.close();
    const again = await startApp({ sources: { docs }, usage: config.usage }, { sandbox: first.sandbox });
    const saved = answer.baseline_tokens - answer.optimized_tokens - page.tokens;
    const { metrics } = (await again.request("/metrics/counted")).json;
    expect(metrics).toMatchObject({
      total_queries: 1,
      total_baseline_tokens: answer.baseline_tokens,
      total_optimized_tokens: answer.optimized_tokens + page.tokens,
      total_tokens_saved: saved,
      total_cost_saved: (saved * 3) / 1e6,
    });
    expect((await again.request("/metrics")).json).toEqual({ status: "success", agents: 1, metrics });
  });
});

describe("work", () => {
  test("a query has the fields of both apps, and its repeat comes from the cache", async () => {
    const { json } = await post("/query", { text: "refunds above 500 euros", intent: "retrieve", max_tokens: "400" });
    expect(json).toMatchObject({
      status: "success",
      query_id: expect.stringMatching(/^query_first_\d+/),
      text: "refunds above 500 euros",
      query_text: "refunds above 500 euros",
      meets_target: true,
      cost_saved: ((json.baseline_tokens - json.optimized_tokens) * 3) / 1e6,
      context: { text: expect.stringContaining("finance lead") },
    });
    const bare = (await post("/query/batch?agent_id=first", [QUESTION, "plants"])).json;
    const named = (await post("/batch-query", { agent_id: "first", queries: [QUESTION, "plants"] })).json;
    const results = [{ text: QUESTION, query: QUESTION }, { text: "plants" }];
    for (const reply of [bare, named]) expect(reply).toMatchObject({ total_queries: 2, queries_processed: 2, results });
    expect(named.total_cost_saved).toBeCloseTo(named.results[0].cost_saved + named.results[1].cost_saved, 9);
  });

  test("a tool is found and called, its result is fitted, and a replica expands it", async () => {
    await eventually(async () =>
      expect((await post("/tools/find", { query: "payment logs" })).json.tools[0].name).toBe("shop_logs"),
    );
    const { json } = await post("/tools/call", { name: "shop_logs", query: "certificate", max_tokens: 200 });
    expect(json).toMatchObject({ status: "success", tool: "shop_logs", text: expect.stringContaining("rejected") });
    expect(await countTokens(json.text)).toBeLessThanOrEqual(200);
    expect((await post("/expand", { handle: json.handle }, replica)).json.total_length).toBe(LONG_LOG.length);
    const failed = await post("/tools/call", { name: "shop_broken" });
    expect(failed).toMatchObject({ status: 200, json: { status: "error", text: "out of stock" } });
    expect(await post("/tools/call", { name: "nothing" })).toMatchObject({
      status: 404,
      json: { code: "unknown_tool" },
    });
  });

  test("SQL reads a source, and refuses to write", async () => {
    expect((await post("/sql", { sql: "SELECT sum(total)::INT AS total FROM orders" })).json.rows).toEqual([[42]]);
    expect((await post("/sql", { sql: "DROP TABLE orders" })).status).toBe(400);
  });

  test("a source is found on every surface, and deleting it removes it from other processes", async () => {
    const stdio = await connect(app.sandbox, ["--config", app.sandbox.path("pystreammcp.json")]);
    await stdio.call("register_source", { name: "zoo/1", description: "zebra facts", content: "A zebra is striped." });
    await post("/sources", { name: "farm", description: "llama facts", content: "A llama hums." });
    expect((await stdio.call("query", { text: "llama" })).text).toContain("hums");
    expect((await post("/query", { text: "zebra" }, replica)).json.context.text).toContain("striped");
    expect((await post("/discover", { context: "zebra facts" })).json.sources[0].name).toBe("zoo/1");

    for (const name of ["zoo%2F1", "farm"]) await app.request(`/sources/${name}`, { method: "DELETE" });
    expect((await stdio.call("query", { text: "llama" })).text).not.toContain("hums");
    expect((await post("/query", { text: "zebra" }, replica)).json.context.text).not.toContain("striped");
    expect((await replica.request("/sources")).json.sources.map(({ name }: { name: string }) => name)).toEqual([
      "docs",
      "orders",
    ]);
    expect((await app.request("/sources/farm", { method: "DELETE" })).status).toBe(404);
    expect((await app.request("/sources/docs", { method: "DELETE" })).status).toBe(400);
  });
});

describe("a streamed query", () => {
  test("gives the plan, each source and the result", async () => {
    const { text, headers } = await post("/query/stream", { text: "finance lead refunds" });
    const events = [...text.matchAll(/^event: (\w+)\ndata: (.*)\n\n/gm)];
    expect(headers.get("content-type")).toBe("text/event-stream");
    expect(events.map(([, name]) => name).join()).toMatch(/^plan,(source,)+result$/);
    expect(JSON.parse(events.at(-1)?.[2] ?? "").context.text).toContain("finance lead");
  });

  test("stops its sources when the caller leaves", async () => {
    const { registry } = app.service.project.agent;
    const search = vi.fn((_question: string, _limit: number, _signal: AbortSignal) => new Promise<string[]>(() => {}));
    registry.register({ name: "slow", description: "glaciers", timeoutMs: 600_000, search });
    const leaving = new AbortController();
    const init = { method: "POST", body: JSON.stringify({ text: "glaciers" }), signal: leaving.signal };
    await fetch(`${app.url}/query/stream`, init);
    await eventually(() => expect(search).toHaveBeenCalled());
    const signal = search.mock.calls[0]?.[2];
    expect(signal?.aborted).toBe(false);
    leaving.abort();
    await eventually(() => expect(signal?.aborted).toBe(true));
    registry.unregister("slow");
  });
});

describe("errors", () => {
  test("a bad body is answered in the form of its route's app", async () => {
    const detail = [{ loc: ["body", "text"], type: "missing" }];
    expect(await post("/query", {})).toMatchObject({ status: 422, json: { detail } });
    expect(await post("/query", '{"text": ')).toMatchObject({
      status: 422,
      json: { detail: [{ type: "json_invalid" }] },
    });
    expect((await post("/query/batch", ["a", 5])).json.detail).toMatchObject([
      { loc: ["body", 1], type: "string_type" },
    ]);
    expect(await post("/batch-query", { agent_id: "first" })).toMatchObject({
      status: 400,
      json: { status: "error", message: expect.stringContaining("queries") },
    });
    expect((await post("/optimize", { text: "x".repeat(2 ** 18) })).status).toBe(413);
  });

  test("a path or a statement that nothing could read is the caller's error", async () => {
    for (const path of ["docs/\0", `docs/${"x".repeat(5000)}`, "docs/manual.md/x", "docs"]) {
      expect([400, 403, 404], path).toContain((await post("/optimize", { path })).status);
    }
    for (const path of ["docs/\0", `docs/${"x".repeat(5000)}`]) {
      expect([400, 403, 404], path).toContain((await post("/sources", { name: "n", description: "d", path })).status);
    }
    for (const sql of ["SELECT 'a'::INT", "SELECT * FROM nowhere", "SELECT\0"]) {
      expect((await post("/sql", { sql })).status, sql).toBe(400);
    }
  });

  test.for<[string, object, number, string]>([
    ["/optimize", { path: "./pystreammcp.json" }, 403, "path_outside_roots"],
    ["/optimize", { path: "./docs/none.md" }, 404, "path_not_found"],
    ["/optimize", { text: LONG_LOG, max_tokens: 1 }, 400, "budget_too_small"],
    ["/expand", { handle: "0123456789abcdef" }, 404, "unknown_handle"],
    ["/query/stream", { text: "a", agent_id: "nobody" }, 404, "unknown_agent"],
  ])("%s, case %#, has a fitting status", async ([path, body, status, code]) => {
    expect(await post(path, body)).toMatchObject({ status, json: { code } });
  });

  test("a store that is away gives 503, until it is back", async () => {
    const away = vi.spyOn(app.service.store, "keys").mockRejectedValue(new PyStreamMCPError("store_failed", "Away."));
    for (const path of ["/agents", "/sources", "/metrics"]) expect((await app.request(path)).status).toBe(503);
    expect((await post("/query", { text: QUESTION })).status).toBe(503);
    away.mockRestore();
    vi.spyOn(app.service.store, "readTallies").mockRejectedValueOnce(new Error("Away."));
    expect((await app.request("/metrics/first")).status).toBe(503);
    expect((await post("/query", { text: QUESTION })).status).toBe(200);
  });
});

test("keys keep agents, sources and handles apart, and their tools and limits hold", async () => {
  const keys = {
    ann: { key: "ann-key" },
    bob: { key: "bob-key", tools: ["shop_broken"] },
    cy: { key: "cy-key", calls_per_minute: 1 },
  };
  await post("/sources", { name: "shared", description: "for all" });
  const keyed = await startApp({ ...config, server: { keys } }, { sandbox: app.sandbox });
  const as = (name: string) => (path: string, body?: unknown, method?: string) =>
    keyed.request(path, { key: `${name}-key`, body, method });
  const [ann, bob, cy] = [as("ann"), as("bob"), as("cy")];
  expect((await keyed.request("/agents")).status).toBe(401);
  await ann("/agents", { agent_id: "own" });
  await ann("/sources", { name: "notes", description: "private" });
  const { handle } = (await ann("/optimize", { text: LONG_LOG })).json;
  expect((await bob("/agents")).json.count).toBe(0);
  expect((await bob("/sources")).text).not.toContain("private");
  expect((await bob("/expand", { handle })).status).toBe(404);
  expect(await ann("/sources/shared", undefined, "DELETE")).toMatchObject({
    status: 403,
    json: { code: "admin_required" },
  });

  expect((await bob("/tools/call", { name: "shop_broken" })).status).toBe(200);
  expect((await bob("/tools/call", { name: "shop_logs" })).status).toBe(403);
  expect((await bob("/sql", { sql: "SELECT 1" })).status).toBe(403);
  expect((await bob("/tools/find", { query: "payment logs" })).text).not.toContain("shop_logs");

  await cy("/agents", { agent_id: "own" });
  expect((await cy("/sources/notes", undefined, "DELETE")).status).toBe(404);
  for (const path of ["/query", "/query/stream"]) {
    const { status, headers } = await cy(path, { text: QUESTION });
    expect([status, Number(headers.get("retry-after")) > 1]).toEqual([429, true]);
  }
});
