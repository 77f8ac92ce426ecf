/** The greatest count from 0 to `total` that fits, or -1. It doubles before it halves, so its cost follows the answer. */
export function greatestFitting(total: number, fits: (count: number) => boolean): number {
  if (total <= 256 && fits(total)) return total;
  if (!fits(0)) return -1;
  let low = 0;
  let high = Math.min(total, 16);
  while (fits(high)) {
    if (high === total) return total;
    [low, high] = [high, Math.min(total, high * 2)];
  }
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
