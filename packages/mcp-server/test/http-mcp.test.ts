import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { Hono } from "hono";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createApp, expose } from "../src/index.ts";
import { listen } from "../src/surfaces/http/listen.ts";
import { eventually, mock } from "./clients.ts";
import { startApp } from "./http.ts";
import { connectHttp, KINDS } from "./http-clients.ts";
import { atEnd, REFUNDS, Sandbox } from "./sandbox.ts";

const FIXTURE = fileURLToPath(new URL("fixtures/conformance-upstream.js", import.meta.url));
const rpc = (method: string, params = {}, id = 1) => ({ jsonrpc: "2.0", id, method, params });
const INITIALIZE = rpc("initialize", {
  protocolVersion: "2025-03-26",
  capabilities: {},
  clientInfo: { name: "raw", version: "1" },
});

const slow = mock({ tools: [{ name: "hang", reply: { hang: true } }] });
const app = await startApp({
  mode: "direct",
  mcpServers: {
    fixture: { command: process.execPath, args: [FIXTURE], prefix: "" },
    slow: { url: (await slow.http()).url },
  },
});

describe.each(KINDS)("a %s client", (kind) => {
  test("gets progress, is asked questions, and cancels upstream", async () => {
    const { client, tool } = await connectHttp(app.url, kind);
    if (client instanceof Client) expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
    const progress: object[] = [];
    await tool("test_tool_with_progress", {}, { onprogress: (sent) => progress.push(sent) });
    expect(progress[0]).toMatchObject({ progress: 0, total: 100 });
    expect(await tool("test_elicitation", { message: "Who?" })).toContain("Ada");

    const [calls, cancellations] = [slow.calls.length, slow.cancellations.length];
    const stop = new AbortController();
    const hanging = tool("slow_hang", {}, { signal: stop.signal }).catch(() => "cancelled");
    await eventually(() => expect(slow.calls).toHaveLength(calls + 1));
    stop.abort();
    expect(await hanging).toBe("cancelled");
    await eventually(() => expect(slow.cancellations).toHaveLength(cancellations + 1));
  });

  test("hears of a resource that it subscribed to, and of a changed list", async () => {
    const { client, tool, notifications } = await connectHttp(app.url, kind);
    const uri = "test://watched-resource";
    const listening =
      client instanceof Client
        ? await client.listen({ resourceSubscriptions: [uri], toolsListChanged: true })
        : void (await client.subscribeResource({ uri }));
    const methods = () => notifications.map(({ method }) => method);
    await eventually(async () => {
      expect(await tool("touch", { uri })).toBe("watched");
      expect(methods()).toContain("notifications/resources/updated");
    });
    app.service.project.orchestrator.addServer({
      name: kind,
      url: (await mock({ tools: [{ name: "a" }] }).http()).url,
    });
    await eventually(() => expect(methods()).toContain("notifications/tools/list_changed"));
    await (listening ? listening.close() : client.unsubscribeResource({ uri }));
    await eventually(async () => expect(await tool("touch", { uri })).toBe("not watched"));
  });
});

describe("sessions", async () => {
  const keys = { a: { key: "key-a" }, b: { key: "key-b" } };
  async function sessionsOf(server: object) {
    const { request, url, ...rest } = await startApp({ server: { keys, ...server } });
    const open = async (key = "key-a") =>
      (await request("/mcp", { key, body: INITIALIZE })).headers.get("mcp-session-id") ?? "refused";
    const send = (id: string, body?: unknown, init = {}) =>
      request("/mcp", { key: "key-a", body, headers: { "mcp-session-id": id }, ...init });
    const hold = (id: string) => fetch(`${url}/mcp`, { headers: { "x-api-key": "key-a", "mcp-session-id": id } });
    return { ...rest, request, open, send, hold };
  }
  const { request, open, send, hold } = await sessionsOf({ max_sessions: 2, max_body_mb: 0.01 });

  test("belong to the key that opened them, take batches, and end on DELETE", async () => {
    const id = await open();
    expect((await send(id, rpc("ping"), { key: "key-b" })).status).toBe(404);
    expect((await send(id, undefined, { key: "key-b", method: "DELETE" })).status).toBe(404);
    expect((await send(id, [rpc("ping"), rpc("ping", {}, 2)])).json).toHaveLength(2);
    expect((await send(id, undefined, { method: "DELETE" })).status).toBe(200);
    expect((await send(id, rpc("ping"))).json).toMatchObject({ jsonrpc: "2.0", error: { code: -32001 } });
  });

  test.each([
    ["malformed JSON", "{", {}, 400, -32700],
    ["what is not JSON-RPC", { hello: 1 }, {}, 400, -32600],
    ["an oversized body", rpc("ping", { text: "x".repeat(20_000) }), {}, 413, -32600],
    ["another media type", "{}", { headers: { "content-type": "text/plain" } }, 415, -32000],
    ["a wrong key", rpc("ping"), { key: "wrong" }, 401, -32000],
  ])("refuse %s in JSON-RPC's form", async (_, body, init, status, code) => {
    expect(await send(await open(), body, init)).toMatchObject({ status, json: { jsonrpc: "2.0", error: { code } } });
  });

  test("at their limit, give up an idle one but never one in use", async () => {
    const [idle, busy] = [await open(), await open()];
    const streams = [await hold(busy), await hold(await open())];
    expect((await send(idle, rpc("ping"))).status).toBe(404);
    expect((await request("/mcp", { key: "key-a", body: INITIALIZE })).status).toBe(429);
    expect(await open("key-b")).not.toBe("refused");
    await streams[0]?.body?.cancel();
    await eventually(async () => expect(await open()).not.toBe("refused"));
    await streams[1]?.body?.cancel();
  });

  test("expire when idle", async () => {
    const brief = await sessionsOf({ session_idle_ms: 1 });
    const id = await brief.open();
    await eventually(async () => expect((await brief.send(id, rpc("ping"))).status).toBe(404));
  });
});

test.each(["http", "sse"] as const)("expose serves %s behind the guards", async (transport) => {
  const stop = new AbortController();
  const tools = [{ name: "hello", description: "Greets.", input: z.object({}), run: () => "hi" }];
  await expect(expose(tools, { transport, host: "0.0.0.0" })).rejects.toThrow("needs a key");
  let serving: Promise<void> | undefined;
  const url = await new Promise<string>((onListening, reject) => {
    serving = expose(tools, { transport, port: 0, apiKey: "secret", signal: stop.signal, onListening }).catch(reject);
  });
  expect((await fetch(url)).status).toBe(401);
  expect((await fetch(url, { headers: { origin: "http://other.test" } })).status).toBe(403);
  const { tool, client } = await connectHttp(new URL(url).origin, transport === "sse" ? "sse" : "current", "secret");
  expect(await tool("hello")).toBe("hi");
  await client.close();
  stop.abort();
  await serving;
});

test("the app is mounted under a prefix, in Hono and in node:http", async () => {
  const sandbox = new Sandbox({ "docs/refunds.md": REFUNDS, "c.toml": '[sources.docs]\npaths = ["docs"]' });
  process.env.PYSTREAMMCP_HOME = sandbox.env.PYSTREAMMCP_HOME;
  const mounted = await createApp({ config: sandbox.path("c.toml"), basePath: "/context/" });
  atEnd(mounted.close);
  const hono = await listen(new Hono().mount("/context", mounted.fetch, { replaceRequest: false }).fetch, { port: 0 });
  const plain = createServer(mounted.listener).listen(0, "127.0.0.1");
  await once(plain, "listening");
  atEnd(() => Promise.all([hono.close(), plain.close()]));
  const { port } = z.object({ port: z.number() }).parse(plain.address());
  for (const origin of [hono.url, `http://127.0.0.1:${port}`]) {
    for (const kind of KINDS) {
      const { tool } = await connectHttp(`${origin}/context`, kind);
      expect(await tool("pystreammcp_query", { text: "who approves refunds?" })).toContain("finance lead");
    }
    expect((await fetch(`${origin}/context/health`)).status).toBe(200);
    expect((await fetch(`${origin}/health`)).status).toBe(404);
  }
});
