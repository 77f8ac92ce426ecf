import { PyStreamMCPError } from "@pystreammcp/core";
import { requireInteger } from "@pystreammcp/core/internal";
import { isReadOnly } from "./access.ts";
import type { Catalogue, Listed } from "./catalogue.ts";
import type { ResultCache, Slot } from "./result-cache.ts";
import type { Servers } from "./servers.ts";

/** One server, or one tool by its full name. With neither, everything. */
export interface CacheTarget {
  server?: string | undefined;
  tool?: string | undefined;
}

export interface CacheStats {
  /** Whether any listed tool of the target is cached. */
  enabled: boolean;
  entries: number;
  hits: number;
  misses: number;
}

export interface CacheControl {
  /** Only read-only tools are ever cached. `ttlMs` defaults to the tool's `cacheTtlMs`, or else a minute. */
  enable(options?: CacheTarget & { ttlMs?: number | undefined }): void;
  /** Also overrides the config, and drops what was kept. */
  disable(target?: CacheTarget): void;
  /** Returns how many results were dropped. With a `scope`, only that scope's. */
  clear(target?: CacheTarget & { scope?: string | undefined }): number;
  stats(target?: CacheTarget): CacheStats;
}

const DEFAULT_TTL_MS = 60_000;

type Rule = CacheTarget & { isOn: boolean; ttlMs?: number | undefined };

/** Which tools are cached, and for how long. The latest rule that covers a tool wins over its config. */
export class CacheRules implements CacheControl {
  readonly #results: ResultCache;
  readonly #servers: Servers;
  readonly #catalogue: Catalogue;
  readonly #counts = new Map<string, { tool: Slot["tool"]; hits: number; misses: number }>();
  #rules: Rule[] = [];

  constructor(results: ResultCache, servers: Servers, catalogue: Catalogue) {
    this.#results = results;
    this.#servers = servers;
    this.#catalogue = catalogue;
  }

  enable({ ttlMs, ...target }: CacheTarget & { ttlMs?: number | undefined } = {}): void {
    if (ttlMs !== undefined) requireInteger("ttlMs", ttlMs, 1);
    const listed = target.tool === undefined ? undefined : this.#catalogue.peek(target.tool);
    if (listed && !isReadOnly(listed.tool)) {
      throw new PyStreamMCPError("tool_refused", `${target.tool} is not marked read-only, so it cannot be cached.`);
    }
    this.#add({ ...target, isOn: true, ttlMs });
  }

  disable(target: CacheTarget = {}): void {
    this.#add({ ...target, isOn: false });
  }

  clear({ scope, ...target }: CacheTarget & { scope?: string | undefined } = {}): number {
    this.#check(target);
    return this.#results.drop((slot) => covers(target, slot) && (scope === undefined || slot.scope === scope));
  }

  stats(target: CacheTarget = {}): CacheStats {
    this.#check(target);
    const counts = [...this.#counts.values()].filter((count) => covers(target, count));
    return {
      enabled: this.#catalogue.entries.some((listed) => covers(target, listed) && this.ttlOf(listed) > 0),
      entries: this.#results.count((slot) => covers(target, slot)),
      hits: counts.reduce((sum, { hits }) => sum + hits, 0),
      misses: counts.reduce((sum, { misses }) => sum + misses, 0),
    };
  }

  /** 0 for a tool that is not cached. */
  ttlOf(listed: Listed): number {
    if (!isReadOnly(listed.tool)) return 0;
    const rule = this.#rules.findLast((rule) => covers(rule, listed));
    if (!rule) return listed.settings.cacheTtlMs ?? 0;
    return rule.isOn ? (rule.ttlMs ?? (listed.settings.cacheTtlMs || DEFAULT_TTL_MS)) : 0;
  }

  count(tool: Slot["tool"], isHit: boolean): void {
    const count = this.#counts.get(tool.name) ?? { tool, hits: 0, misses: 0 };
    count[isHit ? "hits" : "misses"]++;
    this.#counts.set(tool.name, count);
  }

  #add(rule: Rule): void {
    // What was kept under the old rule could outlast the new one's time to live.
    this.clear(rule);
    this.#rules = [...this.#rules.filter(({ server, tool }) => server !== rule.server || tool !== rule.tool), rule];
  }

  #check({ server, tool }: CacheTarget): void {
    if (server !== undefined) this.#servers.named(server);
    if (tool !== undefined && !this.#catalogue.couldHave(tool)) {
      throw new PyStreamMCPError("unknown_tool", `Unknown tool "${tool}".`);
    }
  }
}

function covers(target: CacheTarget, { tool }: Pick<Slot, "tool">): boolean {
  return (target.server ?? tool.server) === tool.server && (target.tool ?? tool.name) === tool.name;
}
