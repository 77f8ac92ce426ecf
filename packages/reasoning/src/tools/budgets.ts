import type { SharedStore } from "@pystreammcp/core";
import { PyStreamMCPError, requireInteger } from "@pystreammcp/core/internal";
import { matchesPattern } from "@pystreammcp/core/internal/calls";
import { scopedKey } from "@pystreammcp/core/internal/store";
import type { PromptBudget } from "../prompts/prompt.ts";

const HOUR_MS = 3_600_000;
const DEFAULTS = { hourlyLimit: 100, dailyLimit: 1000 };

interface BudgetSettings {
  store: () => SharedStore;
  scope: string | undefined;
  /** The prompt's name. Each prompt counts for itself, and every tool of one has a budget. */
  owner: string | undefined;
  budget: Readonly<Record<string, PromptBudget>>;
}

/** Gives a function that counts one call of a tool, or throws `quota_exceeded`. */
export function toolBudgets({ store, scope, owner, budget }: BudgetSettings): (tool: string) => Promise<void> {
  const entries = Object.entries(budget);
  for (const [tool, { hourlyLimit = 0, dailyLimit = 0 }] of entries) {
    requireInteger(`The hourlyLimit of ${tool}`, hourlyLimit, 0);
    requireInteger(`The dailyLimit of ${tool}`, dailyLimit, 0);
  }
  return async (tool) => {
    const [, own] =
      entries.find(([name]) => name === tool) ?? entries.find(([name]) => matchesPattern(name, tool)) ?? [];
    if (!own && owner === undefined) return;
    const windowOf = (period: string, limit: number, windowMs: number) => {
      const key = scopedKey(scope, `tool-budget:${JSON.stringify([owner ?? null, tool, period])}`);
      return { key, period, limit, windowMs };
    };
    const hour = windowOf("hourly", own?.hourlyLimit ?? DEFAULTS.hourlyLimit, HOUR_MS);
    const day = windowOf("daily", own?.dailyLimit ?? DEFAULTS.dailyLimit, 24 * HOUR_MS);
    // When the day is spent it is asked first, so that refused calls do not fill the hour.
    const { used } = await store().admit(day.key, { limit: day.limit, windowMs: day.windowMs, amount: 0 });
    for (const { key, period, limit, windowMs } of used >= day.limit ? [day, hour] : [hour, day]) {
      if ((await store().admit(key, { limit, windowMs })).admitted) continue;
      throw new PyStreamMCPError("quota_exceeded", `${tool} has used its ${period} budget of ${limit} calls.`);
    }
  };
}
