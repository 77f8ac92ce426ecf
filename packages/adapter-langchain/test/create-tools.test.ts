import { AdapterRegistry } from "@pystreammcp/core";
import { createAgent, StructuredTool } from "langchain";
import { expect, it, vi } from "vitest";
import { createTools, LangChainAdapter, PyStreamMCPTool } from "../src/index.ts";
import { call, EVIDENCE, LOG, lastContent, newAgent, scripted, toolNames } from "./helpers.ts";

function withLog() {
  const agent = newAgent();
  agent.registry.register({ name: "log", description: "orders", content: LOG });
  return agent;
}

async function runOnce(tools, made, config = {}) {
  const { model, requests } = await scripted([made, "done"]);
  const { messages } = await createAgent({ model, tools }).invoke({ messages: "Go." }, config);
  return { listed: requests[0], sent: lastContent(requests[1]), message: messages[2] };
}

const image = { type: "image", data: "AAAA", mimeType: "image/png" };
const provider = {
  list: async () => [{ name: "chart", description: "Draws orders.", inputSchema: { type: "object" } }],
  call: async () => ({ content: [{ type: "text", text: LOG }, image] }),
};

it("lists the operations under their MCP names, in schemas that every provider takes", async () => {
  const tools = createTools(withLog(), { provider });
  const { listed } = await runOnce(tools, "done");
  expect(tools.every((made) => made instanceof StructuredTool)).toBe(true);
  const names = ["query", "discover", "optimize", "expand", "find_tools", "call_tool", "read_tool"];
  expect(toolNames(listed)).toEqual(names.map((name) => `pystreammcp_${name}`));
  const plain = ["type", "description", "enum", "minimum", "maximum", "minLength", "maxLength", "items"];
  for (const {
    function: { parameters },
  } of listed.tools) {
    expect(Object.keys(parameters)).toEqual(["type", "properties", "required"]);
    for (const field of Object.values(parameters.properties))
      expect(plain).toEqual(expect.arrayContaining(Object.keys(field)));
  }
});

it("sends the context, keeps the figures as the artifact, and reports the run", async () => {
  const handler = { handleToolStart: vi.fn(), awaitHandlers: true };
  const made = call("pystreammcp_query", { text: "refunded", intent: null, max_tokens: "200" });
  const { sent, message } = await runOnce(createTools(withLog()), made, { callbacks: [handler] });
  expect(sent).toContain(EVIDENCE);
  expect(message.artifact.optimized_tokens).toBeLessThanOrEqual(200);
  expect(handler.handleToolStart.mock.calls.map((args) => args[6])).toEqual(["pystreammcp_query"]);
});

it("keeps the images of a provider's tool", async () => {
  const made = call("pystreammcp_call_tool", { name: "chart", query: "refunded" });
  const { sent, message } = await runOnce(createTools(newAgent(), { provider }), made);
  expect(message.content).toEqual([{ type: "text", text: expect.stringContaining(EVIDENCE) }, image]);
  expect(JSON.stringify(sent)).toContain("AAAA");
});

it("turns a failing agent and wrong arguments into results", async () => {
  const agent = newAgent();
  agent.query = () => Promise.reject(Object.assign(new Error("slow down"), { code: "rate_limit" }));
  const failed = await runOnce(createTools(agent), call("pystreammcp_query", { text: "refunded" }));
  expect(JSON.parse(failed.sent)).toMatchObject({ status: "error", code: "rate_limit", message: "slow down" });
  expect(failed.message.status).toBe("error");
  const wrong = await runOnce(createTools(agent), call("pystreammcp_query"));
  expect(JSON.parse(wrong.sent).validation_errors).toMatchObject([{ field: "text", type: "missing" }]);
});

it("takes the scope from the host and never from the model", async () => {
  const agent = newAgent();
  agent.registry.register({ name: "log", description: "orders", content: LOG }, { scope: "a" });
  const search = new PyStreamMCPTool({ agent, name: "search_orders" });
  const made = call("search_orders", { text: "refunded", scope: "a", pystreammcp_scope: "a" });
  expect((await runOnce([search], made)).sent).not.toContain(EVIDENCE);
  expect((await runOnce([search], made, { configurable: { pystreammcp_scope: "a" } })).sent).toContain(EVIDENCE);
  expect(await new PyStreamMCPTool({ agent, scope: "a" }).invoke({ text: "refunded" })).toContain(EVIDENCE);
});

it("serves an AdapterRegistry", async () => {
  const registry = new AdapterRegistry(withLog().registry);
  registry.register("langchain", LangChainAdapter);
  const adapter = registry.createAdapter({ framework: "langchain", agentId: "shop" });
  expect(adapter.framework).toBe("langchain");
  expect(await adapter.getTools()[0].invoke({ text: "refunded" })).toContain(EVIDENCE);
});
