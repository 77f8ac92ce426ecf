// The one BM25. Tools, sources, passages and sentences differ in where their counts come from, and in `weights.ts`.

const K1 = 1.2;

/** How telling a term is that `matching` of `total` texts hold. Always above zero. */
export function rarity(matching: number, total: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

/** Discounts a count in a long text. `strength` (BM25's b) runs from 0, no discount, to 1, in full proportion. */
export function perLength(count: number, length: number, averageLength: number, strength: number): number {
  return count / (1 - strength + (strength * length) / Math.max(averageLength, 1));
}

/** 1 for a single occurrence, rising ever more slowly to 2.2. */
export function saturate(frequency: number): number {
  return (frequency * (K1 + 1)) / (frequency + K1);
}

/** What `count` occurrences in one text are worth, before the term's rarity. */
export function frequencyScore(count: number, length: number, averageLength: number, strength: number): number {
  return saturate(perLength(count, length, averageLength, strength));
}
