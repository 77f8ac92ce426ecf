import { numeric } from "@pystreammcp/federation/internal/config";
import * as z from "zod";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogThreshold = (typeof LOG_LEVELS)[number];

export const operationsSchema = z.strictObject({
  log_level: z.enum(LOG_LEVELS).optional().describe('The least that pystreammcp server logs. Default "info"'),
  drain_ms: numeric(z.int().min(0).max(3_600_000))
    .optional()
    .describe("How long a shutdown or a reload lets calls in flight finish. Default 20000"),
});

export function drainMs({ drain_ms = 20_000 }: z.output<typeof operationsSchema> = {}): number {
  return drain_ms;
}
