import type { Goal, QueryOptions } from "@pystreammcp/core";
import { GOALS } from "@pystreammcp/core/internal";
import { InvalidArgumentError, Option } from "commander";

export interface PlannerFlags {
  explain?: boolean;
  goal?: Goal;
  maxCost?: number;
  maxLatencyMs?: number;
  maxFetchedTokens?: number;
  maxStalenessMs?: number;
  minConfidence?: number;
  strict?: boolean;
}

function numberOption(flags: string, description: string, least = 0, most = Infinity): Option {
  return new Option(flags, description).argParser((value) => {
    const number = /^\d*\.?\d+$/.test(value) ? Number(value) : Number.NaN;
    if (Number.isFinite(number) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(`It must be a number from ${least}${most < Infinity ? ` to ${most}` : ""}.`);
  });
}

export function plannerOptions(): Option[] {
  return [
    new Option("--explain", "also print the plan, with estimates beside actuals"),
    new Option("--goal <goal>", "what counts most in choosing sources; balanced by default").choices(GOALS),
    numberOption("--max-cost <dollars>", "the most to spend on sources"),
    numberOption("--max-latency-ms <n>", "the longest to wait for sources", 1),
    numberOption("--max-fetched-tokens <n>", "stop fetching at this many tokens"),
    numberOption("--max-staleness-ms <n>", "the oldest data to use"),
    numberOption("--min-confidence <0-1>", "warn if less of the question is covered", 0, 1),
    new Option("--strict", "fail, rather than warn, at a quality gate"),
  ];
}

export function plannerQueryOptions(flags: PlannerFlags): QueryOptions {
  const { goal, maxCost, maxLatencyMs, maxFetchedTokens, maxStalenessMs, minConfidence, strict } = flags;
  return {
    goal,
    limits: { maxCost, maxLatencyMs, maxFetchedTokens, maxStalenessMs },
    gates: { minConfidence, strict },
  };
}
