import { scopedKey } from "@pystreammcp/core/internal/store";

export const HOUR_MS = 60 * 60 * 1000;
export const DAY_MS = 24 * HOUR_MS;

/** Each call is added to its hour and its day, so a report reads a fixed number of tallies. */
export const PERIODS = {
  hour: { ms: HOUR_MS, ttlMs: 2 * DAY_MS },
  day: { ms: DAY_MS, ttlMs: 100 * DAY_MS },
} as const;
export type Period = keyof typeof PERIODS;

/** Whose usage: that of one scope, or of all together. */
export type Audience = { scope: string | undefined } | "everyone";

export const RECENT_CALLS = 100;

export function usageKey(audience: Audience, name: string): string {
  return `usage:${audience === "everyone" ? `*:${name}` : scopedKey(audience.scope, name)}`;
}

export function periodKey(audience: Audience, period: Period, time: number): string {
  return usageKey(audience, `${period}:${Math.floor(time / PERIODS[period].ms)}`);
}

export const DIMENSIONS = ["agent", "source", "tool"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** A field of a tally. The name comes last, since it alone may hold a colon. */
export function fieldOf(dimension: Dimension | "total", name: string, measure: string): string {
  return `${measure}:${dimension}:${name}`;
}

export function parseField(field: string) {
  const first = field.indexOf(":");
  const second = field.indexOf(":", first + 1);
  return { measure: field.slice(0, first), dimension: field.slice(first + 1, second), name: field.slice(second + 1) };
}
