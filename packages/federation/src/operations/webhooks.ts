import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Operation } from "@pystreammcp/core/internal/operations";
import { subscribed, subscriptionInput } from "../events/schemas.ts";
import { type ContextProvider, defineReport } from "./define.ts";

export function webhookOperation(context: ContextProvider): Operation {
  return defineReport(context, {
    name: "register_orchestration_webhook",
    description: "Subscribe a URL to events: servers going down or coming back, health alerts, and your tool calls.",
    annotations: { readOnlyHint: false, destructiveHint: true },
    input: subscriptionInput.omit({ headers: true }),
    output: subscribed,
    async report(input, { orchestrator }, call) {
      const { events } = orchestrator.layers;
      if (!events) throw new PyStreamMCPError("tool_refused", "The host has given its Orchestrator no EventRouter.");
      return events.subscribe(input, call);
    },
  });
}
