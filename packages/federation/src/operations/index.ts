import type { Operation } from "@pystreammcp/core/internal/operations";
import { cacheOperation } from "./cache.ts";
import type { ContextProvider } from "./define.ts";
import { discoveryOperations } from "./discovery.ts";
import { federatedOperations } from "./federated.ts";
import { metricsOperations } from "./metrics.ts";
import { planningOperations } from "./planning.ts";
import { retryOperations } from "./retries.ts";
import { routingOperations } from "./routing.ts";
import { serverOperations } from "./servers.ts";
import { webhookOperation } from "./webhooks.ts";
import { workflowOperation } from "./workflow.ts";

/** The orchestration tools. Listing them loads no MCP client: `context` is asked for only when one runs. */
export function orchestrationOperations(context: ContextProvider): Operation[] {
  return [
    ...discoveryOperations(context),
    ...routingOperations(context),
    workflowOperation(context),
    ...federatedOperations(context),
    ...retryOperations(context),
    ...serverOperations(context),
    webhookOperation(context),
    ...metricsOperations(context),
    cacheOperation(context),
    ...planningOperations(context),
  ];
}
