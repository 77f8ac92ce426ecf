import { Agent } from "@pystreammcp/core";
import type { BudgetOptions } from "@pystreammcp/core/internal";
import type { ProjectSettings } from "../config/settings.ts";

/** The budget that the project's agent would fit to, without opening the project. */
export function configuredBudget(settings: ProjectSettings): BudgetOptions {
  return new Agent(settings.agent).budget();
}
