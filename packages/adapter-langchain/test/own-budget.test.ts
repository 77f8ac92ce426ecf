import { countTokens, localTools } from "@pystreammcp/core";
import { createAgent } from "langchain";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { createTools, historyMiddleware, toolResultMiddleware, toolSearchMiddleware, wrapTools } from "../src/index.ts";
import { call, LOG, lastContent, newAgent, readLog, scripted } from "./helpers.ts";

const options = { maxTokens: 200 };
const max_tokens = 100_000;
const history = (agent) => historyMiddleware(agent, { maxTokens: 1_000_000 });

async function read(settingsOf, name, args = {}) {
  const agent = newAgent({ maxTokens: 5000 });
  for (let at = 0; at < 10; at++)
    agent.registry.register({ name: `orders_${at}`, description: LOG.slice(0, 300), content: `${at}` });
  const { handle } = await agent.optimize(LOG);
  const settings = settingsOf(agent);
  await settings.tools?.find(({ name }) => name === "read_log")?.invoke({});
  const step = call(name, name === "pystreammcp_expand" ? { handle, ...args } : args);
  const { model, requests } = await scripted([step, "Done."]);
  await createAgent({ model, ...settings }).invoke({ messages: "Go." });
  const text = lastContent(requests[1]);
  expect(await countTokens(text)).toBeLessThanOrEqual(options.maxTokens);
  return text;
}

describe("maxTokens binds our own tools", () => {
  it.each([
    ["wrapTools", (agent) => ({ tools: wrapTools(agent, [readLog], options), middleware: [history(agent)] })],
    ["toolResultMiddleware", (agent) => ({ middleware: [history(agent), toolResultMiddleware(agent, options)] })],
    [
      "toolSearchMiddleware",
      (agent) => ({ middleware: [history(agent), toolSearchMiddleware(agent, [readLog], options)] }),
    ],
  ])("%s: expand gives one verbatim page", async (_, settingsOf) => {
    for (const args of [{ max_tokens }, { max_tokens: "100000" }, {}])
      expect(await read(settingsOf, "pystreammcp_expand", args)).toMatch(/^order 0 [^[]+\[… \d+ characters left[^[]+$/);
  });

  const provider = localTools([{ name: "read_log", description: "Reads", input: z.object({}), run: () => LOG }]);
  it.each([
    (agent) => ({ middleware: [toolSearchMiddleware(agent, [readLog], options)] }),
    (agent) => ({ middleware: [toolSearchMiddleware(agent, [readLog]), toolResultMiddleware(agent, options)] }),
    (agent) => ({ tools: createTools(agent, { provider }), middleware: [toolResultMiddleware(agent, options)] }),
  ])("the call tool, %#", async (settingsOf) => {
    expect(await read(settingsOf, "pystreammcp_call_tool", { name: "read_log", max_tokens })).toContain("order 0");
  });

  it("discover, which takes no budget", async () => {
    const settingsOf = (agent) => ({ tools: wrapTools(agent, createTools(agent), options) });
    expect(await read(settingsOf, "pystreammcp_discover", { context: "order shipped" })).toContain("handle=");
  });
});
