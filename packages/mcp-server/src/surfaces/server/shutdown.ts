import { setImmediate as nextTurn } from "node:timers/promises";
import { drainMs } from "../../config/tables/observability.ts";
import { type InFlight, settlesWithin } from "../../support/in-flight.ts";
import type { Service } from "../http/service.ts";

const waits = new WeakMap<Service, () => void>();

/** Waits for the requests that were accepted and for their calls, until the deadline. */
export async function finishCalls(service: Service, requests: InFlight, calls: InFlight): Promise<void> {
  const ms = drainMs(service.settings.config.operations);
  service.log("info", "shutting down", { calls_in_flight: calls.size, drain_ms: ms });
  const finished = async () => {
    await requests.finished();
    // A streamed reply starts its calls after its headers, and is written after they end.
    do {
      await calls.finished();
      await nextTurn();
    } while (calls.size > 0);
  };
  const hurried = new Promise<void>((resolve) => waits.set(service, resolve));
  await settlesWithin(ms, Promise.race([finished(), hurried]));
  if (calls.size > 0) service.log("warn", "calls cut off by the shutdown", { calls_in_flight: calls.size });
}

/** Ends that wait now. The rest of the shutdown still flushes usage and ends the servers. */
export function stopWaiting(service: Service): void {
  waits.get(service)?.();
}
