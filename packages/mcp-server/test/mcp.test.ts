import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { countTokens } from "@pystreammcp/core";
import { describe, expect, test, vi } from "vitest";
import { connect, SDKS } from "./clients.ts";
import { forbidding } from "./forbidding.ts";
import { BIN, LONG_LOG, REFUNDS, Sandbox } from "./sandbox.ts";

const CONFIG = '[sources.manual]\ndescription = "refund policy"\npaths = ["docs"]\ntype = "handbook"\ntags = ["money"]';

describe.concurrent.each(SDKS)("with the %s client", (sdk) => {
  test("the five tools are listed briefly, and work", async () => {
    const sandbox = new Sandbox({ "p.toml": CONFIG, "docs/refunds.md": REFUNDS, "docs/app.log": LONG_LOG });
    const { client, call } = await connect(sandbox, ["--config", sandbox.path("p.toml")], { sdk });
    if (client instanceof Client) expect(client.getNegotiatedProtocolVersion()).toMatch(/^2026/);
    expect(client.getInstructions()).toContain("manual");
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(
      ["query", "discover", "register_source", "optimize", "expand"].map((name) => `pystreammcp_${name}`),
    );
    expect(tools.map((tool) => tool.annotations?.readOnlyHint)).toEqual([true, true, false, true, true]);
    expect(JSON.stringify(tools)).not.toContain("outputSchema");
    expect(await countTokens(JSON.stringify(tools))).toBeLessThan(850);

    const answer = await call("query", { text: "who approves refunds?" });
    expect(answer.text).toMatch(/docs\/refunds\.md[\s\S]*finance lead/);
    expect(answer.data).toMatchObject({ status: "success", context: { text: answer.text } });
    expect(answer.rest).not.toHaveProperty("structuredContent");

    const registered = await call("register_source", { name: "notes", description: "money matters" });
    expect(JSON.parse(registered.text)).toEqual({ status: "success", name: "notes" });
    const found = await call("discover", { context: "money" });
    expect(found.data).toMatchObject({ total_sources: 2 });
    expect(found.data.sources).toContainEqual(expect.objectContaining({ name: "manual", type: "handbook" }));

    const fitted = await call("optimize", { path: "docs/app.log", max_tokens: "150" });
    expect(await countTokens(fitted.text)).toBeLessThanOrEqual(150);
    const whole = await call("expand", { handle: fitted.data.handle, max_tokens: 100_000 });
    expect(whole.text).toBe(LONG_LOG);
  });

  test("errors are structured, and the server lives on", async () => {
    const { call } = await connect(new Sandbox(), [], { sdk });
    const invalid = await call("query", { max_tokens: 0 });
    expect(invalid.isError).toBe(true);
    expect(JSON.parse(invalid.text)).toMatchObject({
      status: "error",
      validation_errors: [
        { field: "text", type: "missing" },
        { field: "max_tokens", type: "greater_than" },
      ],
    });
    expect(await call("register_source", { name: "a", description: "b", content: "c", path: "d" })).toMatchObject({
      isError: true,
      data: { validation_errors: [{ field: "path" }] },
    });
    expect(await call("expand", { handle: "0123" })).toMatchObject({
      isError: true,
      data: { status: "error", code: "unknown_handle", error_type: "PyStreamMCPError" },
    });
    await expect(call("nonsense", {})).rejects.toThrow(/pystreammcp_nonsense/);
    expect(await call("optimize", { text: "still here" })).toMatchObject({ isError: false, text: "still here" });
  });

  test("buildServer takes a user's agent and tools, and passes cancellation on", async () => {
    const program = [fileURLToPath(new URL("fixtures/embedded-server.js", import.meta.url))];
    const sandbox = new Sandbox({ "a.md": REFUNDS });
    const { client, call } = await connect(sandbox, [sandbox.folder], { sdk, program });
    const reaches = (text: string) =>
      vi.waitFor(
        async () => expect(await client.callTool({ name: "state" })).toMatchObject({ content: [{ text }] }),
        30_000,
      );
    const controller = new AbortController();
    const pending = call("query", { text: "anything" }, controller.signal);
    await reaches("searching");
    controller.abort();
    await expect(pending).rejects.toThrow();
    await reaches("cancelled");
    expect((await call("optimize", { path: "a.md" })).text).toBe(REFUNDS);
  });
});

test.concurrent("a text over the SDK's 10 MB works, and a message over the limit is refused by its id", async () => {
  const { call } = await connect(new Sandbox(), []);
  const text = `${`INFO${" request served".repeat(20)}\n`.repeat(36_000)}ERROR disk full\n`;
  expect((await call("optimize", { text })).text).toContain("ERROR disk full");
  expect((await call("query", { text })).data).toMatchObject({ validation_errors: [{ type: "string_too_long" }] });
  await expect(call("optimize", { text: "a".repeat(129 * 1024 * 1024) })).rejects.toThrow(/over the limit/);
  expect((await call("optimize", { text: "still here" })).text).toBe("still here");
});

test.concurrent("stdout is protocol only, bad lines are survived, and closing stdin ends the process", async () => {
  const sandbox = new Sandbox({ "p.toml": 'unknown = 1\n[sources.gone]\npaths = ["gone"]', ".env": "A=1" });
  const child = sandbox.start(["mcp", "--config", "p.toml"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const exchange = async (message: object) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`);
    return JSON.parse((await lines.next()).value);
  };
  child.stdin.write('not json\n{"not":"rpc"}\n');
  const params = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "raw", version: "1" } };
  expect(await exchange({ id: 1, method: "initialize", params })).toMatchObject({
    result: { protocolVersion: "2024-11-05" },
  });
  const oversized = { id: "big", method: "ping", params: { id: 7, padding: "a".repeat(129 * 1024 * 1024) } };
  expect(await exchange(oversized)).toMatchObject({ id: "big", error: { code: -32600 } });
  const query = { name: "pystreammcp_query", arguments: { text: "refunds" } };
  expect(await exchange({ id: 2, method: "tools/call", params: query })).toMatchObject({
    result: { _meta: { "pystreammcp/result": { status: "success" } } },
  });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect((await lines.next()).done).toBe(true);
});

test.concurrent("the instructions stay short with many sources", async () => {
  const config = Array.from({ length: 300 }, (_, n) => `[sources.team_${n}]\ndescription = "notes of team ${n}"`);
  const sandbox = new Sandbox({ "p.toml": config.join("\n") });
  const { client } = await connect(sandbox, ["--config", sandbox.path("p.toml")]);
  expect(client.getInstructions()).toContain("team_0");
  expect(await countTokens(client.getInstructions() ?? "")).toBeLessThan(200);
});

test.concurrent("the tools are listed before the agent, the tokenizer, SQLite or the MCP client is loaded", async () => {
  const config = `${CONFIG}\n[mcpServers.memory]\ncommand = "never-started"`;
  const sandbox = new Sandbox({ "p.toml": config, "docs/refunds.md": REFUNDS });
  const program = ["--import", forbidding("agent", "vocabulary", "sqlite", "client", "stemmer"), BIN, "mcp"];
  const { client } = await connect(sandbox, ["--config", sandbox.path("p.toml")], { program });
  expect((await client.listTools()).tools).toHaveLength(8);
});
