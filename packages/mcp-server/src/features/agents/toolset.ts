import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Operation } from "@pystreammcp/core/internal/operations";
import { printWarnings } from "../../support/output.ts";
import type { ToolsetContext } from "../toolsets.ts";
import { loadAgentOperations } from "./load.ts";

/** Empty when `reasoning` is not installed, since the other toolsets are loaded along with this one. */
export async function agentsToolset(context: () => Promise<ToolsetContext>): Promise<Operation[]> {
  try {
    return (await loadAgentOperations()).agentOperations(async () => {
      const { agentHost } = await context();
      if (agentHost) return agentHost();
      throw new PyStreamMCPError("invalid_config", "Agents need a [model] in the config.");
    });
  } catch (error) {
    if (!PyStreamMCPError.isInstance(error) || error.code !== "missing_package") throw error;
    // Whoever only reads the definitions has no context to give, and needs no warning.
    context().then(
      ({ agentHost }) => agentHost && printWarnings([error]),
      () => {},
    );
    return [];
  }
}
