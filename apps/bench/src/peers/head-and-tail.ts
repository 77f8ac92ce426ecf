import { recount } from "../count.ts";

const GAP = "\n…\n";

/** The longest piece that `take` gives within `maxTokens`. */
function longestWithin(length: number, take: (length: number) => string, maxTokens: number): string {
  let low = 0;
  for (let high = length + 1; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (recount(take(middle)) <= maxTokens) low = middle;
    else high = middle;
  }
  return take(low);
}

/** Spends half of the budget on the start and the rest on the end, as a client does with a command's output. */
export function headAndTail(text: string, maxTokens: number): string {
  if (recount(text) <= maxTokens) return text;
  const head = longestWithin(text.length, (length) => text.slice(0, length), maxTokens / 2);
  return longestWithin(text.length - head.length, (length) => head + GAP + text.slice(text.length - length), maxTokens);
}
