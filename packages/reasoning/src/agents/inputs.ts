import { wholeNumber } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS } from "./limits.ts";

const words = (longest: number) => z.string().trim().min(1).max(longest);
const name = words(200);
const task = words(1_000_000);

// Strict, so that an API key or an address sent here is refused, and never seems to have been used.
export const runInput = z.strictObject({
  agent: name.describe("From pystreammcp_list_agents"),
  task,
  model: name.optional().describe("A configured model, in place of the agent's"),
  provider: name.optional().describe("Use only this provider's configured models"),
  stream: z.boolean().default(false).describe("Send the text as progress while it is written"),
  temperature: z.number().min(0).max(2).optional(),
  maxTokens: wholeNumber(z.int().min(1)).optional().describe("The longest reply of the model"),
  maxSteps: wholeNumber(z.int().min(1).max(200)).optional().describe("Calls of the model. Default 20"),
  agentsDir: words(4096).optional().describe("Another folder of agents, inside the roots"),
  variables: z.record(z.string(), z.string()).optional().describe("Values of the agent's {placeholders}"),
  outputFormat: z.enum(["text", "json", "markdown"]).default("text"),
  verbose: z.boolean().default(false).describe("Also report the tool calls and the usage"),
  timeout: wholeNumber(z.int().min(1).max(LONGEST_TIMEOUT_MS)).default(DEFAULT_TIMEOUT_MS).describe("Milliseconds"),
  retryOnError: z.boolean().default(false).describe("Start again once if the model fails and nothing was changed"),
});

export const createInput = z.object({
  name: name.describe("Letters, digits and hyphens"),
  description: words(10_000).describe("When to use it"),
  systemPrompt: words(200_000),
  category: name.default("custom"),
  tools: z
    .preprocess((given) => (typeof given === "string" ? [given] : given), z.array(z.string().max(2000)).max(200))
    .optional()
    .describe("The only tools that it may call. Default: none"),
  overwrite: z.boolean().default(false).describe("Replace its file if there is one"),
});

export const listAllInput = z.object({
  filterSource: z.enum(["all", "package", "local"]).default("all"),
  format: z.enum(["summary", "detailed", "json"]).default("summary"),
});

export const infoInput = z.object({ name });

export const optimizeInput = z.object({
  agent: name,
  task,
  priority: z.enum(["quality", "balanced", "cost", "speed", "privacy"]).default("balanced"),
  max_cost: z.number().min(0).optional().describe("US dollars for one call. Dearer models are excluded"),
});
