import { PyStreamMCPError } from "@pystreammcp/core";
import type { McpClient } from "../client/mcp-client.ts";
import type { ServerConfig } from "../config/server-config.ts";

/** A client that stays open until `release` is called, once. */
export interface Lease {
  client: McpClient;
  release(): void;
}

interface Instance {
  client: McpClient;
  leases: number;
  expiry?: NodeJS.Timeout;
}

/** The copies of an isolated server, one for each scope that has used it lately. */
export class Instances {
  readonly #config: ServerConfig;
  readonly #open: (scope: string) => McpClient;
  readonly #byScope = new Map<string, Instance>();
  readonly #ending = new Set<Promise<void>>();

  constructor(config: ServerConfig, open: (scope: string) => McpClient) {
    this.#config = config;
    this.#open = open;
  }

  lease(scope: string): Lease {
    const instance = this.#byScope.get(scope) ?? this.#add(scope);
    clearTimeout(instance.expiry);
    instance.leases++;
    const release = () => {
      if (--instance.leases > 0) return;
      instance.expiry = setTimeout(() => this.#end(scope), this.#config.instanceIdleMs ?? 600_000).unref();
    };
    return { client: instance.client, release };
  }

  async close(): Promise<void> {
    for (const scope of this.#byScope.keys()) this.#end(scope);
    await Promise.all(this.#ending);
  }

  /** At the cap a newcomer is refused: ending another's copy would lose the state that it is there to keep. */
  #add(scope: string): Instance {
    const { name, maxInstances = 16 } = this.#config;
    if (this.#byScope.size >= maxInstances) {
      const message = `Nothing was sent: all ${maxInstances} copies of server "${name}" are in use (max_instances).`;
      throw new PyStreamMCPError("server_unavailable", message);
    }
    const instance = { client: this.#open(scope), leases: 0 };
    this.#byScope.set(scope, instance);
    return instance;
  }

  #end(scope: string): void {
    const instance = this.#byScope.get(scope);
    if (!instance) return;
    this.#byScope.delete(scope);
    clearTimeout(instance.expiry);
    const forget = () => void this.#ending.delete(ending);
    const ending: Promise<void> = instance.client.close().then(forget, forget);
    this.#ending.add(ending);
  }
}
