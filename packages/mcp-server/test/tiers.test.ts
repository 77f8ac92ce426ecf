import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { Agent, localTools } from "@pystreammcp/core";
import { createOperations } from "@pystreammcp/core/internal/operations";
import { Orchestrator } from "@pystreammcp/federation";
import { embeddedTool, externalTool, Models, runEmbeddedReasoning, ToolRegistry } from "@pystreammcp/reasoning";
import { SqlEngine } from "@pystreammcp/sql";
import { startScriptedModel } from "@pystreammcp/testing";
import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { buildServer, expose } from "../src/index.ts";
import { connectHttp, KINDS } from "./http-clients.ts";
import { atEnd } from "./sandbox.ts";

const input = z.object({});
const annotations = { readOnlyHint: true };
const read = vi.fn(() => "Balance: 12");
const hidden = embeddedTool({ name: "read_ledger", description: "Reads the ledger", input, annotations, run: read });
const shown = externalTool({
  name: "ask_books",
  description: "Asks about the ledger",
  input,
  annotations,
  run: () => "ok",
});
const both = [hidden, shown];
const agent = new Agent({ agentId: "tiers" });
afterEach(() => void read.mockClear());

type Call = (name: string, args: Record<string, unknown>) => Promise<unknown>;

/** The embedded tool must be answered for exactly as one that does not exist. */
async function expectHidden(call: Call, searches: boolean) {
  const reply = (name: string, args = {}) => call(name, args).then((result) => JSON.stringify(result), String);
  const relays = searches ? ["pystreammcp_call_tool", "pystreammcp_read_tool"] : [];
  for (const ask of [reply, ...relays.map((relay) => (name: string) => reply(relay, { name }))]) {
    const misspelt = await ask("read_ledgor");
    expect(misspelt).not.toContain("read_ledger");
    expect((await ask("read_ledger")).replaceAll("read_ledger", "read_ledgor")).toBe(misspelt);
  }
  if (searches) {
    const found = await reply("pystreammcp_find_tools", { query: "read the ledger" });
    expect(found).toContain("ask_books");
    expect(found).not.toContain("read_ledger");
  }
  expect(await (searches ? reply("pystreammcp_call_tool", { name: "ask_books" }) : reply("ask_books"))).toContain("ok");
  expect(read).not.toHaveBeenCalled();
}

async function serve(tools: typeof both, transport: "http" | "sse" = "http") {
  const stop = new AbortController();
  atEnd(async () => stop.abort());
  return new Promise<string>((onListening, reject) => {
    expose(tools, { transport, port: 0, signal: stop.signal, onListening }).catch(reject);
  });
}

test.each([
  ["a list", "search", both],
  ["a list", "direct", both],
  ["a registry", "search", new ToolRegistry(both)],
  ["a registry", "direct", new ToolRegistry(both)],
] as const)("buildServer hides an embedded tool in %s, in %s mode", async (_, mode, tools) => {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await buildServer({ agent, tools, mode }).connect(ours);
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(theirs);
  expect(JSON.stringify([await client.listTools(), client.getInstructions()])).not.toContain("read_ledger");
  await expectHidden((name, args) => client.callTool({ name, arguments: args }), mode === "search");
  await client.close();
});

test.each(KINDS)("expose hides it from a %s client", async (kind) => {
  const { tool, toolNames } = await connectHttp(
    new URL(await serve(both, kind === "sse" ? "sse" : "http")).origin,
    kind,
  );
  expect((await toolNames()).sort()).toEqual(["ask_books", "pystreammcp_expand"]);
  await expectHidden(tool, false);
});

test("expose refuses to be told to serve it", async () => {
  await expect(expose(both, { only: ["read_ledger"] })).rejects.toThrow("embedded tool");
});

test("the operations behind REST and the adapters hide it", async () => {
  const operations = createOperations(agent, { provider: localTools(both) });
  await expectHidden(async (name, args) => operations.find((each) => each.name === name)?.run(args) ?? "none", true);
});

test("a gateway sees only the external tool, whose model reaches the embedded one", async () => {
  const server = await startScriptedModel([
    [{ name: "books_balance", arguments: {} }],
    [{ name: "read_ledger", arguments: {} }],
    "Twelve.",
    "It is twelve.",
  ]);
  atEnd(server.close);
  const models = new Models({ default: { provider: "openai-compatible", name: "small", baseUrl: server.baseURL } });
  const run = async () => (await runEmbeddedReasoning({ models, task: "Find the balance.", tools: [hidden] })).answer;
  const url = await serve([hidden, externalTool({ name: "balance", description: "The balance", input, run })]);
  const gateway = new Orchestrator({ servers: [{ name: "books", url }] });
  atEnd(() => gateway.close());
  expect(JSON.stringify(await gateway.list())).not.toContain("read_ledger");
  const { calls } = await runEmbeddedReasoning({ models, task: "Ask for the balance.", tools: gateway });
  expect(calls).toMatchObject([{ name: "books_balance", text: "Twelve." }]);
  expect(read).toHaveBeenCalledOnce();
});

test("a served registry's further tools are called without a new server", async () => {
  const tools = new ToolRegistry();
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await buildServer({ agent, tools }).connect(ours);
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(theirs);
  await client.callTool({ name: "pystreammcp_find_tools", arguments: { query: "ledger" } });
  tools.register(...both);
  await expectHidden((name, args) => client.callTool({ name, arguments: args }), true);
  await client.close();
});

test("the embedded model runs an agent's SQL over a result that was cut", async () => {
  const sql = new SqlEngine({ sources: {} });
  atEnd(() => sql.close());
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, cents: 3 }));
  const orders = embeddedTool({ name: "orders", description: "Lists orders", input, run: () => rows });
  const server = await startScriptedModel([
    [{ name: "orders", arguments: {} }],
    ({ messages }) => {
      const handle = /handle=(\w{16})/.exec(JSON.stringify(messages))?.[1];
      return [{ name: "pystreammcp_sql", arguments: { sql: `SELECT sum(cents) AS total FROM handle_${handle}` } }];
    },
    "Sixty dollars.",
  ]);
  atEnd(server.close);
  const models = new Models({ default: { provider: "openai-compatible", name: "small", baseUrl: server.baseURL } });
  const tools = [orders, new Agent({ agentId: "books", sql })];
  expect((await runEmbeddedReasoning({ models, task: "What is the total?", tools })).calls[1]?.text).toContain("6000");
});

test.each([
  ["agents", "only the pystreammcp command serves it"],
  ["corpus", "only the pystreammcp command serves it"],
  ["sql", "needs an agent with the option sql"],
  ["all", "Use orchestration or sql"],
])("buildServer refuses the toolset %s, whose calls could only fail", (name, message) => {
  const options = { agent: new Agent({ agentId: "a" }), tools: new Orchestrator(), toolsets: [name] };
  expect(() => buildServer(options)).toThrow(message);
});
