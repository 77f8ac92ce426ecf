import { isRecord } from "@pystreammcp/core/internal";
import { warningsToWire } from "@pystreammcp/core/internal/calls";
import {
  planToWire,
  type QueryCall,
  queryOutput,
  question,
  selectionFields,
  withoutNulls,
} from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { errorReply } from "../http/errors.ts";
import type { AgentRecord } from "./agent-records.ts";
import {
  agentBody,
  callOperation,
  chosenAgent,
  costOf,
  queryIdFor,
  type RestRequest,
  replyOf,
  requireAgent,
  withBudget,
} from "./calls.ts";
import { eventStream } from "./event-stream.ts";
import type { Operations } from "./operations.ts";
import { defineRoute, type Route, success } from "./route.ts";

const MOST_IN_A_BATCH = 100;
const TARGET_REDUCTION_PERCENT = 60;
const QUESTION = "Who approves a large refund?";

const answer = queryOutput.extend({
  query_text: z.string(),
  cost_saved: z.number(),
  meets_target: z.boolean().describe(`Whether the reduction is ${TARGET_REDUCTION_PERCENT}% or more`),
});

export const questions = z.array(question).max(MOST_IN_A_BATCH);

const batchItem = z.object({ text: question, ...selectionFields });
const questionOrItem = z.preprocess(
  (input, context) => {
    // Clients of the Python product know this fault as `string_type`.
    if (typeof input !== "string" && !isRecord(input))
      context.addIssue({ code: "invalid_type", expected: "string", input });
    return withoutNulls(input);
  },
  z.union([question, batchItem], { error: "Must be a question, or { text, sources, filter, history }" }),
);

const batchReply = z.object({
  ...success.shape,
  results: z.array(answer.extend({ query: z.string() })),
  total_queries: z.number(),
  queries_processed: z.number(),
  total_cost_saved: z.number(),
});

const event = z.union([
  z.object({ type: z.literal("plan"), plan: queryOutput.shape.plan }),
  z.object({
    type: z.literal("source"),
    source: z.string(),
    status: z.string(),
    documents: z.number(),
    warnings: queryOutput.shape.warnings,
  }),
  answer.extend({ type: z.literal("result") }),
  errorReply.extend({ type: z.literal("error") }),
]);

export type Answer = z.output<typeof answer>;

/** Runs a query as an agent or, without one, with the server's settings. */
export function askWith(query: Operations["query"]) {
  return async (
    caller: RestRequest,
    agent: AgentRecord | undefined,
    args: Record<string, unknown>,
    onStep?: QueryCall["onStep"],
  ): Promise<Answer> => {
    const strategy = agent?.optimization_strategy;
    // The strategy is among the arguments too, so that the answer cache keeps agents that differ in it apart.
    const all = { ...withBudget(args, agent), strategy };
    const reply = replyOf(queryOutput, await callOperation(caller, query, all, agent, { strategy, onStep }));
    const payer = agent?.agent_id ?? caller.client.name;
    return {
      ...reply,
      query_id: queryIdFor(caller, agent, reply.query_id),
      query_text: reply.text,
      cost_saved: costOf(caller, payer, reply.baseline_tokens - reply.optimized_tokens),
      meets_target: reply.cost_reduction_percent >= TARGET_REDUCTION_PERCENT,
    };
  };
}

export function queryRoutes({ query }: Operations): Route[] {
  const ask = askWith(query);

  /** One at a time: each counts against the limits, and one batch takes no more of the server than one caller. */
  async function askAll(
    caller: RestRequest,
    id: string | undefined,
    items: z.output<typeof batchItem>[],
  ): Promise<z.output<typeof batchReply>> {
    const agent = await requireAgent(caller, id);
    const results = [];
    for (const item of items) results.push({ ...(await ask(caller, agent, item)), query: item.text });
    const saved = results.reduce((sum, result) => sum + result.baseline_tokens - result.optimized_tokens, 0);
    const counts = { total_queries: results.length, queries_processed: results.length };
    return { ...success.fields, results, ...counts, total_cost_saved: costOf(caller, agent.agent_id, saved) };
  }

  const one = {
    method: "POST",
    tag: "queries",
    body: agentBody(query),
    example: { body: { text: QUESTION, agent_id: "support", max_tokens: 500 } },
  } as const;
  return [
    defineRoute({
      ...one,
      id: "query",
      path: "/query",
      summary: "The passages that answer a question, cited",
      reply: answer,
      async handler({ body: { agent_id, args }, ...caller }) {
        return ask(caller, await requireAgent(caller, agent_id), args);
      },
    }),
    defineRoute({
      ...one,
      id: "streamQuery",
      path: "/query/stream",
      summary: "A query as events: the plan, each source as it answers, and the result",
      reply: event,
      streams: true,
      async handler({ body: { agent_id, args }, ...caller }) {
        const agent = await requireAgent(caller, agent_id);
        return eventStream<z.output<typeof event>>(caller, async (send, signal) => {
          const result = await ask({ ...caller, signal }, agent, args, (step) =>
            step.type === "plan"
              ? send({ type: "plan", plan: planToWire(step.plan) })
              : send({ ...step, warnings: warningsToWire(step.warnings) }),
          );
          send({ type: "result", ...result });
        });
      },
    }),
    defineRoute({
      id: "queryBatch",
      method: "POST",
      path: "/query/batch",
      summary: "Several queries, given as a bare array",
      tag: "queries",
      query: z.object(chosenAgent),
      body: z.array(questionOrItem).max(MOST_IN_A_BATCH),
      reply: batchReply,
      example: { query: { agent_id: "support" }, body: [QUESTION] },
      handler: ({ body, ...request }) =>
        askAll(
          request,
          request.query.agent_id,
          body.map((item) => (typeof item === "string" ? { text: item } : item)),
        ),
    }),
    defineRoute({
      id: "batchQuery",
      method: "POST",
      path: "/batch-query",
      summary: "Several queries, given with their agent",
      tag: "queries",
      invalidStatus: 400,
      body: z.object({ agent_id: chosenAgent.agent_id.unwrap(), queries: questions, ...selectionFields }),
      reply: batchReply,
      example: { body: { agent_id: "support", queries: [QUESTION] } },
      handler: ({ body: { agent_id, queries, ...selection }, ...caller }) =>
        askAll(
          caller,
          agent_id,
          queries.map((text) => ({ text, ...selection })),
        ),
    }),
  ];
}
