import type { Store } from "@pystreammcp/core";
import { untilAborted } from "@pystreammcp/core/internal";
import { failure } from "@pystreammcp/core/internal/calls";
import { Context } from "@temporalio/activity";
import { ApplicationFailure } from "@temporalio/common";
import { find, save, toPayload } from "../payloads.ts";
import { isErrorCode, RETRYABLE } from "../retryable.ts";
import type { Payload } from "../types.ts";

/** Its `type` is the error's code. The cause stays behind: it may hold secrets, and history is kept. */
export function toFailure(error: unknown): ApplicationFailure {
  if (error instanceof ApplicationFailure) return error;
  const { code, error_type, message } = failure(error).data;
  const type = String(code ?? error_type);
  return ApplicationFailure.create({
    type,
    message: String(message),
    nonRetryable: isErrorCode(type) && !RETRYABLE[type],
  });
}

/** Runs one try of an activity: it heartbeats, stops when cancelled, and fails in Temporal's terms. */
export async function attempt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const context = Context.current();
  const signal = context.cancellationSignal;
  const beat = setInterval(() => context.heartbeat(), Math.min(1000, (context.info.heartbeatTimeoutMs || 4000) / 4));
  try {
    return await untilAborted(signal, () => work(signal));
  } catch (error) {
    signal.throwIfAborted();
    throw toFailure(error);
  } finally {
    clearInterval(beat);
  }
}

/** The same for every try of the running activity, and for no other activity. */
export function activityName(): string {
  const { info } = Context.current();
  return `activity:${info.workflowExecution?.runId ?? info.activityRunId}:${info.activityId}`;
}

/** A worker may die between finishing and telling Temporal, so the next try looks for the result first. */
export async function finishOnce<Result>(store: Store, work: () => Promise<Result>): Promise<Payload<Result>> {
  const { info, log } = Context.current();
  const name = activityName();
  const finished = info.attempt > 1 ? await find<Payload<Result>>(store, name) : undefined;
  if (finished !== undefined) return finished;
  const payload = await toPayload(store, await work());
  // Failing here would cause the very repeat that the copy is meant to save.
  await save(store, name, payload).catch(() => log.warn("The result could not be kept for a retry."));
  return payload;
}
