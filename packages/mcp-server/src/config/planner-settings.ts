import type { AgentOptions, Figures } from "@pystreammcp/core";
import { overlay, priorOf } from "@pystreammcp/core/internal/planning";
import type { Config } from "./schema.ts";

/** The planner's part of an agent's options. The config's figures go before those of the `catalog`. */
export function plannerSettings(
  config: Config,
  catalog: AgentOptions["priors"] = {},
): Pick<AgentOptions, "goal" | "limits" | "gates" | "priors"> {
  const { planner = {}, sources = {} } = config;
  const { gates = {} } = planner;
  const configured = Object.entries(planner.figures ?? {}).map(([name, given]): [string, Figures] => {
    const { price, staleness_ms: stalenessMs, latency_ms: latencyMs, tokens } = given;
    return [name, overlay({ price, stalenessMs, latencyMs, tokens })];
  });
  const named = Object.fromEntries(configured);
  // A tool costs what its server does, and a source what its tool or server does, unless it says otherwise.
  const servers = [...new Set([...Object.keys(config.mcpServers ?? {}), ...Object.keys(named)])].sort();
  const priors = Object.keys({ ...catalog, ...named, ...sources }).map((name): [string, Figures] => {
    const source = Object.hasOwn(sources, name) ? sources[name] : undefined;
    const tool = source ? (source.tool ?? "") : name;
    const lineage = [...servers.filter((server) => tool.startsWith(`${server}_`)), source?.server ?? "", tool, name];
    const own = { price: source?.price, stalenessMs: source?.staleness_ms };
    const listed = source ? priorOf(catalog, ...lineage) : priorOf(catalog, name);
    return [name, overlay(listed, priorOf(named, ...lineage), own)];
  });
  return {
    goal: planner.goal,
    limits: {
      maxCost: planner.max_cost,
      maxLatencyMs: planner.max_latency_ms,
      maxFetchedTokens: planner.max_fetched_tokens,
      maxStalenessMs: planner.max_staleness_ms,
    },
    gates: {
      minConfidence: gates.min_confidence,
      maxStalenessMs: gates.max_staleness_ms,
      maxLatencyMs: gates.max_latency_ms,
      strict: gates.strict,
    },
    priors: Object.fromEntries(priors.filter(([, figures]) => Object.keys(figures).length > 0)),
  };
}
