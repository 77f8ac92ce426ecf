import { isRecord } from "@pystreammcp/core/internal";
import { discoverOutput, maxTokens, queryOutput, question } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { HttpError } from "../http/errors.ts";
import type { AgentRecord } from "../rest/agent-records.ts";
import { agentBody, agentId, callOperation, findAgent, type RestRequest, replyOf } from "../rest/calls.ts";
import type { Operations } from "../rest/operations.ts";
import { type Answer, askWith, questions } from "../rest/query-routes.ts";
import { defineRoute, type Route } from "../rest/route.ts";

const QUESTION = "Who approves a large refund?";

const text = question.describe("The question, in words the sources would use");
const agent = agentId.optional().describe("An agent, or any name to record the usage under");
const baseline = z.int().describe("Tokens of all that the sources returned");
const optimized = z.int().describe("Tokens of the context");
const reduction = z.number().describe("The tokens saved, in percent");

/** Flat, because these tools offer a reply's top-level fields to the next step. */
const found = z.object({
  success: z.boolean(),
  context: z.string().describe("The cited passages, to give to a model"),
  handle: z.string().optional().describe("Expands to what was left out"),
  warnings: queryOutput.shape.warnings,
});
const counted = found.extend({ query_id: z.string(), baseline_tokens: baseline, optimized_tokens: optimized });
const rpaAnswer = counted.extend({ query_text: z.string(), cost_reduction_percent: reduction });

function foundIn({ context, handle, warnings }: Answer): z.output<typeof found> {
  return { success: true, context: context.text, handle, warnings };
}

function countedIn(answer: Answer): z.output<typeof counted> {
  const { query_id, baseline_tokens, optimized_tokens } = answer;
  return { ...foundIn(answer), query_id, baseline_tokens, optimized_tokens };
}

function forRpa(answer: Answer): z.output<typeof rpaAnswer> {
  return { ...countedIn(answer), query_text: answer.text, cost_reduction_percent: answer.cost_reduction_percent };
}

/** A field of a form that was left blank arrives as "". */
function form<Body extends z.ZodType>(body: Body) {
  const filled = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ""));
  return z.preprocess((sent) => (isRecord(sent) ? filled(sent) : sent), body);
}

/** A flow has no step in which to create an agent, so an unknown id is only a name, with the server's settings. */
async function agentNamed(caller: RestRequest, id: string | undefined): Promise<AgentRecord | undefined> {
  try {
    return await findAgent(caller, id);
  } catch (error) {
    if (id !== undefined && error instanceof HttpError && error.code === "unknown_agent") {
      return { agent_id: id, name: id };
    }
    throw error;
  }
}

export function automationRoutes({ query, discover }: Operations): Route[] {
  const ask = askWith(query);
  const post = { method: "POST", tag: "automation" } as const;
  return [
    defineRoute({
      ...post,
      id: "n8nQuery",
      path: "/n8n/query",
      summary: "Get cited context, in n8n's fields",
      body: form(agentBody(query)),
      reply: counted.extend({ cost_reduction: reduction, cost_saved: z.number() }),
      example: { body: { text: QUESTION, intent: "retrieve" } },
      async handler({ body: { agent_id, args }, ...caller }) {
        const answer = await ask(caller, await agentNamed(caller, agent_id), args);
        return { ...countedIn(answer), cost_reduction: answer.cost_reduction_percent, cost_saved: answer.cost_saved };
      },
    }),
    defineRoute({
      ...post,
      id: "n8nDiscover",
      path: "/n8n/discover",
      summary: "Find the sources for a topic",
      body: form(agentBody(discover)),
      reply: discoverOutput.omit({ status: true }).extend({ success: z.boolean() }),
      example: { body: { context: "refund policy" } },
      async handler({ body: { agent_id, args }, ...caller }) {
        const result = await callOperation(caller, discover, args, await agentNamed(caller, agent_id));
        const { status, ...reply } = replyOf(discoverOutput, result);
        return { success: true, ...reply };
      },
    }),
    defineRoute({
      ...post,
      id: "powerAutomateQuery",
      path: "/power-automate/query",
      summary: "Get cited context",
      body: form(z.object({ text, agentId: agent, maxTokens })),
      reply: found.extend({
        queryId: z.string(),
        baselineTokens: baseline,
        optimizedTokens: optimized,
        costReduction: reduction,
        executionTimeMs: z.number(),
      }),
      example: { body: { text: QUESTION, agentId: "flow" } },
      async handler({ body, ...caller }) {
        const args = { text: body.text, max_tokens: body.maxTokens };
        const answer = await ask(caller, await agentNamed(caller, body.agentId), args);
        return {
          ...foundIn(answer),
          queryId: answer.query_id,
          baselineTokens: answer.baseline_tokens,
          optimizedTokens: answer.optimized_tokens,
          costReduction: answer.cost_reduction_percent,
          executionTimeMs: answer.execution_time_ms,
        };
      },
    }),
    defineRoute({
      ...post,
      id: "rpaQuery",
      path: "/rpa/query",
      summary: "Get cited context for a robot",
      body: form(z.object({ query_text: text, agent_id: agent, max_tokens: maxTokens })),
      reply: rpaAnswer,
      example: { body: { query_text: QUESTION, agent_id: "robot" } },
      async handler({ body: { query_text, agent_id, max_tokens }, ...caller }) {
        return forRpa(await ask(caller, await agentNamed(caller, agent_id), { text: query_text, max_tokens }));
      },
    }),
    defineRoute({
      ...post,
      id: "rpaQueryBatch",
      path: "/rpa/query/batch",
      summary: "Get cited context for several questions",
      body: form(z.object({ queries: questions, agent_id: agent, max_tokens: maxTokens })),
      reply: z.object({ success: z.boolean(), results: z.array(rpaAnswer), total_queries: z.int() }),
      example: { body: { queries: [QUESTION], agent_id: "robot" } },
      async handler({ body: { queries, agent_id, max_tokens }, ...caller }) {
        const record = await agentNamed(caller, agent_id);
        const results = [];
        for (const each of queries) results.push(forRpa(await ask(caller, record, { text: each, max_tokens })));
        return { success: true, results, total_queries: results.length };
      },
    }),
  ];
}
