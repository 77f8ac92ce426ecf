import { MockMcpServer } from "@pystreammcp/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { ResultCache } from "../src/upstreams/result-cache.ts";
import { eventually, namesOf, orchestrate, READ_ONLY, replying, serve, textOf } from "./orchestrator-setup.ts";

const statusOf = (orchestrator) => orchestrator.servers()[0].status;

test("of 200 calls in flight to two servers, no reply is lost or crossed", async () => {
  const mocks = ["a", "b"].map(
    (name) => new MockMcpServer({ tools: [{ name: "echo" }, { name: "who", reply: name }] }),
  );
  onTestFinished(() => Promise.all(mocks.map((mock) => mock.close())).then(() => {}));
  const orchestrator = orchestrate([
    { name: "a", ...mocks[0].stdio() },
    { name: "b", ...mocks[1].stdio() },
  ]);
  const calls = Array.from({ length: 200 }, (_, id) => ({
    id,
    server: id % 2 ? "a" : "b",
    tool: id % 5 ? "echo" : "who",
  }));
  const replies = await Promise.all(
    calls.map(({ id, server, tool }) => textOf(orchestrator.call(`${server}_${tool}`, { id }))),
  );
  expect(replies).toEqual(calls.map(({ id, server, tool }) => (tool === "who" ? server : `{"id":${id}}`)));
});

describe("health", () => {
  test("calls lost to one kill -9 are one failure, the next call succeeds, and the notice is not cached", async () => {
    const mock = new MockMcpServer({
      tools: [
        { name: "hang", reply: { hang: true } },
        { name: "read", ...READ_ONLY, reply: "ok" },
      ],
    });
    onTestFinished(() => mock.close());
    const orchestrator = orchestrate([{ name: "s", ...mock.stdio(), tools: { read: { cacheTtlMs: 60_000 } } }]);
    const lost = Promise.allSettled(Array.from({ length: 8 }, () => orchestrator.call("s_hang")));
    await eventually(() => expect(mock.calls).toHaveLength(8));
    process.kill(mock.calls[0].pid, "SIGKILL");
    expect((await lost).map(({ reason }) => reason.code)).toEqual(Array(8).fill("server_unavailable"));
    expect(await textOf(orchestrator.call("s_read"))).toMatch(/restarted/);
    expect(await textOf(orchestrator.call("s_read"))).toBe("ok");
    expect(statusOf(orchestrator)).toBe("healthy");

    process.kill(mock.calls.at(-1).pid, "SIGKILL");
    await eventually(() => expect(orchestrator.notes().join()).toContain("s is down"));
    await eventually(() => expect(statusOf(orchestrator)).toBe("healthy"));
    expect(await textOf(orchestrator.call("s_read"))).toMatch(/restarted/);
    expect(await textOf(orchestrator.call("s_read"))).toBe("ok");
    await orchestrator.close();
    await eventually(() => expect(mock.runningPids()).toEqual([]));
  });

  test("our notes reach no later step and no source, and a server's like words are its data", async () => {
    const words = 'Note: server "x" was restarted.';
    const once = (name) => ({ name, ...READ_ONLY, reply: [{ crash: "Out of memory" }, words] });
    const script = { tools: [once("read"), once("search"), { name: "write" }] };
    const server = await serve("s", script, { tools: { read: { cacheTtlMs: 60_000 } } });
    const orchestrator = orchestrate([server]);
    const received = (name) => server.mock.calls.filter((call) => call.name === name);
    const { stages } = await orchestrator.runWorkflow([
      "s_read",
      { tool: "s_write", arguments: { text: "{{steps.1}}" } },
    ]);
    expect(stages[0].result.content).toHaveLength(2);
    expect(received("write")).toMatchObject([{ arguments: { text: words } }]);
    await orchestrator.call("s_read");
    await orchestrator.call("s_read");
    expect(received("read")).toHaveLength(3);
    const source = orchestrator.toolSource({ name: "s", description: "notes", tool: "s_search" });
    expect(await source.search("server", 5, new AbortController().signal, {})).toMatchObject([{ text: words }]);
  });

  test("a dead server's tools get a note, and it comes back by itself with its new tools", async () => {
    const server = await serve("s", replying("ok", "a"));
    const orchestrator = orchestrate([server]);
    await orchestrator.list();
    await server.http.close();
    expect(await orchestrator.checkHealth("s")).toMatchObject([{ status: "unavailable", error: /"s"/ }]);
    expect(orchestrator.notes()).toEqual([expect.stringContaining("s is down, so its tools may fail")]);
    server.mock.update(replying("ok", "b"));
    await server.mock.http({ port: server.http.port });
    await eventually(async () => expect(await namesOf(orchestrator)).toEqual(["s_b"]));
    expect(orchestrator.notes()).toEqual([]);
  });

  test("a server that crashes at its start is named with its stderr", async () => {
    const args = ["-e", "console.error('No such database'); process.exit(1)"];
    const orchestrator = orchestrate([{ name: "db", command: process.execPath, args, retries: 0 }]);
    const error = await orchestrator.call("db_query").catch((error) => error);
    expect(error).toMatchObject({ code: "server_unavailable", server: "db", sent: false });
    expect(error.message).toContain("No such database");
    expect(orchestrator.notes().join()).toMatch(/db is down, so its tools are missing.*No such database/);
  });

  test("the breaker opens on timeouts, refuses without sending, and closes on an answer", async () => {
    const tools = [
      { name: "hang", reply: { hang: true } },
      { name: "a", reply: "ok" },
    ];
    const server = await serve("s", { tools }, { timeoutMs: 600 });
    const orchestrator = orchestrate([server], { breaker: { failures: 2, pauseMs: 100 } });
    await eventually(async () => expect(await namesOf(orchestrator)).toHaveLength(2));
    for (const status of ["degraded", "unavailable"]) {
      await expect(orchestrator.call("s_hang")).rejects.toMatchObject({ code: "server_timeout" });
      expect(statusOf(orchestrator)).toBe(status);
    }
    await expect(orchestrator.call("s_a")).rejects.toMatchObject({ code: "server_unavailable", sent: false });
    expect(server.mock.calls.map(({ name }) => name)).not.toContain("a");
    await eventually(async () => expect(await textOf(orchestrator.call("s_a"))).toBe("ok"));
    expect(statusOf(orchestrator)).toBe("healthy");
  });

  test("tool errors, bad arguments and cancellations are recorded, and are not the server's failures", async () => {
    const tools = [
      { name: "fail", reply: { error: { code: -32603, message: "No." } } },
      { name: "strict", inputSchema: { type: "object", required: ["id"] }, reply: "four" },
      { name: "hang", reply: { hang: true } },
    ];
    const orchestrator = orchestrate([await serve("s", { tools })], { breaker: { failures: 1 } });
    const records = [];
    orchestrator.on("call", () => {
      throw new Error("A listener's own fault.");
    });
    orchestrator.on("call", (record) => records.push(record));
    await orchestrator.call("s_fail");
    await orchestrator.call("s_strict").catch(() => {});
    await orchestrator.call("s_hang", {}, { signal: AbortSignal.timeout(30) }).catch(() => {});
    expect(statusOf(orchestrator)).toBe("healthy");
    await orchestrator.call("s_strict", { id: 1 }, { scope: "ann" });
    expect(records.map(({ outcome }) => outcome)).toEqual(["tool_error", "refused", "cancelled", "success"]);
    expect(records[3]).toMatchObject({ server: "s", tool: "s_strict", scope: "ann", cached: false, size: 4 });
  });
});

describe("fallbacks", () => {
  async function pair(annotations, fallbacks, spareSettings = {}) {
    const main = await serve(
      "main",
      { tools: [{ name: "t", annotations, reply: { crash: "Gone." } }] },
      { tools: { t: { fallbacks } } },
    );
    const tools = [{ name: "write" }, ...["read", "denied", "pinned"].map((name) => ({ name, ...READ_ONLY }))];
    const spare = await serve("spare", { tools }, spareSettings);
    return { main, spare, orchestrator: orchestrate([main, spare]) };
  }

  test("a read goes only to a tool that is read-only, allowed and not pinned, and says so", async () => {
    const names = ["spare_write", "spare_denied", "spare_pinned", "absent", "spare_read"];
    const { spare, orchestrator } = await pair({ readOnlyHint: true }, names, {
      deny: ["denied"],
      tools: { pinned: { pinned: true } },
    });
    const text = await textOf(orchestrator.call("main_t", { id: 1 }));
    expect(text).toMatch(/^\[spare_read answered in place of main_t.*\n\{"id":1\}$/);
    expect(spare.mock.calls.map(({ name }) => name)).toEqual(["read"]);
    await expect(orchestrator.call("main_t", {}, { fallback: false })).rejects.toMatchObject({ server: "main" });
  });

  test("a tool whose results may not be stored does not stand in for one whose results are", async () => {
    const { spare, orchestrator } = await pair({ readOnlyHint: true }, ["spare_read"], { storeOriginals: false });
    await expect(orchestrator.call("main_t")).rejects.toMatchObject({ server: "main" });
    expect(spare.mock.calls).toEqual([]);
  });

  test("a write that may have had an effect is not repeated, but an idempotent one is", async () => {
    const write = await pair({}, ["spare_write"]);
    await expect(write.orchestrator.call("main_t")).rejects.toMatchObject({ server: "main", sent: true });
    expect(write.spare.mock.calls).toEqual([]);
    const idempotent = await pair({ idempotentHint: true }, ["spare_write"]);
    expect(await textOf(idempotent.orchestrator.call("main_t"))).toContain("spare_write answered");
  });

  test("a stand-in that hangs at its start delays no route and no workflow", async () => {
    const main = await serve("main", replying("ok", "t"), { tools: { t: { fallbacks: ["spare_t"] } } });
    const orchestrator = orchestrate([main, await serve("spare", { start: { hang: true } })]);
    expect((await orchestrator.route("main_t")).tool.name).toBe("main_t");
    expect((await orchestrator.runWorkflow(["main_t"], { errorHandling: "use_fallback" })).status).toBe("completed");
    expect(orchestrator.servers()[1].status).toBe("starting");
  });

  test("a write that was never sent falls back", async () => {
    const { main, orchestrator } = await pair({}, []);
    await orchestrator.list();
    orchestrator.setFallbacks("main_t", ["spare_write", "main_t"]);
    expect(orchestrator.fallbacksOf("main_t")).toEqual(["spare_write"]);
    expect(() => orchestrator.setFallbacks("main_t", ["spare_typo"])).toThrow(/spare_typo/);
    await main.http.close();
    await orchestrator.checkHealth();
    expect(await textOf(orchestrator.call("main_t"))).toContain("spare_write answered");
  });

  test("the tool of a server that never started falls back to a read, unless it is denied", async () => {
    const spare = await serve("spare", { tools: [{ name: "write" }, { name: "read", ...READ_ONLY }] });
    const tools = { "*": { fallbacks: ["spare_write", "spare_read"] } };
    const orchestrator = orchestrate([{ name: "main", problem: "KEY is not set.", deny: ["secret"], tools }, spare]);
    expect(await textOf(orchestrator.call("main_t"))).toContain("spare_read answered");
    await expect(orchestrator.call("main_secret")).rejects.toThrow(/KEY is not set/);
  });
});

describe("cache", () => {
  async function browser(reply = ["1", "2", "3", "4", "5"], cacheTtlMs = 60_000) {
    const tools = [{ name: "snapshot", ...READ_ONLY, reply }, { name: "title", ...READ_ONLY }, { name: "click" }];
    const { mock, config } = await serve(
      "b",
      { tools },
      { tools: { snapshot: { cacheTtlMs }, click: { cacheTtlMs } } },
    );
    const orchestrator = orchestrate([config]);
    await orchestrator.list();
    return {
      mock,
      orchestrator,
      snapshot: (args = {}, call = {}) => textOf(orchestrator.call("b_snapshot", args, call)),
    };
  }

  test("keeps copies, by arguments and scope, until a write", async () => {
    const { orchestrator, snapshot } = await browser();
    for (const _ of [1, 2]) (await orchestrator.call("b_snapshot", { a: 1, b: 2 })).content[0].text = "changed";
    expect(await snapshot({ b: 2, a: 1 })).toBe("1");
    expect(await snapshot({ a: 1, b: 2 }, { scope: "ann" })).toBe("2");
    expect(await snapshot()).toBe("3");
    expect(orchestrator.cache.stats()).toEqual({ enabled: true, entries: 3, hits: 2, misses: 3 });
    expect(orchestrator.cache.clear({ scope: "ann" })).toBe(1);
    await orchestrator.call("b_click");
    expect(await snapshot()).toBe("4");
  });

  test("is opt-in, only for reads, and can be switched by server and tool", async () => {
    const { mock, orchestrator } = await browser();
    const requests = async (name) => {
      const before = mock.calls.length;
      for (const _ of [1, 2]) await orchestrator.call(name);
      return mock.calls.length - before;
    };
    expect(await requests("b_title")).toBe(2);
    orchestrator.cache.enable({ server: "b" });
    expect([await requests("b_title"), await requests("b_click")]).toEqual([1, 2]);
    orchestrator.cache.disable({ tool: "b_snapshot" });
    expect([await requests("b_title"), await requests("b_snapshot")]).toEqual([1, 2]);
    orchestrator.cache.disable();
    expect(orchestrator.cache.stats()).toMatchObject({ enabled: false, entries: 0 });
    expect(() => orchestrator.cache.enable({ tool: "b_click" })).toThrow(/not marked read-only/);
    expect(() => orchestrator.cache.enable({ server: "c" })).toThrow(/Unknown server/);
  });

  test("keeps no error, and nothing past its time", async () => {
    const { snapshot } = await browser([{ error: { code: -1, message: "Busy." } }, "1", "2"], 50);
    expect(await snapshot()).toContain("Busy.");
    expect(await snapshot()).toBe("1");
    await eventually(async () => expect(await snapshot()).toBe("2"));
  });

  test("equal calls share one request, which outlives one caller and ends with the last", async () => {
    const { mock, snapshot } = await browser([{ text: "1", progress: { steps: 2 } }, { hang: true }]);
    const [leaving, last] = [new AbortController(), new AbortController()];
    const progress = [];
    const calls = [
      snapshot({}, { signal: leaving.signal }),
      snapshot({}, { onProgress: (step) => progress.push(step) }),
      snapshot(),
    ];
    leaving.abort("left");
    expect((await Promise.allSettled(calls)).map(({ value, reason }) => value ?? reason)).toEqual(["left", "1", "1"]);
    expect(progress).toHaveLength(2);
    expect(mock.calls).toHaveLength(1);

    const hanging = snapshot({ page: 2 }, { signal: last.signal });
    await eventually(() => expect(mock.calls).toHaveLength(2));
    last.abort("left");
    await expect(hanging).rejects.toBe("left");
    await eventually(() => expect(mock.cancellations).toHaveLength(1));
  });

  test("a read that began before a write is neither shared with a later one nor kept", async () => {
    const { mock, orchestrator, snapshot } = await browser([{ text: "before", delayMs: 300 }, "after"]);
    const early = snapshot();
    await eventually(() => expect(mock.calls).toHaveLength(1));
    await orchestrator.call("b_click");
    expect([await snapshot(), await early, await snapshot()]).toEqual(["after", "before", "after"]);
  });

  test("is bounded in entries and in size", async () => {
    const cache = new ResultCache();
    const fill = async (count, text) => {
      const options = { ttlMs: 60_000, onHit() {}, request: async () => ({ content: [{ type: "text", text }] }) };
      for (let id = 0; id < count; id++) await cache.through({ name: `t${count}` }, { id }, {}, options);
      return cache.count(() => true);
    };
    expect(await fill(1500, "small")).toBe(1000);
    expect(await fill(6, "x".repeat(7_000_000))).toBe(4);
  });
});
