import type { SharedStore } from "@pystreammcp/core";
import type { Orchestrator } from "../orchestrator.ts";

/** How long the work of a process that was killed stays locked. */
export const LEASE_MS = 5000;

/** What the parts of an `EventRouter` share. */
export interface EventContext {
  orchestrator: Orchestrator;
  store: SharedStore;
  /** Starts every key of this router. It is also the `source` of the events that it delivers. */
  prefix: string;
  allowedHosts: readonly string[];
  log(line: string): void;
}

/** Runs tasks one after another. One that fails does not stop the next. */
export function inTurn() {
  let last: Promise<unknown> = Promise.resolve();
  return <Value>(task: () => Promise<Value>): Promise<Value> => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
