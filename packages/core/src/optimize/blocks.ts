import type { Budget } from "../tokens/budget.ts";
import type { Block, Outline, Unit } from "./outline/unit.ts";

/** A function that takes more of the budget than this is too long to keep whole. */
const LARGEST_SHARE = 0.9;
/** From here on it leaves little room for its citation and its owners. */
const CROWDED_SHARE = 0.8;
const LONGEST_TOKEN = 20;

/** Finds the outermost function around a unit that a budget could hold. */
export function blockFinder(limit: number): (unit: Unit, tokensOf: (unit: Unit) => number) => Block | undefined {
  const known = new Map<Block, boolean>();
  return (unit, tokensOf) => {
    let found: Block | undefined;
    for (let block = unit.block; block; block = block.outer) {
      const { units, head } = block;
      const holds =
        known.get(block) ??
        ((units.at(-1) ?? head).end - head.start < limit * LONGEST_TOKEN &&
          units.reduce((sum, one) => sum + tokensOf(one), 0) <= limit * LARGEST_SHARE);
      known.set(block, holds);
      if (!holds) break;
      found = block;
    }
    return found;
  };
}

/** Whether the function around a unit fits a budget, but not this share of it. */
export function needsWholeBudget(
  unit: Unit | undefined,
  outline: Outline | undefined,
  budget: Budget,
  share: number,
): boolean {
  const units = unit?.block?.units ?? [];
  const text = outline?.text.slice(units[0]?.start ?? 0, units.at(-1)?.end ?? 0) ?? "";
  if (text === "" || text.length > budget.limit * LONGEST_TOKEN) return false;
  const used = budget.count(text) / budget.limit;
  return used <= LARGEST_SHARE && used > share * CROWDED_SHARE;
}
