import { GOALS } from "@pystreammcp/core/internal";
import { numeric, text } from "@pystreammcp/federation/internal/config";
import * as z from "zod";

const amount = (description: string) => numeric(z.number().min(0)).optional().describe(description);

export const sourceFigureKeys = {
  price: amount("What one search costs, in US dollars. Default 0"),
  staleness_ms: amount("How far its data may lag behind the truth. Default 0"),
};

const figures = z.strictObject({
  ...sourceFigureKeys,
  latency_ms: amount("How long a call is expected to take, until that is measured"),
  tokens: amount("How large a result is expected to be, until that is measured"),
});

const gates = z.strictObject({
  min_confidence: numeric(z.number().min(0).max(1))
    .optional()
    .describe("The least share of the question's key words that one paragraph must hold"),
  max_staleness_ms: amount("The oldest that an answer may be"),
  max_latency_ms: amount("The longest that fetching may take"),
  strict: z.boolean().optional().describe("Whether a gate that fails is an error, not a warning. Default false"),
});

export const plannerSchema = z.strictObject({
  goal: z.enum(GOALS).optional().describe('What counts most in choosing remote sources. Default "balanced"'),
  max_cost: amount("US dollars that one question may spend. Default: no limit"),
  max_latency_ms: numeric(z.number().min(1)).optional().describe("How long one question may fetch. Default: no limit"),
  max_fetched_tokens: amount("Tokens that one question may fetch, before cutting. Default: no limit"),
  max_staleness_ms: amount("The oldest data that may be used. Default: no limit"),
  gates: gates.optional().describe("Checks on what was fetched. Default: none"),
  figures: z.record(text, figures).optional().describe("Prices and expectations, by the name of a tool or a server"),
});
