import { countTokens } from "@pystreammcp/core";
import { expect, it } from "vitest";
import { createTools, PyStreamMCPToolRetriever, wrapTools } from "../src/index.ts";
import { call, log, newAgent, returning, run } from "./support.ts";

const maxTokens = 200;
const max_tokens = 100_000;
const tools = [returning("read_log", () => log("web"))];

it.each([
  ["pystreammcp_expand", (agent) => wrapTools(agent, tools, { maxTokens })],
  ["pystreammcp_expand", (agent) => wrapTools(agent, createTools(agent), { maxTokens })],
  ["pystreammcp_call_tool", (agent) => new PyStreamMCPToolRetriever({ agent, tools, maxTokens }).retrieve()],
])("maxTokens binds %s, %#", async (name, toolsOf) => {
  const agent = newAgent({ maxTokens: 1000 });
  const { handle } = await agent.optimize(log("web"));
  const args = name === "pystreammcp_expand" ? { handle } : { name: "read_log" };
  const { results } = await run(await toolsOf(agent), [call(name, { ...args, max_tokens })]);
  expect(results[0]).toContain("/items/0");
  expect(await countTokens(results[0])).toBeLessThanOrEqual(maxTokens);
});
