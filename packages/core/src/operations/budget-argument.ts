import { isRecord } from "../records.ts";

/** Whether one of our tools takes `max_tokens`. */
export function takesBudget(inputSchema: unknown): boolean {
  return isRecord(inputSchema) && isRecord(inputSchema.properties) && "max_tokens" in inputSchema.properties;
}

/**
 * The arguments of a tool that `takesBudget`, asking for at most `maxTokens`. The tool then keeps to the budget itself,
 * and a page is not cut a second time. A value that is not a number is left for the tool to refuse.
 */
export function withinBudget<Args>(args: Args, maxTokens: number | undefined): Args {
  if (maxTokens === undefined || !isRecord(args)) return args;
  return Number(args.max_tokens ?? Number.POSITIVE_INFINITY) > maxTokens ? { ...args, max_tokens: maxTokens } : args;
}
