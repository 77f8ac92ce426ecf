import { defineOperation } from "@pystreammcp/core/internal/operations";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { TOOLSETS } from "../src/features/toolsets.ts";
import { startApp } from "./http.ts";
import { LONG_LOG, REFUNDS } from "./sandbox.ts";

const TWO_KEYS = { server: { keys: { one: { key: "one-key" }, other: { key: "other-key" } } } };
const QUESTION = "Who approves refunds?";

// It stands in for a paid model.
const model = vi.fn();
const askModel = defineOperation({
  name: "ask_model",
  description: "Asks a model.",
  input: z.object({ question: z.string().min(1) }),
  output: z.object({ answer: z.string(), model_tokens: z.number() }),
  annotations: { readOnlyHint: true },
  callsModel: true,
  cacheBy: "question",
  async handler({ question }, { signal }) {
    await model(question, signal);
    return { data: { answer: `About ${question}`, model_tokens: 1000 } };
  },
});
TOOLSETS.paid = async () => [askModel];

afterEach(() => {
  model.mockReset();
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function start(config = {}, files = {}) {
  const app = await startApp(config, { files });
  const { gateway, project, access } = app.service;
  async function call(name, args, { scope = config.server && "one", signal } = {}) {
    const client = scope && access.clientOf(scope);
    const result = await gateway.callTool(name, args, { scope, signal }, { surface: "http", client });
    return { ...result.data, read: result.text, result };
  }
  return {
    ...app,
    project,
    call,
    query: (text = QUESTION, options = {}) => call("pystreammcp_query", { text }, options),
    ask: (question, options) => call("pystreammcp_call_tool", { name: "ask_model", arguments: { question } }, options),
  };
}

function skip(ms: number): void {
  vi.setSystemTime(Date.now() + ms);
}

describe("the answer cache", () => {
  test("a repeat is free whatever its case and spacing, and is a copy", async () => {
    const { query, call } = await start({ limits: { calls_per_minute: 2 } });
    await call("pystreammcp_register_source", { name: "notes", description: "refunds", content: REFUNDS });
    const first = await query();
    expect(first.read).toContain("finance lead");
    first.result.text = "spoilt";
    const repeat = await query("  WHO approves\n refunds? ");
    expect(repeat).toMatchObject({ cached: true, read: first.read, text: "  WHO approves\n refunds? " });
    expect((await query("Who else?")).code).toBe("rate_limited");
    expect((await call("pystreammcp_query", { text: QUESTION, max_tokens: 99 })).code).toBe("rate_limited");
  });

  test("an answer goes when a file or a registration changes", async () => {
    const app = await start({ sources: { docs: { paths: ["docs"] } } }, { "docs/refunds.md": REFUNDS });
    const settled = () => vi.waitFor(async () => expect((await app.query()).cached).toBe(true), { timeout: 20_000 });
    await settled();
    app.sandbox.write("docs/refunds.md", REFUNDS.replace("finance", "support"));
    expect((await app.query()).read).toContain("support lead");
    await settled();
    app.sandbox.write("docs/new.md", "The auditor approves refunds too.");
    expect((await app.query()).read).toContain("auditor");
    for (const who of ["Ada", "Bob"]) {
      await settled();
      await app.call("pystreammcp_register_source", {
        name: "n",
        description: "d",
        content: `${who} approves refunds.`,
      });
      expect((await app.query()).read).toContain(who);
    }
  });

  test("a source needs a version or a time to live", async () => {
    const { query, project } = await start();
    const use = (fields) =>
      project.agent.registry.register({ name: "live", description: "refunds", search: () => [REFUNDS], ...fields });
    const hits = async () => [(await query()).cached, (await query()).cached];
    use({});
    expect(await hits()).toEqual([undefined, undefined]);
    let version = "1";
    use({ version: () => version });
    expect(await hits()).toEqual([undefined, true]);
    version = "2";
    expect(await hits()).toEqual([undefined, true]);

    use({ ttlMs: 100_000 });
    expect(await hits()).toEqual([undefined, true]);
    // This answer is made from what the source said a minute ago, so it has only the rest of that time.
    skip(60_000);
    for (const key of await project.store.keys("cache", "answer:")) await project.store.delete("cache", key);
    expect(await hits()).toEqual([undefined, true]);
    skip(50_000);
    expect((await query()).cached).toBeUndefined();
  });

  test("neither an error nor an answer that lacks a source is kept", async () => {
    const { ask, query, project } = await start();
    model.mockRejectedValueOnce(new Error("overloaded"));
    expect([(await ask("a")).status, (await ask("a")).answer]).toEqual(["error", "About a"]);
    const search = vi.fn(() => [REFUNDS]).mockRejectedValueOnce(new Error("down"));
    project.agent.registry.register({ name: "live", description: "refunds", search, version: () => "1" });
    expect((await query()).warnings).toContainEqual(expect.objectContaining({ code: "source_failed" }));
    expect((await query()).read).toContain("finance lead");
  });

  test("a handle that has gone is not served", async () => {
    const { call, query, project } = await start();
    await call("pystreammcp_register_source", {
      name: "log",
      description: "a log",
      content: `${LONG_LOG}\n${REFUNDS}`,
    });
    const { handle } = await query();
    expect((await query()).cached).toBe(true);
    await project.store.clear("originals");
    expect((await query()).cached).toBeUndefined();
    expect((await call("pystreammcp_expand", { handle })).status).toBe("success");
  });

  test("each client keeps its own latest 128 answers", async () => {
    const { ask, project } = await start({ ...TWO_KEYS, limits: { model_calls_per_minute: "off" } });
    await ask("0", { scope: "other" });
    for (let at = 0; at <= 128; at++) await ask(`${at}`);
    expect(model).toHaveBeenCalledTimes(130);
    expect(await project.store.keys("cache", "answer:")).toHaveLength(129);
    const again = [await ask("0", { scope: "other" }), await ask("1"), await ask("0")];
    expect(again.map(({ cached }) => cached)).toEqual([true, true, undefined]);
  });

  test("equal calls in flight share one run, which another takes over if its caller leaves", async () => {
    const { ask } = await start();
    model.mockImplementationOnce((_, signal) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
    const leaving = new AbortController();
    const first = ask("a", { signal: leaving.signal }).catch(() => "left");
    await vi.waitFor(() => expect(model).toHaveBeenCalled(), { timeout: 20_000 });
    const others = Promise.all(Array.from({ length: 15 }, () => ask("A")));
    leaving.abort();
    expect(await first).toBe("left");
    expect((await others).map(({ answer }) => answer)).toEqual(Array(15).fill("About A"));
    expect(model).toHaveBeenCalledTimes(2);
  });
});

describe("limits", () => {
  test("model calls default to 10 a minute on every path, and the window slides", async () => {
    const { ask, call, service } = await start(TWO_KEYS);
    expect((await ask("")).code).toBe("invalid_argument");
    const all = await Promise.all(Array.from({ length: 14 }, (_, at) => ask(`${at}`)));
    expect(all.filter(({ code }) => code === "rate_limited")).toHaveLength(4);
    const refusals = [
      await call("pystreammcp_read_tool", { name: "ask_model", arguments: '{"question":"x"}' }),
      (await service.gateway.run(askModel, { question: "x" }, { scope: "one" }, { surface: "rest" })).data,
    ];
    for (const refusal of refusals) {
      expect(refusal).toMatchObject({ code: "rate_limited", limit: 10, retry_after_seconds: expect.any(Number) });
      expect(refusal.message).toMatch(
        /10 model calls a minute.* \d+ s.*limits.model_calls_per_minute.*PYSTREAMMCP_MODEL/,
      );
    }
    expect(model).toHaveBeenCalledTimes(10);
    expect((await ask("0")).cached).toBe(true);
    expect((await ask("x", { scope: "other" })).answer).toBe("About x");
    skip(60_000);
    expect((await ask("x")).answer).toBe("About x");
  });

  test("a call that one limit refuses does not use up another", async () => {
    const { ask, call } = await start({ limits: { calls_per_minute: 2, model_calls_per_minute: 1 } });
    for (const question of "abc") await ask(question);
    const optimize = async () => (await call("pystreammcp_optimize", { text: "short" })).setting;
    expect([await optimize(), await optimize()]).toEqual([undefined, "limits.calls_per_minute"]);
  });

  test("a key's own quota counts what a model spent, for a day", async () => {
    const keys = { small: { key: "small-key", daily_tokens: 1500 }, plain: { key: "plain-key" } };
    const { ask, request } = await start({ server: { keys }, limits: { daily_tokens: 100_000 } });
    for (const scope of ["small", "plain"]) for (const question of "ab") await ask(question, { scope });
    expect(await ask("c", { scope: "small" })).toMatchObject({
      code: "quota_exceeded",
      message: expect.stringMatching(/1500 tokens in 24 hours.* 2[34] h .*server.keys.small.daily_tokens/),
    });
    const refused = await request("/tools/find", { key: "small-key", body: { query: "ask" } });
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(80_000);
    expect((await ask("c", { scope: "plain" })).answer).toBe("About c");
    skip(24 * 3_600_000);
    expect((await ask("c", { scope: "small" })).answer).toBe("About c");
  });

  test("the environment wins over the config, and a bad value is named", async () => {
    vi.stubEnv("PYSTREAMMCP_CACHED_ANSWERS", "off");
    vi.stubEnv("PYSTREAMMCP_MODEL_CALLS_PER_MINUTE", "1");
    const { ask } = await start({ limits: { model_calls_per_minute: 50 } });
    expect([(await ask("a")).code, (await ask("a")).code]).toEqual([undefined, "rate_limited"]);
    await expect(start({ limits: { daily_tokens: 0 } })).rejects.toThrow(/limits.daily_tokens/);
    vi.stubEnv("PYSTREAMMCP_DAILY_TOKENS", "1e6");
    await expect(start()).rejects.toThrow(/PYSTREAMMCP_DAILY_TOKENS must be a whole number.*"1e6"/);
  });
});
