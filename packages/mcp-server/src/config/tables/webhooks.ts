import { milliseconds, numeric, text } from "@pystreammcp/federation/internal/config";
import * as z from "zod";

const upTo = (most: number) => numeric(z.int().min(1).max(most)).optional();

export const webhooksSchema = z.strictObject({
  secret: text.optional().describe("Signs the events that are sent to the server. Default: PYSTREAMMCP_WEBHOOK_SECRET"),
  max_attempts: upTo(1000).describe("Tries at delivering one event. Default 12"),
  first_delay_ms: milliseconds.optional().describe("The wait before the second try. It then doubles. Default 1000"),
  max_pending: upTo(10_000).describe("Events that may wait for one webhook. Default 1000"),
});

export function deliveryOf({ max_attempts, first_delay_ms, max_pending }: z.output<typeof webhooksSchema> = {}) {
  return { maxAttempts: max_attempts, firstDelayMs: first_delay_ms, maxPending: max_pending };
}
