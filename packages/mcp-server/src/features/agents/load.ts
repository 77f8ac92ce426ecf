import { importOptional } from "../../support/optional-package.ts";

const PACKAGE = "@pystreammcp/reasoning";

/** The seven tools' definitions. What they need to run loads with the first call. */
export function loadAgentOperations() {
  return importOptional(PACKAGE, "An agent", () => import("@pystreammcp/reasoning/internal/agents"));
}

export function loadServedPrompts() {
  return importOptional(PACKAGE, "Serving prompts", () => import("@pystreammcp/reasoning/internal/prompts"));
}
