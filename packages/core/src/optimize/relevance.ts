import { frequencyScore, rarity } from "../ranking/bm25.ts";
import type { TermScanner } from "../ranking/term-scanner.ts";
import { UNIT_WEIGHTS as WEIGHTS } from "../ranking/weights.ts";
import { Bonds } from "./bonds.ts";
import { followHops } from "./hops/hops.ts";
import type { Outline, Unit } from "./outline/unit.ts";
import { withoutColours } from "./text/characters.ts";

export interface Relevance {
  /** By unit index. Zero for a unit that neither matches nor is near or linked to a match. */
  scores: Float32Array;
  /** Whether the text holds a word of the question, or a name that leads on from a text that does. */
  matched: boolean;
  /** The units of all texts that a name led to. */
  linked: Set<Unit>;
}

const MOST_TERMS = 64;

/**
 * Scores the units of several texts on one scale: BM25 in which each term also counts, more faintly, for the units
 * around it, along the bonds that the outline laid. A text's `label`, such as its path, counts for all its units.
 */
export function measureRelevance(
  texts: { outline: Outline; label?: string; wanted: boolean }[],
  scanner: TermScanner,
): Relevance[] {
  const postings = texts.map(({ outline }) => findTerms(outline, scanner));
  const total = texts.reduce((sum, { outline }) => sum + outline.units.length, 0);
  const worths = scanner.terms.map(({ weight }, id) => {
    const matching = postings.reduce((sum, found) => sum + (found[id]?.size ?? 0), 0);
    return weight * rarity(matching, Math.max(total, 20));
  });

  const relevance = texts.map(({ outline, label, wanted }, at) => {
    const { units } = outline;
    const found = (postings[at] ?? []).flatMap((counts, id) =>
      counts ? [{ id, counts, worth: worths[id] ?? 0 }] : [],
    );
    const inLabel = new Set<number>();
    scanner.scan(label ?? "", (id) => inLabel.add(id));
    // A weak term is no reason to send a text, but it is the best guide within one that is sent anyway.
    const matched = [...found.map(({ id }) => id), ...inLabel].some((id) => wanted || !scanner.terms[id]?.weak);
    const scores = new Float32Array(units.length);
    if (!matched) return { scores, matched };

    const averageLength = units.reduce((sum, unit) => sum + unit.ownEnd - unit.start, 0) / units.length;
    const bonds = new Bonds(units);
    const near = new Float32Array(units.length);
    for (const { id, counts, worth } of found.sort((a, b) => b.worth - a.worth).slice(0, MOST_TERMS)) {
      near.fill(0);
      // A word that the label already gives says little about where in the text to look.
      const local = inLabel.has(id) ? worth * (1 - WEIGHTS.label) : worth;
      for (const [unit, count] of counts) {
        const frequency = frequencyScore(
          count,
          Math.max(unit.ownEnd - unit.start, averageLength / 2),
          averageLength,
          WEIGHTS.lengthStrength,
        );
        scores[unit.index] = (scores[unit.index] ?? 0) + local * WEIGHTS.own * frequency;
        near[unit.index] = 1;
      }
      bonds.spread(near);
      for (let index = 0; index < near.length; index++) {
        scores[index] = (scores[index] ?? 0) + local * (1 - WEIGHTS.own) * (near[index] ?? 0);
      }
    }

    smooth(bonds, scores, near);

    const labelWorth = WEIGHTS.label * [...inLabel].reduce((sum, id) => sum + (worths[id] ?? 0), 0);
    for (const unit of labelWorth > 0 ? units : []) {
      const score = scores[unit.index] ?? 0;
      scores[unit.index] = score + labelWorth * Math.min(1, score / labelWorth + unit.salience / 2);
    }
    return { scores, matched };
  });

  const scored = texts.map(({ outline, label }, at) => ({
    outline,
    label,
    scores: relevance[at]?.scores ?? new Float32Array(),
    postings: postings[at] ?? [],
  }));
  const linked = followHops(scored, scanner, worths);
  // A text that is reached through a name may share no word with the question.
  return relevance.map(({ scores, matched }) => ({
    scores,
    matched: matched || scores.some((score) => score > 0),
    linked,
  }));
}

/** The line that matches a question is often the one beside the answer, so a passage falls off gently around it. */
function smooth(bonds: Bonds, scores: Float32Array, scratch: Float32Array): void {
  scratch.set(scores);
  bonds.spread(scratch);
  for (let index = 0; index < scores.length; index++) {
    scores[index] = (1 - WEIGHTS.smoothing) * (scores[index] ?? 0) + WEIGHTS.smoothing * (scratch[index] ?? 0);
  }
}

/** For each term, how often each unit holds it. */
function findTerms({ text, units, kind }: Outline, scanner: TermScanner): (Map<Unit, number> | undefined)[] {
  const postings: (Map<Unit, number> | undefined)[] = scanner.terms.map(() => undefined);
  let hint = -1;
  for (const unit of units) {
    // One search of the whole text passes over the many units that hold no term.
    if (hint < unit.start) hint = scanner.nextHint(text, unit.start);
    if (hint >= unit.ownEnd) continue;
    const own = withoutColours(text.slice(unit.start, unit.ownEnd));
    scanner.scan(unit.nested || kind.isEscaped ? unescaped(own) : own, (id) => {
      const counts = postings[id] ?? new Map<Unit, number>();
      postings[id] = counts.set(unit, (counts.get(unit) ?? 0) + 1);
    });
  }
  return postings;
}

/** Many JSON writers escape every letter beyond ASCII, and `\n` must not join the word after it. */
export function unescaped(json: string): string {
  if (!json.includes("\\")) return json;
  return json.replace(/\\(?:u([\da-fA-F]{4})|.)/g, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : " ",
  );
}
