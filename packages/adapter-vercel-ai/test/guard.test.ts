import { countTokens } from "@pystreammcp/core";
import { tool } from "ai";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { createTools, wrapTools } from "../src/index.ts";
import { call, generate, lastText, newAgent, orders, returning, scripted, stream } from "./support.ts";

const inputSchema = z.object({ content: z.string() });

describe("the marker guard", () => {
  it.each([
    ["a passthrough tool", {}, { passthrough: true }],
    ["a provider's tool that runs here", { type: "provider", id: "test.write", args: {} }, {}],
  ])("covers %s", async (_, fields, policy) => {
    const execute = vi.fn();
    const given = { list: returning(() => orders), write: { inputSchema, execute, ...fields } };
    const tools = wrapTools(newAgent(), given, { policies: { write: policy } });
    const { value: content } = await tools.list.toModelOutput({ input: {}, output: orders });
    await expect(tools.write.execute({ content }, {})).rejects.toMatchObject({ code: "tool_refused" });
    expect(execute).not.toHaveBeenCalled();
  });

  it("keeps the preliminary results of a call that it had to look up", async () => {
    const write = tool({
      inputSchema,
      async *execute() {
        yield "writing";
        yield "written";
      },
    });
    const { model } = await scripted([call("write", { content: "[… 12 lines]" }), "Done."]);
    const { parts } = await stream({ model, tools: wrapTools(newAgent(), { write }) });
    const outputs = parts.filter(({ type }) => type === "tool-result").map(({ output }) => output);
    expect(outputs).toEqual(["writing", "written", "written"]);
  });
});

it.each(["pystreammcp_expand", "pystreammcp_optimize"])("maxTokens binds %s", async (name) => {
  const agent = newAgent({ maxTokens: 1000 });
  const text = JSON.stringify(orders);
  const { handle } = await agent.optimize(text);
  const { model, requests } = await scripted([call(name, { handle, text, max_tokens: 100_000 }), "Done."]);
  await generate({ model, tools: wrapTools(agent, createTools(agent), { maxTokens: 200 }) });
  expect(lastText(requests[1])).toContain('"id":1000');
  expect(await countTokens(lastText(requests[1]))).toBeLessThanOrEqual(200);
});
