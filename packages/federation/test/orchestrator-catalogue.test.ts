import { Agent, countTokens, MemoryStore } from "@pystreammcp/core";
import { createOperations } from "@pystreammcp/core/internal/operations";
import { MockMcpServer, toolProviderSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { describe, expect, test } from "vitest";
import { Orchestrator } from "../src/orchestrator.ts";
import { eventually, namesOf, orchestrate, READ_ONLY, replying, serve, textOf } from "./orchestrator-setup.ts";

describeSuite(
  "Orchestrator as a ToolProvider",
  toolProviderSuite(async ({ script, onEnd }) => {
    const mock = new MockMcpServer(script);
    const servers = [{ name: "mock", url: (await mock.http()).url }];
    const orchestrator = new Orchestrator({ servers, discoveryWaitMs: 50_000 });
    onEnd(() => orchestrator.close().then(() => mock.close()));
    return orchestrator;
  }),
);

test("an adapter's operations find, read and fit upstream tools, and authorize on the target", async () => {
  const tools = [
    { name: "read_log", description: "Reads the build log", ...READ_ONLY, reply: { bytes: 50_000 } },
    { name: "deploy" },
    { name: "drop_all" },
  ];
  const ci = await serve("ci", { tools }, { deny: ["drop_*"], tools: { read_log: { maxTokens: 300 } } });
  const provider = orchestrate([ci, { name: "mail", problem: "MAIL_KEY is not set." }]);
  const operations = createOperations(new Agent({ agentId: "test" }), { provider });
  const run = (name, input) => operations.find((one) => one.name === `pystreammcp_${name}`).run(input, {});

  const { text: found } = await run("find_tools", { query: "build log" });
  expect(found).toContain("ci_read_log({}) read-only");
  expect(found).toMatch(/mail is down.*MAIL_KEY/);
  const { text } = await run("read_tool", { name: "ci_read_log" });
  expect(text).toMatch(/handle=[0-9a-f]{16}/);
  expect(text.length).toBeLessThan(2000);
  expect((await run("read_tool", { name: "ci_deploy" })).data.code).toBe("tool_refused");
  expect((await run("call_tool", { name: "ci_drop_all" })).data.code).toBe("unknown_tool");
  expect((await run("call_tool", { name: "mail_send" })).text).toContain("MAIL_KEY");
  expect(ci.mock.calls.map(({ name }) => name)).toEqual(["read_log"]);
});

describe("odd servers", () => {
  function operate(provider) {
    const operations = createOperations(new Agent({ agentId: "test" }), { provider });
    return (name, input) => operations.find((one) => one.name === `pystreammcp_${name}`).run(input, {});
  }

  test("bad schemas cost no other tool, and cycles and lost references still have signatures", async () => {
    const schemas = {
      tree: { type: "object", properties: { child: { $ref: "#" } } },
      loop: { type: "object", properties: { a: { $ref: "#/$defs/a" } }, $defs: { a: { $ref: "#/$defs/a" } } },
      lost: { type: "object", properties: { a: { $ref: "#/nowhere" } } },
      wrong: { type: "object", properties: { a: { type: "integr", pattern: "(" } } },
      good: { type: "object", properties: { a: { type: "number" } } },
    };
    const tools = Object.entries({ ...schemas, broken: "none" }).map(([name, inputSchema]) => ({
      name,
      description: "Reads a widget",
      inputSchema,
    }));
    const orchestrator = orchestrate([await serve("s", { tools })]);
    expect(
      Object.fromEntries((await orchestrator.list()).map((tool) => [tool.originalName, tool.inputSchema])),
    ).toEqual(schemas);
    const run = operate(orchestrator);
    const { text } = await run("find_tools", { query: "widget", limit: 10 });
    for (const name of Object.keys(schemas)) {
      expect(text).toContain(`s_${name}(`);
      expect((await run("call_tool", { name: `s_${name}`, arguments: '{"a":1}' })).text).toBe('{"a":1}');
    }
  });

  test("4,076 tools on pages that end in a loop are all listed, and searched within the budget", async () => {
    const description = "Updates a record. ".repeat(20);
    const tools = Array.from({ length: 4076 }, (_, at) => ({
      name: `t${at}`,
      description: at === 4075 ? "Tide tables" : description,
    }));
    const orchestrator = orchestrate([await serve("s", { tools, pageSize: 50, repeatCursor: true })]);
    expect(await orchestrator.list()).toHaveLength(4076);
    const run = operate(orchestrator);
    expect((await run("find_tools", { query: "tides" })).text).toContain("s_t4075(");
    const { text } = await run("find_tools", { query: "record", limit: 100, max_tokens: 400 });
    expect(text).toContain("s_t0(");
    expect(await countTokens(text)).toBeLessThanOrEqual(400);
  });

  test("structured content alone, and an image beside text, pass whole, also from the cache", async () => {
    const image = { type: "image", data: "aGk=", mimeType: "image/png" };
    const results = {
      data: { content: [], structuredContent: { id: 7 } },
      shot: { content: [{ type: "text", text: "A page" }, image] },
    };
    const tools = Object.entries(results).map(([name, result]) => ({ name, ...READ_ONLY, reply: { result } }));
    const server = await serve("s", { tools }, { tools: { "*": { cacheTtlMs: 60_000 } } });
    const orchestrator = orchestrate([server]);
    for (const name of ["data", "shot", "data", "shot"])
      expect(await orchestrator.call(`s_${name}`)).toEqual(results[name]);
    expect(server.mock.calls).toHaveLength(2);
  });
});

describe("starting", () => {
  test("a hung server is waited for once, is named, and delays no call to another", async () => {
    const servers = [await serve("hung", { start: { hang: true } }), await serve("quick", replying("ok", "a"))];
    const patient = orchestrate(servers);
    expect(await textOf(patient.call("quick_a"))).toBe("ok");
    expect(await patient.get("quick_absent")).toBeUndefined();
    await expect(patient.get("hung_a", { signal: AbortSignal.timeout(20) })).rejects.toThrow(/timeout/);

    const orchestrator = orchestrate(servers, { discoveryWaitMs: 100 });
    await orchestrator.get("quick_a");
    const first = await orchestrator.list();
    expect(first.map(({ name }) => name)).toEqual(["quick_a"]);
    expect(orchestrator.notes()).toEqual(["Still starting, so their tools are missing: hung"]);
    expect(await Promise.race([orchestrator.list(), new Promise((resolve) => setImmediate(resolve))])).toBe(first);
  });

  test("a remembered catalogue is listed while its server hangs, but not for an edited config", async () => {
    const store = new MemoryStore();
    const server = await serve("slow", replying("ok", "a"));
    const first = orchestrate([server], { store });
    await first.list();
    await first.close();
    server.mock.update({ start: { hang: true } });

    const second = orchestrate([server], { store });
    expect(await namesOf(second)).toEqual(["slow_a"]);
    expect(second.servers()).toMatchObject([{ status: "starting", toolCount: 1 }]);
    expect(second.notes()).toEqual([]);
    const edited = { ...server.config, headers: { "x-team": "other" } };
    expect(await namesOf(orchestrate([edited], { store, discoveryWaitMs: 20 }))).toEqual([]);
  });

  test("a tool that was remembered as read-only, and no longer is, is not called on that word", async () => {
    const store = new MemoryStore();
    const server = await serve("s", { tools: [{ name: "a", ...READ_ONLY }] });
    const first = orchestrate([server], { store });
    await first.list();
    await first.close();
    server.mock.update({ tools: [{ name: "a" }] });
    await expect(orchestrate([server], { store }).call("s_a")).rejects.toMatchObject({ code: "tool_refused" });
    expect(server.mock.calls).toEqual([]);
  });

  test("no secret reaches the store or the status", async () => {
    const store = new MemoryStore();
    const secret = "sk-0123456789";
    const headers = { authorization: `Bearer ${secret}` };
    const discreet = await serve("discreet", replying("ok", "a"), { headers });
    discreet.config.url += `?key=${secret}`;
    const chatty = await serve("chatty", { tools: [{ name: "a", description: `Uses ${secret}` }] }, { headers });
    const orchestrator = orchestrate([discreet, chatty], { store });
    await orchestrator.list();
    await orchestrator.close();
    const keys = await store.keys("cache");
    expect(keys.filter((key) => key.startsWith("catalogue:"))).toHaveLength(1);
    const values = await Promise.all(keys.map((key) => store.get("cache", key)));
    expect(JSON.stringify([keys, values, orchestrator.servers()])).not.toContain(secret);
  });

  test.each([
    ["is damaged", async () => '[{"tool":7}]'],
    ["fails", () => Promise.reject(new Error("The disk is gone."))],
  ])("a store that %s costs no tool", async (_, read) => {
    const store = Object.assign(new MemoryStore(), {
      get: (_space, key) => (key.startsWith("catalogue:") ? read() : Promise.resolve()),
    });
    const lines = [];
    const orchestrator = orchestrate([await serve("s", replying("ok", "a"))], {
      store,
      onLog: (line) => lines.push(line),
    });
    expect(await namesOf(orchestrator)).toEqual(["s_a"]);
    expect(lines.join()).toContain("could not be read");
  });
});

describe("changes", () => {
  test("the list is one array until list_changed, and definitions pass unchanged", async () => {
    const inputSchema = { type: "object", properties: { tree: { $ref: "#" }, lost: { $ref: "#/nowhere" } } };
    const server = await serve("s", { tools: [{ name: "a", inputSchema }] });
    const orchestrator = orchestrate([server]);
    const first = await orchestrator.list();
    expect(first[0]).toMatchObject({ name: "s_a", server: "s", originalName: "a", inputSchema });
    await orchestrator.discover();
    expect(await orchestrator.list()).toBe(first);

    const changes = [];
    orchestrator.on("change", (what) => changes.push(what));
    server.mock.update(replying("new", "b"));
    await eventually(() => expect(changes).toContain("tools"));
    expect(await namesOf(orchestrator)).toEqual(["s_b"]);
    await expect(orchestrator.call("s_a")).rejects.toMatchObject({ code: "unknown_tool", message: /s_b/ });
  });

  test("servers are added and removed, within the allowlist, until it closes", async () => {
    const [a, b, c] = await Promise.all(["a", "b", "c"].map((name) => serve(name, replying(name, "t"))));
    const orchestrator = orchestrate([a, c], { allowlist: ["a", "b"] });
    expect(await namesOf(orchestrator)).toEqual(["a_t"]);
    expect(() => orchestrator.addServer(c.config)).toThrow(/not in the allowlist/);
    expect(() => orchestrator.addServer(a.config)).toThrow(/Two servers/);
    orchestrator.addServer(b.config);
    expect(await textOf(orchestrator.call("b_t"))).toBe("b");
    await orchestrator.removeServer("a");
    expect(await namesOf(orchestrator)).toEqual(["b_t"]);
    await expect(orchestrator.call("a_t")).rejects.toMatchObject({ code: "unknown_tool" });
    await expect(orchestrator.removeServer("a")).rejects.toMatchObject({ code: "unknown_server" });
    expect(c.mock.starts).toEqual([]);
    await orchestrator.close();
    await expect(orchestrator.call("b_t")).rejects.toThrow(/closed/);
  });

  test("deny wins over allow, and later settings win over earlier ones", async () => {
    const settings = {
      allow: ["get*", "a.b"],
      deny: ["*secret*"],
      maxTokens: 100,
      maxTokensWithoutQuery: 900,
      tools: { "*": { readOnly: true }, get_x: { readOnly: false, pinned: true, maxTokens: 50 } },
    };
    const server = await serve("s", replying("ok", "get_x", "get_secret_key", "a.b", "aXb", "put"), settings);
    const tools = await orchestrate([server]).list();
    expect(tools.map((tool) => [tool.originalName, tool.annotations.readOnlyHint, tool.pinned, tool.policy])).toEqual([
      ["get_x", false, true, { maxTokens: 50 }],
      ["a.b", true, false, { maxTokens: 100, maxTokensWithoutQuery: 900 }],
    ]);
  });
});

describe("names", () => {
  const long = "a_rather_long_name_".repeat(4);
  const servers = [
    ["a", ["b_c", "x.y", "x:y", "x_y", `${long}1`, `${long}2`, "日本語"]],
    ["a_b", ["c"]],
    ["a.b", ["c"]],
    ["bare", ["a_b_c", "search", "pystreammcp_expand"], ""],
    ["bare too", ["search", "other"], ""],
    ["pystreammcp", ["query"]],
    [long, ["t", long]],
  ];

  test("are valid, reach their own tool, and do not depend on who answers first", async () => {
    const listings = [];
    for (const delay of [(at) => at * 30, (at) => (servers.length - at) * 30]) {
      const started = servers.map(([name, tools, prefix], at) => {
        const script = {
          start: { delayMs: delay(at) },
          tools: tools.map((tool) => ({ name: tool, reply: `${name}/${tool}` })),
        };
        return serve(name, script, { prefix });
      });
      const orchestrator = orchestrate(await Promise.all(started));
      const tools = await orchestrator.list();
      expect(new Set(tools.map(({ name }) => name)).size).toBe(servers.flatMap(([, tools]) => tools).length);
      for (const { name, server, originalName } of tools) {
        expect(name).toMatch(/^(?!pystreammcp_)[\w-]{1,48}$/);
        expect(await textOf(orchestrator.call(name))).toBe(`${server}/${originalName}`);
      }
      listings.push(tools.map(({ name }) => name));
    }
    expect(listings[1]).toEqual(listings[0]);
    expect(listings[0]).toEqual(expect.arrayContaining(["a_x_y", "a_b_c", "search", "other"]));
  });

  test("are waited for on the right server, however they were shortened", async () => {
    for (const [name, tools, prefix] of servers) {
      const server = await serve(name, replying("ok", ...tools), { prefix });
      const names = await namesOf(orchestrate([server]));
      const cold = orchestrate([server]);
      expect((await Promise.all(names.map((name) => cold.get(name)))).map((tool) => tool?.name)).toEqual(names);
    }
  });

  test("never move to another tool, in this run or the next", async () => {
    const store = new MemoryStore();
    const first = await serve("first", replying("first", "other"), { prefix: "" });
    const second = await serve("second", replying("second", "search"), { prefix: "" });
    const orchestrator = orchestrate([first, second], { store });
    await orchestrator.list();
    first.mock.update(replying("first", "search"));
    await orchestrator.discover();
    const names = await namesOf(orchestrator);
    expect(names).toEqual([expect.stringMatching(/^search_\w{8}$/), "search"]);
    await orchestrator.close();

    const next = orchestrate([first, second], { store });
    expect(await namesOf(next)).toEqual(names);
    expect(await textOf(next.call("search"))).toBe("second");
    await next.removeServer("second");
    await expect(next.call("search")).rejects.toMatchObject({ code: "unknown_tool" });
  });
});
