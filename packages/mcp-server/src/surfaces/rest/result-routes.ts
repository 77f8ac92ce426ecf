import {
  callToolOutput,
  expandOutput,
  findToolsOutput,
  type Operation,
  optimizeOutput,
  sqlOutput,
} from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { askOutput } from "../../features/ask/operation.ts";
import { errorOfFields } from "../http/errors.ts";
import { agentBody, callOperation, findAgent, queryIdFor, replyOf, requireAgent, withBudget } from "./calls.ts";
import type { Operations } from "./operations.ts";
import { defineRoute, type Route, type RouteDescription } from "./route.ts";

const figures = callToolOutput.omit({ status: true, tool: true });

const toolReply = callToolOutput.extend({
  text: z.string().describe("What a model should read"),
  content: z.array(z.looseObject({ type: z.string() })).describe("The result's blocks, as in MCP"),
  structured_content: z.unknown().optional(),
});

/** A route that adds nothing to its operation but the agent, and `text`: what the model would read over MCP. */
function plainRoute(
  operation: Operation,
  output: z.ZodObject,
  description: Pick<RouteDescription, "id" | "path" | "summary" | "tag" | "example">,
): Route {
  return defineRoute({
    ...description,
    method: "POST",
    body: agentBody(operation),
    reply: output.extend({ text: z.string() }),
    async handler({ body: { agent_id, args }, ...caller }) {
      const agent = await findAgent(caller, agent_id);
      const result = await callOperation(caller, operation, withBudget(args, agent), agent);
      return { text: result.text, ...replyOf(output, result) };
    },
  });
}

/** The routes that fit a text, a tool's result or rows to a budget, and that read what was cut. */
export function resultRoutes({ optimize, expand, findTools, callTool, sql, ask }: Operations): Route[] {
  return [
    defineRoute({
      id: "optimize",
      method: "POST",
      path: "/optimize",
      summary: "Fit a text or a file to a token budget",
      tag: "texts",
      body: agentBody(optimize),
      reply: optimizeOutput,
      example: { body: { text: "INFO started\nERROR the certificate was rejected\n", query: "what failed?" } },
      async handler({ body: { agent_id, args }, ...caller }) {
        const agent = await requireAgent(caller, agent_id);
        const all = { ...withBudget(args, agent), strategy: args.strategy ?? agent.optimization_strategy };
        const reply = replyOf(optimizeOutput, await callOperation(caller, optimize, all, agent));
        return { ...reply, query_id: queryIdFor(caller, agent, reply.query_id) };
      },
    }),
    plainRoute(expand, expandOutput, {
      id: "expand",
      path: "/expand",
      summary: "Read the original behind a handle",
      tag: "texts",
      example: { body: { handle: "3f9a1c0b7d2e4a65", offset: 0, max_tokens: 500 } },
    }),
    plainRoute(findTools, findToolsOutput, {
      id: "findTools",
      path: "/tools/find",
      summary: "Search the tools that the client may call",
      tag: "tools",
      example: { body: { query: "list the projects", limit: 3 } },
    }),
    defineRoute({
      id: "callTool",
      method: "POST",
      path: "/tools/call",
      summary: "Call a tool, and fit its result to a token budget",
      tag: "tools",
      body: agentBody(callTool),
      reply: toolReply,
      example: { body: { name: "discover_mcp_projects", arguments: {} } },
      async handler({ body: { agent_id, args }, ...caller }) {
        const agent = await findAgent(caller, agent_id);
        const result = await callOperation(caller, callTool, withBudget(args, agent), agent);
        const fields = result.data;
        // A tool that ran and reports a failure has answered. Only a call that did not get that far is an error here.
        if (result.isError && fields.tool === undefined) throw errorOfFields(fields);
        return {
          status: result.isError ? ("error" as const) : ("success" as const),
          tool: String(args.name),
          ...figures.safeParse(fields).data,
          text: result.text,
          content: result.toolResult?.content ?? [],
          structured_content: result.toolResult?.structuredContent,
        };
      },
    }),
    plainRoute(ask, askOutput, {
      id: "ask",
      path: "/ask",
      summary: "Have the embedded model answer from the sources, checked by a critic",
      tag: "texts",
      example: { body: { question: "Who approves large refunds?" } },
    }),
    plainRoute(sql, sqlOutput, {
      id: "sql",
      path: "/sql",
      summary: "Run one read-only SQL statement over sources and handles",
      tag: "sql",
      example: { body: { sql: "SELECT 6 * 7 AS answer" } },
    }),
  ];
}
