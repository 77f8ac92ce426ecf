import type { Agent, ToolProvider } from "@pystreammcp/core";
import type { Operation } from "@pystreammcp/core/internal/operations";
import type { Orchestrator } from "@pystreammcp/federation";

/** What stands behind a gateway. */
export interface Backend {
  agent: Agent;
  /** Everything that can be called. */
  tools: ToolProvider;
  /** The operation behind one of our further tools. */
  furtherOperation?(name: string): Promise<Operation | undefined>;
  /** Where the upstream ones among `tools` come from, with prompts and resources. */
  orchestrator?: Orchestrator | undefined;
}

/** A value that is loaded on first use. Waiting for `loaded` does not start that. */
export class Lazy<Value> {
  readonly loaded: Promise<Value>;
  #start: (() => void) | undefined;

  constructor(load: () => Promise<Value>) {
    this.loaded = new Promise((resolve) => {
      this.#start = () => resolve(load());
    });
  }

  get started(): boolean {
    return this.#start === undefined;
  }

  readonly get = (): Promise<Value> => {
    this.#start?.();
    this.#start = undefined;
    return this.loaded;
  };
}
