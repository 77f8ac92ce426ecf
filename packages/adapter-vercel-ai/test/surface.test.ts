import { Agent, localTools } from "@pystreammcp/core";
import { surfaceSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { tool } from "ai";
import { createTools, deferTools, wrapTools } from "../src/index.ts";
import { call, generate, lastText, scripted } from "./support.ts";

const own = (tools) =>
  Object.fromEntries(
    tools.map(({ name, description, input, annotations, run }) => [
      name,
      tool({ description, inputSchema: input, metadata: { annotations }, execute: (args) => run(args, {}) }),
    ]),
  );

const directly = (name, args, { query }) => call(name, { ...args, result_query: query });
const deferred = (name, args, { query }) => call("pystreammcp_call_tool", { name, arguments: args, query });
const provided = (name, args, { query, maxTokens }) =>
  call("pystreammcp_call_tool", { name, arguments: args, query, max_tokens: maxTokens });

const WAYS = [
  ["wrapTools", directly, (agent, tools) => ({ tools: wrapTools(agent, own(tools)) })],
  ["deferTools", deferred, (agent, tools) => deferTools(agent, own(tools))],
  ["createTools", provided, (agent, tools) => ({ tools: createTools(agent, { provider: localTools(tools) }) })],
] as const;

for (const [title, write, settingsOf] of WAYS) {
  const cases = surfaceSuite(({ tools, budgets }) => {
    const settings = settingsOf(new Agent({ agentId: "test", ...budgets }), tools);
    async function send(step) {
      const { model, requests, prompts } = await scripted([step, "Done."]);
      await generate({ model, ...settings });
      return { text: lastText(requests[1]), isError: prompts[1].at(-1).content[0].output.type.startsWith("error") };
    }
    return { call: (...request) => send(write(...request)), expand: (args) => send(call("pystreammcp_expand", args)) };
  });
  describeSuite(title, cases);
}
