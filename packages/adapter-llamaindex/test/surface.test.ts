import { agentToolCallResultEvent, agent as workflow } from "@llamaindex/workflow";
import { Agent, localTools } from "@pystreammcp/core";
import { surfaceSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { stringifyJSONToMessageContent, tool } from "llamaindex";
import * as z from "zod";
import { createTools, PyStreamMCPToolRetriever, wrapTools } from "../src/index.ts";
import { call, resultsOf, scripted } from "./support.ts";

const own = (tools) =>
  tools.map(({ name, description, input, run }) =>
    tool((args) => run(args, {}), { name, description, parameters: z.toJSONSchema(input) }),
  );
const optionsOf = (tools) => ({
  policies: Object.fromEntries(tools.map(({ name, annotations }) => [name, { readOnly: annotations.readOnlyHint }])),
});

const directly = (name, args, { query }) => call(name, { ...args, result_query: query });
const byCallTool = (name, args, { query, maxTokens }) =>
  call("pystreammcp_call_tool", { name, arguments: args, query, max_tokens: maxTokens });

const WAYS = [
  ["wrapTools", directly, (agent, tools) => wrapTools(agent, own(tools), optionsOf(tools))],
  [
    "PyStreamMCPToolRetriever",
    byCallTool,
    (agent, tools) => new PyStreamMCPToolRetriever({ agent, tools: own(tools), ...optionsOf(tools) }).retrieve(),
  ],
  ["createTools", byCallTool, (agent, tools) => createTools(agent, { provider: localTools(tools) })],
] as const;

for (const [title, write, toolsOf] of WAYS) {
  const cases = surfaceSuite(
    async (given) => {
      const tools = await toolsOf(new Agent({ agentId: "test", ...given.budgets }), given.tools);
      async function send(step) {
        const { llm, requests } = await scripted([step, "Done."]);
        let isError = false;
        for await (const event of workflow({ llm, tools }).runStream("Go."))
          if (agentToolCallResultEvent.include(event)) isError = event.data.toolOutput.isError;
        return { text: resultsOf(requests[1])[0], isError };
      }
      return {
        call: (...request) => send(write(...request)),
        expand: (args) => send(call("pystreammcp_expand", args)),
      };
    },
    { print: stringifyJSONToMessageContent },
  );
  describeSuite(title, cases);
}
