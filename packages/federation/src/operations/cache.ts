import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Operation } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { providersOf } from "../routing/providers.ts";
import { name, numeric, rounded } from "../wire/fields.ts";
import { type ContextProvider, defineReport } from "./define.ts";

const STATUS = { enable: "enabled", disable: "disabled", clear: "cleared", stats: "success" } as const;

export function cacheOperation(context: ContextProvider): Operation {
  return defineReport(context, {
    name: "cache_management",
    description: "Enable, disable or clear the cache of read-only tools' results, or get its hit rate.",
    annotations: { readOnlyHint: false, destructiveHint: false },
    input: z.object({
      action: z.enum(["enable", "disable", "clear", "stats"]),
      scope: z.enum(["global", "project", "query"]).default("global").describe("All tools, one server's, or one tool"),
      target: name.optional().describe("The server or the tool"),
      ttl_seconds: numeric(z.number().min(0.001).max(31_536_000)).optional().describe("For enable. Default 60"),
    }),
    output: z.object({
      status: z.enum(STATUS),
      action: z.string(),
      scope: z.string(),
      target: z.string().optional(),
      cache_enabled: z.boolean(),
      entries: z.number(),
      hits: z.number(),
      misses: z.number(),
      hit_rate_percent: z.number(),
      entries_cleared: z.number().optional(),
    }),
    async report({ action, scope, target, ttl_seconds }, { orchestrator }, call) {
      if ((scope === "global") !== (target === undefined)) {
        throw new PyStreamMCPError("invalid_argument", "A target goes with scope project or query, and both need one.");
      }
      const { cache } = orchestrator;
      await orchestrator.list(call);
      const [tool, ...others] = scope === "query" && target ? await providersOf(orchestrator, target, call) : [];
      if (tool && others.length > 0) {
        const names = [tool, ...others].map((each) => each.name).join(", ");
        throw new PyStreamMCPError("invalid_argument", `Several servers offer ${target}. Name one of ${names}.`);
      }
      const chosen = tool ? { tool: tool.name } : { server: target };
      if (action === "enable") cache.enable({ ...chosen, ttlMs: ttl_seconds && Math.ceil(ttl_seconds * 1000) });
      if (action === "disable") cache.disable(chosen);
      const entries_cleared = action === "clear" ? cache.clear({ ...chosen, scope: call.scope }) : undefined;
      const { enabled, entries, hits, misses } = cache.stats(chosen);
      const hit_rate_percent = rounded((100 * hits) / Math.max(1, hits + misses));
      const figures = { cache_enabled: enabled, entries, hits, misses, hit_rate_percent, entries_cleared };
      return { status: STATUS[action], action, scope, target, ...figures };
    },
  });
}
