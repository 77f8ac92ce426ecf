import { messageOf } from "@pystreammcp/core/internal";
import type { OrchestratorEvents } from "./types.ts";
import type { Upstream } from "./upstream.ts";

type Listeners = { [Event in keyof OrchestratorEvents]: Set<(value: OrchestratorEvents[Event]) => void> };

/** An error thrown by a listener is logged, and does not fail the call. */
export class Events {
  readonly #listeners: Listeners = { change: new Set(), notification: new Set(), call: new Set() };
  readonly log: (line: string) => void;

  constructor(log: (line: string) => void = () => {}) {
    this.log = log;
  }

  on<Event extends keyof OrchestratorEvents>(event: Event, listener: (value: OrchestratorEvents[Event]) => void) {
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  emit<Event extends keyof OrchestratorEvents>(event: Event, value: OrchestratorEvents[Event]): void {
    for (const listener of this.#listeners[event]) {
      try {
        listener(value);
      } catch (error) {
        this.log(`A listener for "${event}" failed: ${messageOf(error)}`);
      }
    }
  }

  /** A server that has come or gone changes the lists that it has a part in. */
  announceLists({ client }: Upstream): void {
    for (const list of ["prompts", "resources"] as const)
      if (client.info?.capabilities[list]) this.emit("change", list);
  }
}
