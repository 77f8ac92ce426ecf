import type { Orchestrator } from "../orchestrator.ts";
import { RegisteredServers } from "./registered-servers.ts";
import { RetryQueue } from "./retry-queue.ts";

/** What the orchestration tools and the event router of one orchestrator share. */
export interface RoutingState {
  readonly retries: RetryQueue;
  readonly registered: RegisteredServers;
}

/** Creates it on first use. */
export function routingOf(orchestrator: Orchestrator): RoutingState {
  const { layers, port } = orchestrator;
  layers.routing ??= {
    retries: new RetryQueue(orchestrator, port.closed),
    registered: new RegisteredServers(port.servers),
  };
  return layers.routing;
}
