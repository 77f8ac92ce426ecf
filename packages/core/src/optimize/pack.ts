import { type Budget, budgetTooSmall } from "../tokens/budget.ts";
import { blockFinder } from "./blocks.ts";
import type { Outline, Unit } from "./outline/unit.ts";
import type { Candidate } from "./rank.ts";
import { withoutColours } from "./text/characters.ts";

/** The units kept of one text, each with the score it was chosen for: 0 if it is only there for another's sake. */
export type Selection = Map<Unit, number>;

export interface PackJob<Output extends { text: string }> {
  outlines: Outline[];
  candidates: Candidate[];
  budget: Budget;
  /** Whether the candidates answer a question, rather than show a shape. */
  answering: boolean;
  /** A typical gap marker, to price gaps by. */
  marker: string;
  /** What is written once for a text that has anything kept, such as its citation. */
  header?(text: number): string;
  /** Counts that earlier calls made with this tokenizer. */
  unitTokens?: WeakMap<Unit, number> | undefined;
  compose(selections: Selection[]): Output;
}

interface Step {
  candidate: Candidate;
  selection: Selection;
  units: Unit[];
  cost: number;
  worth: number;
}

const MOST_ROUNDS = 6;
const MOST_MISSES = 48;
const LOOK_AHEAD = 24;
// A candidate loses up to this share of its score to overhead, and half of that at `OVERHEAD_SCALE` tokens.
const OVERHEAD_PENALTY = 0.5;
const OVERHEAD_SCALE = 30;
// The rest of a function is hardly overhead: it is what a match in it is read with.
const WHOLE_FUNCTION = 0.9;

/**
 * Takes candidates, best first, for as long as they fit. Prices guide the choice, but the budget does not rest on
 * them: what is returned has been counted whole, as the model will read it.
 */
export function pack<Output extends { text: string }>(job: PackJob<Output>): Output & { tokens: number } {
  const { outlines, candidates, budget } = job;
  const selections = outlines.map((): Selection => new Map());
  const markerTokens = budget.count(job.marker);
  // A gap that holds about as few tokens as its marker would take is closed instead.
  const shortestGap = markerTokens * 5;
  const steps: Step[] = [];
  const tried = new Set<Candidate>();
  const measure = () => {
    const output = job.compose(selections);
    return { ...output, tokens: budget.count(output.text) };
  };

  const ownTokens = job.unitTokens ?? new WeakMap<Unit, number>();
  const headerTokens: number[] = [];
  const openingCost = (text: number) =>
    (headerTokens[text] ??= job.header ? budget.count(job.header(text)) + markerTokens : 0);
  const tokensOf = (text: number, unit: Unit): number => {
    const tokens =
      ownTokens.get(unit) ?? budget.count(withoutColours(outlines[text]?.text.slice(unit.start, unit.ownEnd) ?? ""));
    ownTokens.set(unit, tokens);
    return tokens;
  };

  const stepFor = (candidate: Candidate, selection: Selection, units: Unit[]): Step => {
    const { text } = candidate;
    let cost = selection.size === 0 ? openingCost(text) : 0;
    for (const unit of units) cost += tokensOf(text, unit) + markerTokens * gapsOpenedBy(unit, units, selection);
    // Context and markers are tokens that answer nothing, so a passage that grows beats a new fragment of equal score.
    const overhead = outlines[text]?.kind.hasPriorities ? 0 : Math.max(0, cost - tokensOf(text, candidate.unit));
    const worth = candidate.score * (1 - (OVERHEAD_PENALTY * overhead) / (overhead + OVERHEAD_SCALE));
    return { candidate, selection, units, cost, worth };
  };

  const blockAround = blockFinder(budget.limit);
  /** A function goes whole, or as its signature. Only one that no budget of this size could hold is cut inside. */
  const stepInFunction = (candidate: Candidate, selection: Selection, left: number): Step | undefined => {
    const { unit, text } = candidate;
    if (!unit.block) return undefined;
    const stepWith = (chosen: Unit, units: Unit[]) => {
      const needed = withContext(units, selection, false).filter((one) => !selection.has(one));
      return stepFor(
        chosen === unit ? candidate : { ...candidate, unit: chosen },
        selection,
        withBridges(needed, selection, shortestGap),
      );
    };
    const block = blockAround(unit, (one) => tokensOf(text, one));
    const wantsBody = job.answering || unit.start > unit.block.bodyStart;
    const whole = block && wantsBody ? stepWith(unit, block.units) : undefined;
    if (whole && whole.cost <= left)
      return { ...whole, worth: Math.max(whole.worth, candidate.score * WHOLE_FUNCTION) };
    if (job.answering && (!block || steps.length === 0)) return undefined;
    const { head } = block ?? unit.block;
    return selection.has(head) ? { ...stepWith(head, []), cost: Number.POSITIVE_INFINITY } : stepWith(head, [head]);
  };

  const fill = (room: number): boolean => {
    const before = steps.length;
    // Best last, so that taking from the front is cheap.
    const queue = candidates.filter((candidate) => !tried.has(candidate)).reverse();
    for (let left = room, misses = 0; queue.length > 0 && misses <= MOST_MISSES; ) {
      let best: Step | undefined;
      for (let at = queue.length - 1, seen = 0; at >= 0 && seen < LOOK_AHEAD && misses <= MOST_MISSES; at--) {
        const candidate = queue[at];
        const selection = candidate && selections[candidate.text];
        if (!candidate || !selection || (best && (candidate.score <= best.worth || steps.length === 0))) break;
        const { unit, score } = candidate;
        if (selection.has(unit)) {
          if (!selection.get(unit)) selection.set(unit, score);
          queue.splice(at, 1);
          continue;
        }
        let step =
          stepInFunction(candidate, selection, left) ??
          stepFor(
            candidate,
            selection,
            withBridges(withContext([unit], selection, job.answering), selection, shortestGap),
          );
        // The best passage with less of its context is better than a worse one with all of it.
        if (step.cost > left && steps.length === 0) step = stepFor(candidate, selection, withOwners(unit));
        if (step.cost > left) {
          // The lines of one function that is too long are one miss.
          if (step.cost < Number.POSITIVE_INFINITY) misses++;
          queue.splice(at, 1);
          continue;
        }
        seen++;
        if (!best || step.worth > best.worth) best = step;
      }
      if (!best) break;
      const { candidate, selection, units } = best;
      for (const unit of units) selection.set(unit, unit === candidate.unit ? candidate.score : 0);
      steps.push(best);
      tried.add(candidate);
      left -= best.cost;
    }
    return steps.length > before;
  };

  const undo = (tokens: number): void => {
    for (let freed = 0, step = steps.pop(); step; step = steps.pop()) {
      for (const unit of step.units) step.selection.delete(unit);
      freed += step.cost;
      if (freed >= tokens) break;
    }
  };

  let output = measure();
  if (output.tokens > budget.limit) throw budgetTooSmall(budget, output.tokens);
  for (let round = 0; round < MOST_ROUNDS && fill(budget.limit - output.tokens); round++) {
    // Undoing every step gives the empty selection, which fits.
    for (output = measure(); output.tokens > budget.limit; output = measure()) undo(output.tokens - budget.limit);
  }
  return output;
}

/** Keeping a unit splits the gap that it lay in, shortens it, or closes it. An object has one marker for all its gaps. */
function gapsOpenedBy(unit: Unit, together: Unit[], selection: Selection): number {
  const inside = unit.isContainer ? 1 : 0;
  if (unit.nested && unit.parent?.form === "object") return inside;
  const { previous, next } = unit;
  const before = previous && !selection.has(previous) && !together.includes(previous) ? 1 : 0;
  return inside + before + (next && !selection.has(next) ? 1 : 0) - 1;
}

/** A unit and whatever it needs to be readable, less what is already kept. */
function withContext(units: Unit[], selection: Selection, leads: boolean): Unit[] {
  const needed = new Set(units);
  // A heading or a signature that is chosen for its words is only a promise; what it opens keeps it.
  for (const unit of leads ? units : [])
    if (unit.next?.parent === unit && !unit.next.isBlob && !selection.has(unit.next)) needed.add(unit.next);
  for (const { parent, needsParent, anchors = [], owners = [] } of needed) {
    for (const owner of owners) if (!selection.has(owner)) needed.add(owner);
    for (const other of parent && needsParent ? [parent, ...anchors] : anchors)
      if (!selection.has(other)) needed.add(other);
  }
  return [...needed];
}

/** The least that can be written: a unit needs its owners, and a JSON member the containers around it. */
function withOwners(unit: Unit): Unit[] {
  const needed = new Set([unit]);
  for (const { nested, parent, owners = [] } of needed)
    for (const other of nested && parent ? [parent, ...owners] : owners) needed.add(other);
  return [...needed];
}

function withBridges(units: Unit[], selection: Selection, shortestGap: number): Unit[] {
  const all = new Set(units);
  const isKept = (unit: Unit) => selection.has(unit) || all.has(unit);
  for (const unit of units) {
    if (unit.nested) continue;
    for (const direction of ["previous", "next"] as const) {
      const gap: Unit[] = [];
      let length = 0;
      for (let other = unit[direction]; other && !isKept(other) && length <= shortestGap; other = other[direction]) {
        length += other.isContainer || other.isBlob ? Number.POSITIVE_INFINITY : other.end - other.start + 1;
        gap.push(other);
      }
      const isShown = (other: Unit | undefined) => !other || isKept(other) || gap.includes(other);
      const isReadable = gap.every(({ parent, owners = [] }) => isShown(parent) && owners.every(isShown));
      if (length <= shortestGap && isReadable) for (const other of gap) all.add(other);
    }
  }
  return [...all];
}
