import { loadEncoder } from "../tokens/tokenizer.ts";

/** How rare a word is in writing at large: from 0, as "the", to 1 for one that is seldom or never written. */
export type Rareness = (word: string) => number;

const COMMONEST = Math.log(500);
const RAREST = Math.log(200_000);

/**
 * The default tokenizer doubles as a dictionary of many languages that costs nothing to ship: a word is one token
 * only if it is often written, and tokens are numbered from the most frequent down.
 */
export async function loadRareness(): Promise<Rareness> {
  const encoder = await loadEncoder("o200k_base");
  return (word) => {
    const spellings = [word, word.charAt(0).toUpperCase() + word.slice(1)];
    const rank = Math.min(...spellings.map((spelling) => encoder.rank(` ${spelling}`) ?? Infinity));
    return Math.min(1, Math.max(0, (Math.log(rank + 1) - COMMONEST) / (RAREST - COMMONEST)));
  };
}
