/** How rare a word is in writing at large: from 0, as "the", to 1 for one that is seldom or never written. */
export type Rareness = (word: string) => number;

const COMMONEST = Math.log(500);
const RAREST = Math.log(200_000);

/**
 * The default tokenizer doubles as a dictionary of many languages that costs nothing to ship: a word is one token
 * only if it is often written, and tokens are numbered from the most frequent down.
 */
export async function loadRareness(): Promise<Rareness> {
  const { encode } = await import("gpt-tokenizer/encoding/o200k_base");
  return (word) => {
    const spellings = [word, word.charAt(0).toUpperCase() + word.slice(1)].map((spelling) => encode(` ${spelling}`));
    const rank = Math.min(...spellings.map(([token = 0, ...more]) => (more.length > 0 ? Infinity : token)));
    return Math.min(1, Math.max(0, (Math.log(rank + 1) - COMMONEST) / (RAREST - COMMONEST)));
  };
}
