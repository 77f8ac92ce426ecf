import type { Agent, SharedStore, ToolDefinition } from "@pystreammcp/core";
import { resolveBudget } from "@pystreammcp/core/internal";
import { hashText } from "@pystreammcp/core/internal/store";
import { DAY_MS, usageKey } from "./keys.ts";

/** The count is remembered, so that a gateway whose results are all small need not load a tokenizer each time. */
export async function definitionTokens(store: SharedStore, agent: Agent, tools: readonly ToolDefinition[]) {
  if (tools.length === 0) return 0;
  const text = JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  const budget = agent.budget();
  const key = usageKey("everyone", `definitions:${await hashText(`${budget.tokenizer}${text}`)}`);
  // Two processes may both add their count.
  const [{ tokens = 0, times = 0 } = {}] = await store.readTallies([key]);
  if (times > 0) return tokens / times;
  const counted = (await resolveBudget(budget)).count(text);
  await store.addTallies([{ key, amounts: { tokens: counted, times: 1 }, ttlMs: 30 * DAY_MS }]);
  return counted;
}
