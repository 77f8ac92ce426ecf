import { PyStreamMCPError } from "@pystreammcp/core";
import type { ServerConfig } from "../config/server-config.ts";
import { Upstream, type UpstreamOptions } from "./upstream.ts";

/** The servers of one orchestrator, in the order in which they were added. */
export class Servers {
  readonly #byName = new Map<string, Upstream>();
  #allowlist: readonly string[];
  readonly #options: UpstreamOptions;

  constructor(allowlist: readonly string[], options: UpstreamOptions) {
    this.#allowlist = [...allowlist];
    this.#options = options;
  }

  get all(): Upstream[] {
    return [...this.#byName.values()];
  }

  setAllowlist(names: readonly string[]): void {
    this.#allowlist = [...names];
  }

  permits(name: string): boolean {
    return this.#allowlist.length === 0 || this.#allowlist.includes(name);
  }

  add(config: ServerConfig): Upstream {
    const { name } = config;
    if (typeof name !== "string" || name.trim() === "") {
      throw new PyStreamMCPError("invalid_config", "A server needs a name.");
    }
    if (!this.permits(name)) throw new PyStreamMCPError("invalid_config", `Server "${name}" is not in the allowlist.`);
    if (this.#byName.has(name)) throw new PyStreamMCPError("invalid_config", `Two servers are named "${name}".`);
    const upstream = new Upstream(config, this.#options);
    this.#byName.set(name, upstream);
    return upstream;
  }

  remove(name: string): Upstream {
    const upstream = this.named(name);
    this.#byName.delete(name);
    return upstream;
  }

  /** Without the entries of servers that the scope may not use. */
  openTo<Entry extends { server: string }>(scope: string | undefined, entries: Entry[]): Entry[] {
    const closed = new Set(this.all.filter((upstream) => !upstream.isOpenTo(scope)).map(({ name }) => name));
    return entries.filter(({ server }) => !closed.has(server));
  }

  named(name: string): Upstream {
    const upstream = this.#byName.get(name);
    if (upstream) return upstream;
    const known = this.#byName.size > 0 ? `Servers: ${[...this.#byName.keys()].join(", ")}.` : "There are no servers.";
    throw new PyStreamMCPError("unknown_server", `Unknown server "${name}". ${known}`);
  }
}
