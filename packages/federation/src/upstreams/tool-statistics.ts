import { type Experience, toolKey } from "@pystreammcp/core/internal/planning";
import type { CallRecord } from "./types.ts";

/** One tool's calls in one minute. */
export interface Period {
  server: string;
  tool: string;
  /** The start of the minute, in milliseconds since the epoch. */
  minute: number;
}

interface Counts {
  /** With those that the cache answered. */
  calls: number;
  cached: number;
  /** Of the calls that went to the server: those that it answered, and those that it answered without an error. */
  answered: number;
  succeeded: number;
  /** Of the calls that went to the server. */
  totalMs: number;
  /** Of the results' text. */
  characters: number;
}

type Tally = Counts & { maxMs: number; lastAt: number };

/** The rates and the mean are absent when no call went to a server. */
export interface Usage extends Tally {
  meanLatencyMs?: number;
  successRate?: number;
  availability?: number;
}

const COUNTS = ["calls", "cached", "answered", "succeeded", "totalMs", "characters"] as const;
export const CHARACTERS_PER_TOKEN = 4;
const MINUTE_MS = 60_000;

/**
 * Records each call twice: in the planner's `Experience`, which ranking and planning use, and in totals by tool and
 * minute, which reports use. The oldest totals are dropped, so memory is bounded.
 */
export class ToolStatistics {
  /** Calls up to this time may have been forgotten. */
  forgottenUntil: number | undefined;
  readonly #periods = new Map<string, Period & Tally>();
  readonly #mostPeriods: number;
  readonly #experience: Experience | undefined;

  constructor(mostPeriods = 20_000, experience?: Experience) {
    this.#experience = experience;
    this.#mostPeriods = mostPeriods;
  }

  record({ server, tool, startedAt, durationMs, outcome, cached, size }: CallRecord): void {
    // These outcomes are the caller's doing, so they do not count against the tool.
    if (outcome === "refused" || outcome === "cancelled") return;
    const call = { succeeded: outcome === "success", latencyMs: durationMs, tokens: size / CHARACTERS_PER_TOKEN };
    if (!cached) this.#experience?.record(toolKey(tool), call);
    const minute = startedAt - (startedAt % MINUTE_MS);
    const key = `${minute} ${tool}`;
    const period = this.#periods.get(key) ?? this.#open(key, { server, tool, minute });
    const ms = cached ? 0 : durationMs;
    add(period, {
      calls: 1,
      cached: Number(cached),
      answered: Number(!cached && outcome !== "server_error"),
      succeeded: Number(!cached && outcome === "success"),
      totalMs: ms,
      characters: size,
      maxMs: ms,
      lastAt: startedAt,
    });
  }

  /** Totals by the group that `groupOf` names, from the minute that holds `since`. */
  summarize(groupOf: (period: Period) => string, since = 0): Map<string, Usage> {
    const groups = new Map<string, Usage>();
    for (const period of this.#periods.values()) {
      if (period.minute + MINUTE_MS <= since) continue;
      const group = groupOf(period);
      groups.set(group, add(groups.get(group) ?? empty(), period));
    }
    for (const usage of groups.values()) {
      const sent = usage.calls - usage.cached;
      if (sent === 0) continue;
      usage.meanLatencyMs = usage.totalMs / sent;
      usage.successRate = usage.succeeded / sent;
      usage.availability = usage.answered / sent;
    }
    return groups;
  }

  #open(key: string, period: Period): Period & Tally {
    const opened = { ...period, ...empty() };
    this.#periods.set(key, opened);
    for (const [oldKey, { lastAt }] of this.#periods) {
      if (this.#periods.size <= this.#mostPeriods) break;
      this.#periods.delete(oldKey);
      this.forgottenUntil = Math.max(this.forgottenUntil ?? 0, lastAt);
    }
    return opened;
  }
}

function empty(): Tally {
  return { calls: 0, cached: 0, answered: 0, succeeded: 0, totalMs: 0, characters: 0, maxMs: 0, lastAt: 0 };
}

function add(total: Tally, more: Tally): Tally {
  for (const count of COUNTS) total[count] += more[count];
  total.maxMs = Math.max(total.maxMs, more.maxMs);
  total.lastAt = Math.max(total.lastAt, more.lastAt);
  return total;
}
