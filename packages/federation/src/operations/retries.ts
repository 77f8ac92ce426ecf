import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { toolArguments } from "@pystreammcp/core/internal/calls";
import { defineOperation, type Operation } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { routingOf } from "../routing/state.ts";
import { name, whole } from "../wire/fields.ts";
import { argumentsInput, errorOutput, errorToWire, fitInput, guard, replyAround } from "../wire/results.ts";
import { type ContextProvider, defineReport, READ_ONLY } from "./define.ts";

const RATE_LIMIT_DELAY_MS = 5000;

export function retryOperations(context: ContextProvider): Operation[] {
  return [
    defineReport(context, {
      name: "error_recovery_retry",
      description: "Retry a failed read-only or idempotent tool call in the background. See get_retry_result.",
      annotations: { readOnlyHint: false, destructiveHint: true },
      input: z.object({
        failed_query: name.describe("The name of the tool that failed"),
        params: argumentsInput,
        error_type: z.enum(["timeout", "not_found", "permission", "rate_limit", "incompatible"]),
        retry_strategy: z.enum(["exponential_backoff", "immediate", "fallback_project"]).default("exponential_backoff"),
        max_retries: whole(1, 10).default(3),
      }),
      output: z.object({ status: z.literal("queued_for_retry"), retry_id: z.string(), queue_size: z.number() }),
      async report({ failed_query, params, error_type, retry_strategy, max_retries }, { orchestrator, agent }, call) {
        const elsewhere = retry_strategy === "fallback_project";
        if (!elsewhere && (error_type === "permission" || error_type === "incompatible")) {
          const message = `Repeating a call does not cure error_type ${error_type}. Use retry_strategy fallback_project.`;
          throw new PyStreamMCPError("tool_refused", message);
        }
        const isLimited = error_type === "rate_limit" && !elsewhere;
        const { id } = await routingOf(orchestrator).retries.add(failed_query, toolArguments(params), {
          ...call,
          elsewhere,
          maxRetries: max_retries,
          delayMs: isLimited ? RATE_LIMIT_DELAY_MS : retry_strategy === "immediate" ? 0 : undefined,
          rediscover: error_type === "not_found",
          authorize: guard(agent, call),
        });
        const queue_size = routingOf(orchestrator).retries.pending(call).length;
        return { status: "queued_for_retry" as const, retry_id: id, queue_size };
      },
    }),

    defineOperation({
      name: "get_retry_result",
      description: "Read the outcome of a queued retry.",
      annotations: READ_ONLY,
      input: z.object({
        retry_id: name,
        wait_ms: whole(0, 60_000).default(5000).describe("How long to wait for it to end"),
        ...fitInput,
      }),
      output: z.object({
        status: z.enum(["pending", "succeeded", "failed"]),
        tool: z.string(),
        attempts: z.number(),
        result: z.string().optional(),
        ...errorOutput.partial().shape,
      }),
      async handler({ retry_id, wait_ms, ...fit }, call) {
        const { orchestrator, agent } = await context();
        const retry = await routingOf(orchestrator).retries.get(retry_id, { ...call, waitMs: wait_ms });
        if (!retry) throw new PyStreamMCPError("invalid_argument", `Retry "${retry_id}" is unknown or has expired.`);
        const { status, attempts, answer, error } = retry;
        const why = error === undefined ? undefined : await errorToWire(agent, error);
        const write = (result?: string) => ({
          status,
          tool: answer?.tool.name ?? retry.tool,
          attempts,
          ...why,
          result,
        });
        return replyAround(agent, answer && { ...answer, arguments: retry.arguments }, write, fit, call);
      },
    }),
  ];
}
