import { PyStreamMCPError } from "../errors.ts";
import type { ToolCallOptions } from "../tools/provider.ts";
import { failure } from "./failures.ts";
import type { Outcome } from "./outcome.ts";

export type Run<Call> = (call: Call) => Promise<Outcome>;

/** One step on the path of every call. It refuses by throwing a `PyStreamMCPError`, or by returning an outcome. */
export type Stage<Call> = (call: Call, next: Run<Call>) => Promise<Outcome>;

/** The first stage is the outermost. */
export function chain<Call>(stages: readonly Stage<Call>[], last: Run<Call>): Run<Call> {
  return stages.reduceRight<Run<Call>>((next, stage) => (call) => stage(call, next), last);
}

/** Takes a call through the stages. A refusal on the way is an outcome too; a fault or the caller's abort rejects. */
export async function runCall<Call extends { options: ToolCallOptions }>(
  call: Call,
  stages: readonly Stage<Call>[],
  last: Run<Call>,
): Promise<Outcome> {
  try {
    return await chain(stages, last)(call);
  } catch (error) {
    if (!PyStreamMCPError.isInstance(error) || call.options.signal?.aborted) throw error;
    return failure(error);
  }
}
