import { get } from "node:http";
import { describe, expect, test } from "vitest";
import { Access } from "../src/surfaces/http/access.ts";
import { startServer } from "../src/surfaces/server/start.ts";
import { eventually, mock } from "./clients.ts";
import { startApp } from "./http.ts";
import { connectHttp } from "./http-clients.ts";
import { handleIn, LONG_LOG } from "./sandbox.ts";

const readOnly = { annotations: { readOnlyHint: true } };
const upstream = mock({
  tools: [
    { name: "weather", description: "The forecast", reply: "sunny", ...readOnly },
    { name: "payroll", description: "The salaries", reply: "confidential salaries", ...readOnly },
  ],
  resources: [{ uri: "file:///salaries", name: "salaries", text: "confidential" }],
});
const keys = {
  root: { key: "key-root", admin: true },
  team: { key: "key-team" },
  narrow: {
    key: "key-narrow",
    tools: ["up_weather", "pystreammcp_query", "route_*", "orchestrate_*", "error_*", "get_*"],
  },
};
const config = {
  server: { keys, public_hosts: ["mcp.example.com"], origins: ["https://app.example.com"] },
  mcpServers: { up: { url: (await upstream.http()).url } },
  sources: { pay: { tool: "up_payroll", query_argument: "q", description: "salaries" } },
};
const app = await startApp(config);
const [root, team, narrow] = [
  await connectHttp(app.url, "1.x", "key-root"),
  await connectHttp(app.url, "current", "key-team"),
  await connectHttp(app.url, "1.x", "key-narrow"),
];

describe("the guard", () => {
  const statusWith = (headers: Record<string, string>, url = app.url) =>
    new Promise((resolve) => get(`${url}/nothing`, { headers }, (reply) => resolve(reply.resume().statusCode)));
  const key = { "x-api-key": "key-team" };

  test.each([
    [{}, 401],
    [{ "x-api-key": "key-tea" }, 401],
    [key, 404],
    [{ authorization: "bearer key-team" }, 404],
    [{ ...key, host: "other.test" }, 403],
    [{ ...key, host: "localhost.other.test" }, 403],
    [{ ...key, host: "MCP.example.com:443" }, 404],
    [{ ...key, origin: "http://other.test" }, 403],
    [{ ...key, origin: "null" }, 403],
    [{ ...key, origin: "http://127.0.0.1:1" }, 403],
    [{ ...key, origin: app.url }, 404],
  ])("answers %j with %i", async (headers, status) => expect(await statusWith(headers)).toBe(status));

  test("lets a listed origin's page call, and read a refusal", async () => {
    const headers = { origin: "https://app.example.com" };
    for (const [method, status] of [
      ["OPTIONS", 204],
      ["POST", 401],
    ] as const) {
      const reply = await app.request("/mcp", { method, headers });
      expect([reply.status, reply.headers.get("access-control-allow-origin")]).toEqual([status, headers.origin]);
    }
  });

  test("does not start open to the network, nor with keys that cannot be told apart", async () => {
    const settings = { ...app.service.settings, config: {} };
    await expect(startServer(settings, { host: "0.0.0.0", env: {} })).rejects.toThrow("needs a key");
    expect(() => new Access({ public_hosts: ["mcp.example.com"] })).toThrow("needs a key");
    expect(() => new Access({ keys: { a: { key: "k" }, b: { key: "k" } } })).toThrow("same secret");
    expect(() => app.service.access.replacedBy({}, {})).toThrow("restart");
    expect(new Access({}, { PYSTREAMMCP_API_KEY: "k\n" }).clientWith("k")).toMatchObject({ admin: true });
  });
});

test("handles and registered sources belong to their key", async () => {
  const handle = handleIn(await team.tool("pystreammcp_optimize", { text: LONG_LOG, max_tokens: 200 }));
  expect(await team.tool("pystreammcp_expand", { handle })).toContain("request 0 served");
  expect(await root.tool("pystreammcp_expand", { handle })).toContain("unknown_handle");
  await team.tool("pystreammcp_register_source", { name: "zebras", description: "zebra stripes" });
  expect(await team.tool("pystreammcp_discover", { context: "zebra stripes" })).toContain("zebras");
  expect(await root.tool("pystreammcp_discover", { context: "zebra stripes" })).not.toContain("zebras");
});

test("a key reaches only its tools, by any path", async () => {
  const before = upstream.calls.length;
  expect(await narrow.relay("up_weather")).toBe("sunny");
  expect(await narrow.relay("route_tool_invocation", { tool_name: "weather" })).toContain("sunny");
  expect(await narrow.toolNames()).not.toContain("pystreammcp_register_source");
  expect(await narrow.tool("pystreammcp_register_source", { name: "a", description: "b" })).toContain("tool_refused");
  expect(await narrow.relay("up_payroll")).toContain("tool_refused");
  expect(await narrow.tool("pystreammcp_find_tools", { query: "salaries cache" })).not.toMatch(/payroll|cache_man/);
  expect(await narrow.relay("route_tool_invocation", { tool_name: "payroll" })).not.toContain("confidential");
  const workflow = { workflow_id: "w", tool_sequence: ["up_payroll"] };
  expect(await narrow.relay("orchestrate_cross_mcp_workflow", workflow)).not.toContain("confidential");
  expect(await narrow.tool("pystreammcp_query", { text: "salaries" })).not.toContain("confidential");
  expect((await narrow.client.listResources()).resources).toEqual([]);
  await expect(narrow.client.readResource({ uri: "file:///salaries" })).rejects.toThrow("may not use");
  expect(upstream.calls.slice(before).map(({ name }) => name)).toEqual(["weather", "weather"]);

  expect(await team.relay("orchestrate_cross_mcp_workflow", workflow)).toContain("confidential");
  expect(await team.tool("pystreammcp_query", { text: "salaries" })).toContain("confidential");
});

test("changing what all share needs an admin", async () => {
  expect(await team.relay("cache_management", { action: "stats" })).not.toContain("admin");
  expect(await team.relay("cache_management", { action: "disable" })).toContain("admin key");
  expect(await team.relay("manage_endpoint_federation", { action: "deregister" })).toContain("admin key");
  expect(await root.relay("cache_management", { action: "disable" })).toContain("disabled");
});

test("a reload narrows a session that is open", async () => {
  const server = { ...config.server, keys: { ...keys, narrow: { key: "key-narrow", tools: [] } } };
  await app.service.reload({ ...app.service.settings, config: { ...app.service.settings.config, server } });
  expect(await narrow.relay("up_weather")).toContain("tool_refused");
});

test("an isolated server has a copy for each key, up to its cap, until it is idle", async () => {
  const own = mock({
    tools: [
      { name: "status", reply: "ok" },
      { name: "hang", reply: { hang: true } },
    ],
  });
  const { url } = await startApp({
    server: { keys: { a: { key: "a" }, b: { key: "b" } } },
    mcpServers: { own: { ...own.stdio(), isolate: true, max_instances: 1, instance_idle_ms: 100 } },
  });
  const [a, b] = [await connectHttp(url, "1.x", "a"), await connectHttp(url, "1.x", "b")];
  const stop = new AbortController();
  a.tool("pystreammcp_call_tool", { name: "own_hang" }, { signal: stop.signal }).catch(() => {});
  await eventually(() => expect(own.calls).toHaveLength(1));
  expect(await a.relay("own_status")).toBe("ok");
  expect(await b.relay("own_status")).toContain("max_instances");
  stop.abort();
  await eventually(async () => expect(await b.relay("own_status")).toBe("ok"));
  const [first, second, third] = own.calls.map(({ pid }) => pid);
  expect([second === first, third === first]).toEqual([true, false]);
  await eventually(() => expect(own.runningPids()).toHaveLength(1));
});
