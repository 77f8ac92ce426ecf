import * as z from "zod";

export const recentCallSchema = z.object({
  id: z.string(),
  time: z.number(),
  scope: z.string().nullable(),
  agent: z.string(),
  surface: z.string(),
  tool: z.string(),
  duration_ms: z.number(),
  outcome: z.enum(["cut", "whole", "expansion", "error"]),
  /** Null where nothing was counted. */
  baseline_tokens: z.number().nullable(),
  sent_tokens: z.number().nullable(),
  error_code: z.string().optional(),
  question: z.string().optional(),
});
export type RecentCall = z.output<typeof recentCallSchema>;
