import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Agent } from "@pystreammcp/core";
import { surfaceSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { expose } from "../src/index.ts";
import { connectGateway } from "./clients.ts";
import { startApp } from "./http.ts";
import { Sandbox } from "./sandbox.ts";

async function configOf({ server, budgets }) {
  const { url } = await server.http();
  return { max_tokens: budgets.maxTokens, max_tokens_ceiling: budgets.maxTokensCeiling, mcpServers: { up: { url } } };
}

const callOf = (name, args, { query, maxTokens }) => ({
  name: `up_${name}`,
  arguments: args,
  query,
  max_tokens: maxTokens,
});
const replyOf = ({ content, isError = false }) => ({ text: content.map(({ text }) => text).join("\n"), isError });

describeSuite(
  "the command",
  surfaceSuite(async (given) => {
    const sandbox = new Sandbox({ "config.json": JSON.stringify(await configOf(given)) });
    async function run(args, flags) {
      const set = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [name, String(value)]));
      const { code, stdout, stderr } = await sandbox.run([...args, ...set, "--config", "config.json"]);
      return { text: stdout || stderr, isError: code !== 0 };
    }
    return {
      call: (name, args, { query, maxTokens }) =>
        run(["call", `up_${name}`, JSON.stringify(args)], { "--query": query, "--max-tokens": maxTokens }),
      expand: ({ handle, offset, max_tokens }) =>
        run(["expand", handle], { "--offset": offset, "--max-tokens": max_tokens }),
    };
  }),
);

describeSuite(
  "MCP",
  surfaceSuite(async (given) => {
    const { client, tool } = await connectGateway(await configOf(given));
    given.onEnd(() => client.close());
    return {
      call: async (...request) => replyOf(await tool("pystreammcp_call_tool", callOf(...request))),
      expand: async (args) => replyOf(await tool("pystreammcp_expand", args)),
    };
  }),
);

describeSuite(
  "REST",
  surfaceSuite(async (given) => {
    const { request, close } = await startApp(await configOf(given));
    given.onEnd(close);
    async function post(path, body) {
      const { status, json, text } = await request(path, { body });
      return status === 200 ? { text: json.text, isError: json.status === "error" } : { text, isError: true };
    }
    return { call: (...request) => post("/tools/call", callOf(...request)), expand: (args) => post("/expand", args) };
  }),
);

describeSuite(
  "expose",
  surfaceSuite(
    async ({ tools, budgets, onEnd }) => {
      const stop = new AbortController();
      const url = await new Promise<string>((onListening, reject) => {
        const agent = new Agent({ agentId: "test", ...budgets });
        const served = expose(tools, { agent, transport: "http", port: 0, onListening, signal: stop.signal }).catch(
          reject,
        );
        onEnd(() => {
          stop.abort();
          return served;
        });
      });
      const client = new Client({ name: "test", version: "1.0.0" });
      await client.connect(new StreamableHTTPClientTransport(new URL(url)));
      onEnd(() => client.close());
      const call = async (name, args) => replyOf(await client.callTool({ name, arguments: args }));
      return { call, expand: (args) => call("pystreammcp_expand", args) };
    },
    { takesQuery: false },
  ),
);
