import { Agent, localTools } from "@pystreammcp/core";
import { surfaceSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { createAgent, tool } from "langchain";
import { createTools, toolResultMiddleware, toolSearchMiddleware, wrapTools } from "../src/index.ts";
import { call, lastContent, scripted } from "./helpers.ts";

// The annotations are where LangChain's MCP client puts them.
const own = (tools) =>
  tools.map(({ name, description, input, annotations, run }) =>
    tool((args) => run(args, {}), { name, description, schema: input, metadata: { annotations } }),
  );

const directly = (name, args, { query }) => call(name, { ...args, result_query: query });
const byCallTool = (name, args, { query, maxTokens }) =>
  call("pystreammcp_call_tool", { name, arguments: args, query, max_tokens: maxTokens });

const WAYS = [
  ["wrapTools", directly, (agent, tools) => ({ tools: wrapTools(agent, own(tools)) })],
  [
    "toolResultMiddleware",
    directly,
    (agent, tools) => ({ tools: own(tools), middleware: [toolResultMiddleware(agent)] }),
  ],
  ["toolSearchMiddleware", byCallTool, (agent, tools) => ({ middleware: [toolSearchMiddleware(agent, own(tools))] })],
  ["createTools", byCallTool, (agent, tools) => ({ tools: createTools(agent, { provider: localTools(tools) }) })],
] as const;

for (const [title, write, settingsOf] of WAYS) {
  const cases = surfaceSuite(({ tools, budgets }) => {
    const settings = settingsOf(new Agent({ agentId: "test", ...budgets }), tools);
    async function send(step) {
      const { model, requests } = await scripted([step, "Done."]);
      const { messages } = await createAgent({ model, ...settings }).invoke({ messages: "Go." });
      return { text: lastContent(requests[1]), isError: messages.at(-2).status === "error" };
    }
    return { call: (...request) => send(write(...request)), expand: (args) => send(call("pystreammcp_expand", args)) };
  });
  describeSuite(title, cases);
}
