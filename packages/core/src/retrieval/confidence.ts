import type { Asked } from "../conversation/follow-up.ts";
import { asksAboutFailure } from "../optimize/kinds/log-lines.ts";
import { loadRareness } from "../ranking/common-words.ts";
import { TermScanner } from "../ranking/term-scanner.ts";
import { type Hit, labelOf, type PreparedDocument } from "./hits.ts";
import { termsOf } from "./word-scores.ts";

export const CONFIDENCE = {
  /** Below this, the model is told that nothing matches well. At most about one answered question in ten falls below it. */
  low: 0.3,
  /** From here on, the answer is among the first few passages, and more would add little. */
  high: 0.85,
};

/** What is known of the best passages, whatever the question and the collection. */
export interface Evidence {
  /** The position of the best one's document. */
  document: number;
  /** The share of the question that stands together in one or two of them. Telling words count for more. */
  covered: number;
  /** The share of the question that stands nowhere in the collection. */
  unknown: number;
  /** The logarithm of the number of key words: half of a long question is more than half of a short one. */
  length: number;
  /** How close the closest is in meaning. */
  meaning: number | undefined;
}

// At 0, confidence is just low.
const BY_WORDS = { covered: 6, unknown: -2, length: 1.8, base: -4.2 };
const WITH_MEANING = { covered: 4, unknown: -2, length: 2, meaning: 6, base: -6.95 };
// Either of these is a good match by itself: all the words together, or much the same meaning in other words.
const ENOUGH = { covered: 0.85, meaning: 0.6, slope: 10 };
const SLOPE = 0.8;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const READ = 5;
const MOST_WORDS = 8;
/** Words cannot judge what another retriever chose by meaning, nor the failures that a log shows. */
const UNCHECKED = 0.5;

/** From 0 to 1. It says how well the passages match, and cannot tell whether they are true. */
export function confidenceOf(evidence: Evidence | undefined, documents: PreparedDocument[], question: string): number {
  const isVouchedFor = evidence?.meaning === undefined && documents.some(({ found }) => found.wanted);
  const showsFailures =
    asksAboutFailure(question) && documents[evidence?.document ?? 0]?.prepared.outline.kind.showsFailures;
  const least = isVouchedFor || showsFailures ? UNCHECKED : 0;
  if (!evidence) return least;
  const { covered, unknown, length, meaning } = evidence;
  const weights = meaning === undefined ? BY_WORDS : WITH_MEANING;
  const ofWords = weights.base + weights.covered * covered + weights.unknown * unknown + weights.length * length;
  const margin = Math.max(
    ofWords + WITH_MEANING.meaning * (meaning ?? 0),
    ENOUGH.slope * (covered - ENOUGH.covered),
    ENOUGH.slope * ((meaning ?? 0) - ENOUGH.meaning),
  );
  const odds = (CONFIDENCE.low / (1 - CONFIDENCE.low)) * Math.exp(SLOPE * margin);
  return Math.max(least, Math.round((100 * odds) / (1 + odds)) / 100);
}

export async function evidenceOf(
  documents: PreparedDocument[],
  hits: Hit[],
  asked: Asked,
): Promise<Evidence | undefined> {
  const [best] = hits;
  if (!best) return undefined;
  const { question, searched } = best.retrieved;
  const shares = new Map(best.retrieved.shares);
  const rareness = await loadRareness();
  const terms = termsOf({ ...asked, text: question }).filter(({ weak }) => !weak);
  const searches = new Set(hits.map(({ retrieved }) => retrieved));
  const isKnown = new Set(
    [...searches].flatMap(({ shares }) => shares.flatMap(([term, share]) => (share > 0 ? [term] : []))),
  );
  const inLanguage = terms.map(({ term, word, weight }) => {
    // Where words have no spaces, a pair of characters that is found nowhere most likely straddles two.
    const isWord = isKnown.has(term) || !UNSPACED.test(term);
    return weight * (isWord ? 0.2 + rareness(word) : 0.3);
  });
  const telling = terms.map(({ term }, id) => {
    // Among a few passages, a word that all have is no less the point.
    const share = Math.max(((shares.get(term) ?? 0) * searched) / Math.max(searched, 20), 0.5 / Math.max(searched, 20));
    return (inLanguage[id] ?? 0) * Math.max(0.1, -Math.log(share));
  });

  const scanner = new TermScanner({ terms, pairs: [] });
  const heldBy = ({ document, start, end }: Hit): Set<number> => {
    const held = new Set<number>();
    const { found, prepared } = documents[document] ?? {};
    if (!found || !prepared) return held;
    const owners = [labelOf(found), prepared.cut.title, ...prepared.headingsAt(start)];
    scanner.scan([...owners, prepared.plainText(start, end)].join("\n"), (id) => held.add(id));
    return held;
  };
  const held = hits.slice(0, READ).map(heldBy);
  const meanings = hits.flatMap(({ meaning }) => meaning ?? []);
  const inBoth = (one: Set<number>, other: Set<number>) => shareOf(telling, (id) => one.has(id) || other.has(id));
  const inOne = Math.max(...held.map((one) => inBoth(one, one)));
  const inTwo = Math.max(...held.flatMap((one) => held.map((other) => inBoth(one, other))));
  return {
    document: best.document,
    covered: (inOne + inTwo) / 2,
    unknown: shareOf(inLanguage, (id) => !isKnown.has(terms[id]?.term ?? "")),
    length: Math.log(Math.min(MOST_WORDS, terms.length || 1)),
    meaning: meanings.length > 0 ? Math.max(...meanings) : undefined,
  };
}

function shareOf(weights: number[], counts: (id: number) => boolean): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.reduce((sum, weight, id) => sum + (counts(id) ? weight : 0), 0) / (total || 1);
}
